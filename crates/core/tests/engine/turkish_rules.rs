use prompthone_core::Rule::{
    DuplicateBlock, LargeCodeBlock, MissingFormat, ScatteredNegatives, Unstructured, VagueVerb,
};
use prompthone_core::{Options, Verdict, VerifyOptions, refine, verify};

use crate::harness::{apply, assert_refines, assert_silent, assert_unchanged, findings, only, with_unsafe};

fn alternatives(text: &str) -> Vec<String> {
    findings(VagueVerb, text).iter().flat_map(|finding| &finding.fixes).map(|fix| apply(text, &fix.edits)).collect()
}

#[test]
fn a_vague_verb_gets_alternatives_in_its_own_register() {
    assert_eq!(alternatives("İstekleri ele al."), ["İstekleri yönlendir.", "İstekleri doğrula.", "İstekleri işle."]);
    assert_eq!(alternatives("Sorguyu iyileştirin.")[0], "Sorguyu optimize edin.");
    assert_eq!(alternatives("Paketleri guncelle ve testleri calistir.")[0], "Paketleri yukselt ve testleri calistir.");
    assert_eq!(alternatives("Bunu düzelt.")[0], "Bundaki hatayı gider.");
    assert_silent(
        VagueVerb,
        &[
            "Güncelleme notlarını yaz.",
            "Ayrıştırıcıyı sekmeleri kabul edecek şekilde güncelle.",
            "Önbellek ekleyerek sorguyu iyileştir.",
            "Giriş hatasını düzelt.",
        ],
    );
}

#[test]
fn sections_have_turkish_labels() {
    let text =
        "Yeniden deneme ekle. Yükleyici yavaş ağlarda çöküyor. Genel API'yi değiştirme. Sonucu tablo olarak ver.";
    let sorted = "AMAÇ:\nYeniden deneme ekle.\n\nBAĞLAM:\nYükleyici yavaş ağlarda çöküyor.\n\n\
        KISITLAR:\nGenel API'yi değiştirme.\n\nÇIKTI:\nSonucu tablo olarak ver.";
    assert_refines(&with_unsafe(only(Unstructured)), &[(text, sorted)]);
    assert_eq!(verify(text, sorted, &VerifyOptions::default()).verdict, Verdict::Preserved);
    assert_silent(Unstructured, &["Yükleyici çöküyor. Yeniden deneme ekle.", sorted]);
}

#[test]
fn a_repeat_goes_unless_an_ending_negates_it() {
    let block =
        "Her istek için günlüğe tek bir satır yaz, satıra isteğin kimliğini, süresini, sonucunu ve adresini ekle";
    assert_refines(&only(DuplicateBlock), &[(&format!("{block}.\n\n{block}."), &format!("{block}."))]);
    let found = findings(DuplicateBlock, &format!("{block}.\n\n{block}me."));
    assert!(found[0].fixes.is_empty() && found[0].message.contains("differs in a fact"), "{found:?}");
}

#[test]
fn a_reference_to_code_is_in_turkish() {
    let text = |lines: usize| {
        format!("`src/hesap.py` içindeki hatayı bul:\n\n```python\n{}```", "toplam += 1\n".repeat(lines))
    };
    assert_eq!(findings(LargeCodeBlock, &text(120))[0].fixes[0].edits[0].replacement, "bkz. `src/hesap.py:1-120`");
    assert_silent(LargeCodeBlock, &[&text(20)]);
}

#[test]
fn the_format_hint_is_in_turkish() {
    let rows = [
        ("Tarihleri ayrıştıran bir TypeScript fonksiyonu yaz.", "Yanıtı TypeScript kod bloğu olarak ver."),
        ("Etkin kullanıcıları bulan bir SQL sorgusu yazın.", "Yanıtı SQL kod bloğu olarak verin."),
        ("Ege'deki antik kentleri listele.", "Yanıtı madde işaretli liste olarak ver."),
        ("Kurulum adımlarını listele.", "Yanıtı numaralı liste olarak ver."),
        ("Enflasyonun nedenlerini açıkla.", "Yanıtı düzyazı olarak ver."),
    ];
    for (text, hint) in rows {
        assert_refines(&only(MissingFormat), &[(text, &format!("{text}\n\n{hint}"))]);
    }
    assert_silent(
        MissingFormat,
        &[
            "Enflasyonu üç cümleyle açıkla.",
            "Enflasyonu kısaca açıkla.",
            "Kentleri tablo halinde listele.",
            "Bir Python fonksiyonu yaz ve nasıl çalıştığını anlat.",
            "Bir fonksiyon yaz.",
            "Bir şiir yaz.",
            "Bu hatayı açıkla.",
            "Sen bir tarih öğretmenisin. Savaşın nedenlerini açıkla.",
        ],
    );
}

#[test]
fn bans_become_a_list_that_keeps_each_negation() {
    assert_refines(
        &only(ScatteredNegatives),
        &[
            ("Tablo kullanma. Emoji ekleme.", "Kısıtlar:\n- Tablo kullanma.\n- Emoji ekleme."),
            (
                "Testleri silmeyin ve imzaları değiştirmeyin.",
                "Kısıtlar:\n- Testleri silmeyin.\n- İmzaları değiştirmeyin.",
            ),
            (
                "Bir özet yaz. Kaynak uydurma. Asla jargon kullanma. Sade bir dil kullan.",
                "Bir özet yaz.\n\nKısıtlar:\n- Kaynak uydurma.\n- Asla jargon kullanma.\n\nSade bir dil kullan.",
            ),
        ],
    );
    assert_unchanged(&only(ScatteredNegatives), &["Tablo kullanma. Emoji ekleme.\n\n- testleri yaz\n- kodu derle"]);
}

#[test]
fn a_row_of_features_is_not_headed_as_bans() {
    let text = "Üç özellik olacak. Dosya yükleme. Kullanıcı silme. Rapor oluşturma. Mimariyi tasarla.";
    assert_unchanged(&only(ScatteredNegatives), &[text]);
}

#[test]
fn what_is_no_plain_ban_stays() {
    assert_silent(
        ScatteredNegatives,
        &[
            "Tablo kullanma.",
            "Dosya boşsa hata verme. Ben sormadan açıklama yapma.",
            "README hariç dosyaları silme. Tablo kullanma.",
            "Testleri unutma. Sormaktan çekinme. Merak etme.",
            "Hata ayıklama. Kod inceleme.",
            "Raporda tablo kullanma ve emoji ekleme.",
            "Tablo kullanma. Emoji ekleme. Bunun yerine simge koy.",
            "Nedenini bilmiyorum. Günlükleri görmedim.",
        ],
    );
}

fn earned(text: &str) -> Vec<&'static str> {
    let score = refine(text, &Options::default()).score.before;
    score.dimensions.iter().filter(|dimension| dimension.points > 0).map(|dimension| dimension.name).collect()
}

#[test]
fn every_dimension_of_the_score_can_be_earned() {
    let rows: [(&str, &[&str]); 9] = [
        ("Giriş hatasını düzeltir misin?", &["goal_verb"]),
        ("Veritabanını taşımam gerekiyor.", &["goal_verb"]),
        ("Bütün testler geçmeli.", &["success_criterion", "constraints"]),
        ("Sonucu tablo halinde sun.", &["goal_verb", "output_format"]),
        ("Raporu en fazla 200 kelimeyle özetle.", &["goal_verb", "output_format", "constraints"]),
        ("Kütüphane kullanmadan çöz.", &["goal_verb", "constraints"]),
        ("Genel arayüzü değiştirme.", &["do_not_instructions"]),
        ("Sorun 42. satırda.", &["code_references"]),
        ("Sorun `parse_date()` içinde.", &["concrete_entities", "code_references"]),
    ];
    for (text, dimensions) in rows {
        assert_eq!(earned(text), dimensions, "{text}");
    }
}

#[test]
fn padding_empty_sections_and_nouns_earn_nothing() {
    for text in ["Merhaba, çok teşekkür ederim.", "AMAÇ: <amaç>\nÇIKTI: <biçim>", "Hata ayıklama"] {
        assert!(earned(text).is_empty(), "{text}");
    }
}
