use prompthone_core::{Language, Verdict, VerifyOptions, verify};

fn assert_verdicts(expected: Verdict, pairs: &[(&str, &str)]) {
    for (original, candidate) in pairs {
        let result = verify(original, candidate, &VerifyOptions::default());
        assert_eq!(result.verdict, expected, "{original} -> {candidate}: {result:?}");
    }
}

#[test]
fn a_cut_that_tips_a_mixed_prompt_to_turkish_keeps_the_language_that_was_set() {
    let mut options = VerifyOptions::default();
    options.language = Some(Language::English);
    let [original, candidate] =
        ["Can you fix these tests?", "Fix these tests."].map(|request| format!("{request} Lütfen İçeriği kontrol et."));
    assert_eq!(verify(&original, &candidate, &options).verdict, Verdict::Preserved);
}

#[test]
fn a_fact_in_an_ending_or_a_marker_cannot_change() {
    assert_verdicts(
        Verdict::Violated,
        &[
            ("Eski kayıtları silme.", "Eski kayıtları sil."),
            ("Harici kütüphane kullanmayın.", "Harici kütüphane kullanın."),
            ("Şekersiz bir tarif öner.", "Şekerli bir tarif öner."),
            ("İstanbul hariç tüm illeri listele.", "Tüm illeri listele."),
            ("En az 5 kaynak göster.", "En fazla 5 kaynak göster."),
            ("3'ten fazla kaynak göster.", "3'ten az kaynak göster."),
            ("Üçten fazla kaynak göster.", "Üç kaynak göster."),
            ("Raporu 200 kelimeyle özetle.", "Raporu 200 cümleyle özetle."),
            ("YALNIZCA İKİ dosyayı değiştir.", "İki dosyayı değiştir."),
            ("Mümkünse tablo ekle.", "Tablo ekle."),
            ("Rapora tablo ekleyebilirsin.", "Rapora tablo eklemelisin."),
            ("Dosya boşsa hata ver.", "Dosya boş, hata ver."),
        ],
    );
}

#[test]
fn the_same_request_in_another_form_is_preserved() {
    assert_verdicts(
        Verdict::Preserved,
        &[
            ("Raporu düzeltiniz.", "Raporu düzelt."),
            ("Eski kayıtları silmeyin.", "Eski kayıtları silme."),
            ("Eğer dosya boşsa hata ver.", "Dosya boşsa hata ver."),
            ("Fiyatı %20 artır.", "Fiyatı yüzde yirmi artır."),
            ("Sadece üç şehri karşılaştır.", "Yalnızca 3 şehri karşılaştır."),
        ],
    );
}

#[test]
fn a_circumflex_makes_another_word() {
    let result = verify("Yıllık kâr miktarını yaz.", "Yıllık kar miktarını yaz.", &VerifyOptions::default());
    assert_ne!(result.verdict, Verdict::Preserved);
}
