use prompthone_core::{Verdict, VerifyOptions, verify};

use crate::verify::{assert_verdict, assert_violations};

const CITIES: &str = "Ankara hariç en az 3 şehri karşılaştır. Tablo kullanma.";

#[test]
fn a_faithful_translation_is_unverified_at_best() {
    assert_verdict(
        Verdict::Unverified,
        &[
            (CITIES, "Compare at least 3 cities, excluding Ankara. Do not use tables. Answer in Turkish."),
            (CITIES, "Compare three or more cities except Ankara. No tables. Reply in Turkish."),
            (
                "Bütçesi 1.500,50 TL olan bir plan hazırla.",
                "Prepare a plan with a budget of 1,500.50 TL. Answer in Turkish.",
            ),
            (
                "Almanya'daki ve İstanbul'daki beş müzeyi listele.",
                "List five museums in Germany and Istanbul. Answer in Turkish.",
            ),
            (
                "`a.rs` dosyasını düzelt ama `b.rs` dosyasını değiştirme.",
                "Fix `a.rs`, but do not change `b.rs`. Answer in Turkish.",
            ),
            (
                "Emoji kullanma. Tablo ekleme. Kısa bir özet yaz.",
                "Write a short summary without emoji or tables. Answer in Turkish.",
            ),
            (
                "Raporu 200 kelimeden az olacak şekilde özetle.",
                "Summarise the report in under 200 words. Answer in Turkish.",
            ),
            (
                "Konuları anlat:\n- Hata ayıklama\n- Kapsam ve uç durumlar",
                "Explain the topics:\n- Debugging\n- Scope and edge cases\n\nAnswer in Turkish.",
            ),
            (
                "- Test Paketi\n- Kontrast 4.5:1 olsun ve paketleri belirle",
                "- Test Suite\n- Keep the contrast at 4.5:1 and find the packages\n\nAnswer in Turkish.",
            ),
            ("3. bölümü özetle.", "Summarise chapter 3. Answer in Turkish."),
            ("Bunun için 5 bin TL ayır.", "Set aside 5,000 TL for it. Answer in Turkish."),
            ("15.03.2025 için bir plan yaz.", "Write a plan for March 15, 2025. Answer in Turkish."),
            ("Toplantıyı 14.30 için ayarla.", "Set the meeting for 14:30. Answer in Turkish."),
            ("İki haftalık bir plan yaz.", "Write a two-week plan. Answer in Turkish."),
            ("Özet 200 kelimeyi geçmesin.", "Use at most 200 words for the summary. Answer in Turkish."),
            ("Raporu özetle.", "Summarise the report in Turkish."),
            ("Şiiri İngilizceye çevir.", "Translate the poem into English."),
            ("Test eklemeyi unutma.", "Remember to add tests. Answer in Turkish."),
            ("Yapay zeka hakkında yaz.", "Write about AI. Answer in Turkish."),
            ("Konu: makine öğrenmesi. Bir özet yaz.", "Topic: machine learning. Write a summary. Answer in Turkish."),
            ("Ahmet Yılmaz için bir plan yaz.", "Write a plan for Ahmet Yılmaz. Answer in Turkish."),
            ("Raporu özetle. İngilizce yanıtla.", "Summarise the report. Answer in English."),
            ("List only the 3 largest cities.", "Sadece en büyük 3 şehri listele. İngilizce yanıtla."),
        ],
    );
}

#[test]
fn facts_are_checked_across_languages() {
    assert_violations(&[
        (CITIES, "Compare at least 3 cities, excluding Ankara. Do not use tables.", "language"),
        (CITIES, "Compare at least 3 cities, excluding Ankara. Do not use tables. Answer in German.", "language"),
        (CITIES, "Compare at most 3 cities, excluding Ankara. Do not use tables. Answer in Turkish.", "number"),
        (CITIES, "Compare at least 4 cities, excluding Ankara. Do not use tables. Answer in Turkish.", "number"),
        (CITIES, "Compare at least 3 cities, excluding Izmir. Do not use tables. Answer in Turkish.", "name"),
        ("Bana İzmir için bir plan yaz.", "Write me a plan for Bursa. Answer in Turkish.", "name"),
        (CITIES, "Compare at least 3 cities, including Ankara. Do not use tables. Answer in Turkish.", "scope"),
        (CITIES, "Compare at least 3 cities, excluding Ankara. Use tables. Answer in Turkish.", "negation"),
        ("Bütçe 1.500 TL olsun.", "The budget is 1.5 TL. Answer in Turkish.", "number"),
        ("En fazla 5 dakika bekle.", "Wait for at most 5 hours. Answer in Turkish.", "number"),
        ("5 saniye bekle ve 3 kez dene.", "Wait 3 seconds and retry 5 times. Answer in Turkish.", "number"),
        ("Redis kullan, Kafka kullanma.", "Use Kafka, do not use Redis. Answer in Turkish.", "negation"),
        (
            "Ankara hariç İzmir dahil illeri listele.",
            "List provinces including Ankara, excluding İzmir. Answer in Turkish.",
            "scope",
        ),
        ("Yedek aldıktan sonra sil.", "Delete before taking a backup. Answer in Turkish.", "order"),
        ("15.03.2025 için bir plan yaz.", "Write a plan for April 15, 2025. Answer in Turkish.", "number"),
        ("Ahmet Yılmaz için bir plan yaz.", "Write a plan for Mehmet Yılmaz. Answer in Turkish.", "name"),
        ("Sadece testleri çalıştır.", "Run the tests. Answer in Turkish.", "scope"),
        ("Mümkünse bir tablo ekle.", "Add a table. Answer in Turkish.", "modality"),
        ("Bir tablo veya grafik ekle.", "Add a table and a chart. Answer in Turkish.", "alternative"),
        ("Testler geçerse değişikliği gönder.", "Push the change. Answer in Turkish.", "condition"),
        ("`parse()` fonksiyonunu düzelt.", "Fix the parse function. Answer in Turkish.", "literal"),
        (
            "`a.rs` dosyasını düzelt. `b.rs` dosyasını değiştirme.",
            "Do not change `a.rs`. Fix `b.rs`. Answer in Turkish.",
            "negation",
        ),
        ("Bir özet yaz ve bana gönder.", "Write a summary. Do not use tables. Answer in Turkish.", "negation"),
    ]);
}

#[test]
fn the_answer_language_line_is_listed_as_an_addition() {
    for candidate in ["Summarise the report. Answer in Turkish.", "Bu raporu özetle. Türkçe yanıtla."] {
        let result = verify("Bu raporu özetle.", candidate, &VerifyOptions::default());
        assert_eq!((result.violations.len(), result.additions.len()), (0, 1), "{candidate}");
    }
    assert_verdict(Verdict::Violated, &[("Summarise the report.", "Summarise the report. Answer in Turkish.")]);
}
