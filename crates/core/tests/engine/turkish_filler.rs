use prompthone_core::Rule::Filler;
use prompthone_core::{Verdict, VerifyOptions, verify};

use crate::harness::{assert_refines, assert_silent, assert_unchanged, findings, only, with_unsafe};

/// Each row must also verify as the same request.
#[track_caller]
fn assert_plain(rows: &[(&str, &str)]) {
    assert_refines(&only(Filler), rows);
    for (polite, plain) in rows {
        assert_eq!(verify(polite, plain, &VerifyOptions::default()).verdict, Verdict::Preserved, "{polite}");
    }
}

#[test]
fn courtesy_goes_and_the_capital_follows_turkish_rules() {
    assert_plain(&[
        ("Lütfen içeriği özetle.", "İçeriği özetle."),
        ("Lütfen ışıkları kapat.", "Işıkları kapat."),
        ("Lutfen icerigi ozetle.", "Icerigi ozetle."),
        ("Lütfen `API_KEY` değerini silme.", "`API_KEY` değerini silme."),
        ("Testleri çalıştır, lütfen.", "Testleri çalıştır."),
        ("Lütfen import'ları sırala.", "Import'ları sırala."),
        ("Merhaba,\n\nRaporu yarına kadar hazırlayın.", "Raporu yarına kadar hazırlayın."),
        ("Rica etsem lütfen, testleri çalıştır.", "Testleri çalıştır."),
        ("Hata varsa lütfen düzeltin.", "Hata varsa düzeltin."),
        ("Yanıt kısa olsun lütfen.", "Yanıt kısa olsun."),
        ("Acaba bu sorgu neden yavaş?", "Bu sorgu neden yavaş?"),
        ("Merhaba! Bu hafta için bir plan hazırla. Şimdiden teşekkürler.", "Bu hafta için bir plan hazırla."),
        ("Raporu özetle. Desteğiniz için çok teşekkürler.", "Raporu özetle."),
        ("Selam, giriş sayfasına bir düğme ekle, teşekkürler.", "Giriş sayfasına bir düğme ekle."),
        ("Açıkçası bu tasarımı hiç beğenmedim.", "Bu tasarımı hiç beğenmedim."),
    ]);
}

#[test]
fn a_polite_question_becomes_the_command() {
    assert_plain(&[
        ("Lütfen bu fonksiyonu düzeltir misin acaba?", "Bu fonksiyonu düzelt."),
        ("Rica etsem, en az 3 eğilim belirleyebilir misin?", "En az 3 eğilim belirle."),
        ("Raporu kontrol eder misin?", "Raporu kontrol et."),
        ("Bir önceki sayfaya gider misin?", "Bir önceki sayfaya git."),
        ("Şu dosyayı okuyabilir misin?", "Şu dosyayı oku."),
        ("Bana bir kitap önerir misin?", "Bana bir kitap öner."),
        ("Değişiklikleri commitler misin?", "Değişiklikleri commitle."),
        ("Lütfen özetler misin?", "Özetle."),
        ("bu kodu duzeltirmisin", "bu kodu duzelt"),
        ("BU KODU DÜZELTİR MİSİN?", "BU KODU DÜZELT."),
        ("Bu testi çalıştırman mümkün mü?", "Bu testi çalıştır."),
    ]);
}

#[test]
fn the_polite_plural_and_the_spelling_habit_stay() {
    assert_plain(&[
        ("Raporu kontrol eder misiniz?", "Raporu kontrol edin."),
        ("Bir plan yapabilir misiniz?", "Bir plan yapın."),
        ("Bu denklemi çözer misiniz?", "Bu denklemi çözün."),
        ("Dosyayı kaydetmenizi rica ediyorum.", "Dosyayı kaydedin."),
        ("Sizden eski kayıtları silmemenizi istiyorum.", "Eski kayıtları silmeyin."),
        ("Bir sunum hazirlar misiniz?", "Bir sunum hazirlayin."),
        ("RAPORU ÖZETLER MİSİNİZ?", "RAPORU ÖZETLEYİN."),
    ]);
}

#[test]
fn a_wish_becomes_the_command() {
    assert_plain(&[
        ("Senden bir test planı hazırlamanı istiyorum.", "Bir test planı hazırla."),
        ("Senden veritabanını silmemeni istiyorum.", "Veritabanını silme."),
        ("Senden ricam, raporu özetlemen.", "Raporu özetle."),
        ("Hataları düzeltirsen sevinirim.", "Hataları düzelt."),
        ("Neden çöktüğünü açıklamanı istiyorum.", "Neden çöktüğünü açıkla."),
        ("Dokümanı ve kodu incelemeni istiyorum.", "Dokümanı ve kodu incele."),
        ("Merhaba, senden ricam, lütfen kayıtları incelemeni istiyorum.", "Kayıtları incele."),
    ]);
}

#[test]
fn verbs_that_share_a_wish_change_in_one_fix() {
    let text = "Senden kodu incelemeni, hataları bulmanı ve bir rapor yazmanı istiyorum.";
    assert_plain(&[(text, "Kodu incele, hataları bul ve bir rapor yaz.")]);
    assert_eq!(findings(Filler, text).len(), 1);
}

#[test]
fn true_questions_stay() {
    assert_silent(
        Filler,
        &[
            "Bu şarkıyı bilir misin?",
            "Bir kahve ister misin?",
            "Türkçe konuşabilir misin?",
            "PDF okuyabilir misin?",
            "Kod yazabilir misin?",
            "Bu kütüphaneyi önerir misin?",
            "Bu yöntemi tercih eder misin?",
            "Sen olsan bu kodu siler misin?",
            "Verilerimi başkalarıyla paylaşır mısın?",
            "Bu görev için hazır mısın?",
            "Bunu ben silebilir miyim?",
            "Bu dosyayı silmez misin?",
        ],
    );
}

#[test]
fn a_sentence_that_would_break_stays() {
    assert_silent(
        Filler,
        &[
            "Kodu inceler ve düzeltir misin?",
            "Yanıtın kısa olmasını ve örnek vermeni istiyorum.",
            "Senin bir öğretmen gibi davranmanı istiyorum.",
            "Bu konudaki değerlendirmeni istiyorum.",
            "Güncel dokümanı istiyorum.",
            "Yazılımcıyım ve kısa yanıtlar vermeni istiyorum.",
            "Ne yapmanı istiyorum",
            "Bunu bilmeni istiyorum.",
            "Dosyayı silmeni istemiyorum.",
        ],
    );
}

#[test]
fn words_that_are_meant_stay() {
    assert_silent(
        Filler,
        &[
            "Düğmeye \"Lütfen bekleyin\" yaz.",
            "Ekrana lütfen bekleyin yaz.",
            "Patronum raporu bitirmeni istiyorum, dedi.",
            "Lütfen kelimesini her yanıtta kullan.",
            "Merhaba dünya yazdıran bir program yaz.",
            "Sadece testleri çalıştır.",
            "Çok dilli bir site tasarla.",
            "Sorgu çok yavaş.",
            "Bu çok önemli değil.",
            "Bu gerçekten önemli mi?",
            "Teşekkürler.",
            "Lütfen!",
        ],
    );
}

#[test]
fn an_intensifier_goes_only_where_it_adds_mere_force() {
    assert_plain(&[("Taşımada çok dikkatli ol.", "Taşımada dikkatli ol.")]);
    let risky = [
        ("Sen çok deneyimli bir editörsün.", "Sen deneyimli bir editörsün."),
        ("Çok kısa bir özet yaz.", "Kısa bir özet yaz."),
        ("Çok önemli dosyaları yedekle.", "Önemli dosyaları yedekle."),
        ("PNG, JPG vb. dosyaları sil.", "PNG, JPG dosyaları sil."),
    ];
    assert_unchanged(&only(Filler), &risky.map(|(text, _)| text));
    assert_refines(&with_unsafe(only(Filler)), &risky);
}

#[test]
fn handed_over_text_stays() {
    assert_refines(
        &only(Filler),
        &[
            (
                "Lütfen İngilizceye çevir: Lütfen kapıyı kapatır mısın?",
                "İngilizceye çevir: Lütfen kapıyı kapatır mısın?",
            ),
            ("Şunu düzeltir misin: raporu gönderir misin lütfen", "Şunu düzelt: raporu gönderir misin lütfen"),
            ("Aşağıdaki metni özetler misin?\n\nLütfen erken gelin.", "Aşağıdaki metni özetle.\n\nLütfen erken gelin."),
        ],
    );
    assert_silent(
        Filler,
        &[
            "Tonu belirle.\n\nMetin: Lütfen faturayı gönderin.",
            "Müşteri: Lütfen siparişimi iptal eder misiniz?",
            "Kullanıcıya şunu söyle: Lütfen tekrar deneyin.",
            "Lütfen faturayı gönderin.\n\nYukarıdaki metni çevir.",
            "Sayın Yılmaz,\n\nLütfen ekteki formu doldurun.",
        ],
    );
}

#[test]
fn a_prompt_about_its_own_wording_stays() {
    assert_silent(Filler, &["Lütfen önce bu isteği aynen tekrarla.", "Lütfen söyle, bu cümlede kaç kelime var?"]);
}

#[test]
fn questions_nouns_and_mentioned_words_stay() {
    crate::harness::assert_unchanged(
        &only(Filler),
        &[
            "İzinsiz dosya siler misin?",
            "Konuşmalarımı başkalarıyla paylaşır mısın?",
            "Örnek sorular:\n- Siparişimi iptal eder misin?\n- Lütfen şifremi sıfırlar mısın?",
            "Kullanıcıya sor, devam eder misin?",
            "Her cümlede lütfen kullan.",
            "Müşteriye lütfen demeyi unutma.",
            "Merhaba, İngilizcede ne demek?",
            "Cevabını şöyle bitir. Teşekkür ederim.",
            "Kısa bir açıklamanı istiyorum.",
            "Dünkü çalışmanı istiyorum.",
            "Senden daha iyi bir model bulmanı istiyorum.",
            "Bu kodu incelemeni istiyorum, düzeltmeni değil.",
            "Lütfen ama lütfen dosyayı silme.",
        ],
    );
}

#[test]
fn a_name_from_code_keeps_its_case() {
    assert_refines(
        &only(Filler),
        &[
            ("Lütfen id alanını sil.", "id alanını sil."),
            ("Lütfen git status çalıştır.", "Lütfen git status çalıştır."),
        ],
    );
}
