use std::collections::BTreeSet;

use prompthone_core::{EnhanceOptions, Enhancement, Intent, Task, enhance};

pub(crate) fn answering(answers: &[(&str, &str)]) -> EnhanceOptions {
    let mut options = EnhanceOptions::default();
    options.answers.extend(answers.iter().map(|&(key, answer)| (key.to_owned(), answer.to_owned())));
    options
}

pub(crate) fn coached(text: &str) -> Enhancement {
    enhance(text, &EnhanceOptions::default())
}

fn asked(text: &str) -> Vec<&'static str> {
    coached(text).questions.iter().map(|question| question.key).collect()
}

#[track_caller]
fn assert_intents(cases: &[(Intent, &str)]) {
    let found = cases.iter().map(|&(intent, text)| (intent, coached(text).intent, text));
    assert_eq!(found.filter(|(wanted, found, _)| wanted != found).collect::<Vec<_>>(), []);
}

#[test]
fn each_intent_is_found_in_english() {
    assert_intents(&[
        (Intent::Coding, "Why does this throw a TypeError?"),
        (Intent::Coding, "What is wrong here?\n\n```\nlet x = f(1);\nx.run();\n```"),
        (Intent::Writing, "Draft a note to my neighbour in a friendly tone"),
        (Intent::Image, "A watercolour of a lighthouse at dusk"),
        (Intent::Video, "Make a 10 second clip of waves"),
        (Intent::Audio, "Generate an upbeat song for a road trip"),
        (Intent::Research, "What do recent studies say about fasting? Cite them."),
        (Intent::Analysis, "Find the outliers in orders.csv"),
        (Intent::General, "How do bees find their way home?"),
        (Intent::General, ""),
    ]);
}

#[test]
fn each_intent_is_found_in_turkish() {
    assert_intents(&[
        (Intent::Coding, "Kullanıcıları yaşa göre sıralayan bir fonksiyon yazar mısın?"),
        (Intent::Writing, "Yapay zeka hakkında bir blog yazısı hazırla"),
        (Intent::Image, "Deniz kenarında bir kedi resmi çiz"),
        (Intent::Video, "Yeni ürünümüz için 15 saniyelik bir tanıtım videosu oluştur"),
        (Intent::Audio, "Fırınım için neşeli bir reklam müziği bestele"),
        (Intent::Research, "Uyku ve bellek üzerine literatürü tara ve kaynak göster"),
        (Intent::Analysis, "Satış verilerini bölgelere göre analiz et"),
        (Intent::General, "Gökyüzü neden mavidir?"),
    ]);
}

#[test]
fn the_thing_asked_for_outweighs_its_subject() {
    assert_intents(&[
        (Intent::Writing, "Write a poem about Python and SQL"),
        (Intent::Writing, "Write a video script for our launch"),
        (Intent::Writing, "Write a song about rain"),
        (Intent::Coding, "Build an image classifier"),
        (Intent::Coding, "Crop each photo in a folder using Python"),
        (Intent::Image, "Create a poster for a music festival"),
        (Intent::Coding, "Fotoğrafları küçülten bir betik yaz"),
        (Intent::Writing, "Müzik hakkında bir şiir yaz"),
    ]);
}

#[test]
fn tasks_are_told_apart_within_an_intent() {
    let cases = [
        ("Write a script that renames files", Task::NewCode),
        ("my react app crashes when I click save", Task::Debug),
        ("Proofread my essay", Task::EditText),
        ("Plan a weekend in Lisbon", Task::Trip),
        ("Hangi laptopu almalıyım?", Task::Recommend),
        ("Bana bir antrenman programı hazırla", Task::Plan),
    ];
    assert_eq!(cases.map(|(text, _)| (text, coached(text).task)), cases);
}

#[test]
fn a_good_draft_is_ready_and_left_as_it_is() {
    for text in [
        "thanks, that worked great!",
        "Make it a bit shorter",
        "How do I undo my last git commit?",
        "Translate to German: the meeting has moved to Friday",
        "Write a friendly 80-word email to my neighbour Sam, asking him to water our plants from 3 to 10 May",
        "Çok teşekkürler, işe yaradı",
        "Ankara'nın nüfusu kaç?",
    ] {
        let result = coached(text);
        assert_eq!((result.ready, result.questions, &*result.rewrite), (true, vec![], text));
        assert!(result.scores.overall >= 3.0, "{text}");
    }
}

#[test]
fn a_weak_draft_is_asked_first_for_what_it_lacks_most() {
    for (text, key) in [
        ("Summarise this", "text"),
        ("Write an Instagram ad for my business", "product"),
        ("Create an image", "subject"),
        ("Write an email about the rent", "situation"),
        ("Şunu İngilizceye çevirir misin?", "text"),
    ] {
        assert_eq!((coached(text).ready, asked(text).first()), (false, Some(&key)), "{text}");
    }
}

#[test]
fn only_open_questions_are_asked() {
    let sorted = |text| BTreeSet::from_iter(asked(text));
    assert_eq!(
        sorted("write a function to sort users"),
        ["language", "runtime", "input_shape", "expected_output"].into()
    );
    assert_eq!(sorted("Python'da bir sıralama fonksiyonu yaz"), ["runtime", "input_shape", "expected_output"].into());
    assert_eq!(sorted("Plan a weekend in Lisbon"), ["budget", "people", "preferences"].into());
    assert!(sorted("Make a 15 second video with a slow zoom").is_disjoint(&["duration", "camera"].into()));
    assert!(sorted("my code doesn't work").is_superset(&["code", "error"].into()));
    assert_eq!(coached("Plan a weekend in Lisbon").settled, ["place", "dates"]);
    assert!(!sorted("my code throws a NullPointerException").contains("error"));
}

#[test]
fn a_draft_in_another_language_is_asked_nothing_and_an_empty_one_is_not_ready() {
    assert_eq!(asked("Schreib mir bitte eine Funktion, die eine Liste sortiert, und erkläre sie."), [""; 0]);
    assert_eq!((coached(" ").ready, asked(" ")), (false, vec![]));
}

#[test]
fn a_turkish_prompt_is_asked_and_answered_in_turkish() {
    let result = enhance("Lütfen bir fonksiyon yaz.", &answering(&[("runtime", "sunucu")]));
    assert_eq!(result.rewrite, "Bir fonksiyon yaz.\n\nÇalışma ortamı: sunucu");
    assert!(result.questions.iter().any(|question| question.text == "Hangi programlama dili?"));
    assert_eq!(
        enhance("anneme ne hediye alsam", &answering(&[("budget", "orta")])).rewrite,
        "anneme ne hediye alsam\n\nBütçe: orta"
    );
}

#[test]
fn complexity_steps_at_its_bounds() {
    let of = |text: &str| (coached(text).complexity, coached(text).tier);
    assert_eq!([80, 81, 400, 401].map(|count| of(&"ğ".repeat(count)).0), [0, 1, 1, 2]);
    assert_eq!([3, 4, 10, 11].map(|count| of(&"a\n".repeat(count)).0), [0, 1, 1, 2]);
    assert_eq!([of(&"a;\n".repeat(3)), of(&"a;\n".repeat(4)), of(&"a;\n".repeat(11))], [(2, 1), (3, 2), (4, 3)]);
}

#[test]
fn each_kind_of_code_is_one_hit() {
    let hits = [
        "`a`",
        "f(g(x))",
        "see net.rs.",
        "`f(x) in a.rs`",
        "import os",
        "def f(x):",
        "x = f(a.rs);",
        "at f (a.js:1:2)",
    ];
    for hit in hits {
        assert_eq!([2, 3].map(|count| coached(&[hit].repeat(count).join("\n")).complexity), [1, 2], "{hit}");
    }
    assert_eq!(coached("```\nhello\n```").complexity, 1);
    for prose in ["let me know", "import duties rose again", "the file(s) (all)", "at noon, 12:30", "see example.com"] {
        assert_eq!(coached(prose).complexity, 0, "{prose}");
    }
}

#[test]
fn each_score_rises_with_its_own_evidence() {
    let [vague, plain, named, informed, shaped] = [
        "help me with something",
        "Write a function that sorts users.",
        "Write a Python function for Django 5 that sorts users by age. Never use lambda.",
        "Write a function that sorts users by age. Our importer sometimes leaves the age empty.",
        "Write a function that sorts users by age. Return it in a code block of at most 10 lines.",
    ]
    .map(|text| coached(text).scores);
    assert_eq!((vague.specificity, vague.context, vague.format, vague.overall), (1, 1, 1, 1.0));
    assert!(named.specificity > plain.specificity && informed.context > plain.context && shaped.format > plain.format);
    assert_eq!(coached("Why is the sky blue?").scores.overall, 3.8);
}

#[test]
fn courtesy_and_blank_forms_earn_nothing() {
    for (text, padding) in [
        ("Bir şiir yaz.", " Çok teşekkür ederim, umarım güzel ve huzurlu bir gün geçirirsin."),
        ("Evaluate this text.", "\n\nGOAL: <goal>\nCONTEXT: <context>"),
    ] {
        assert_eq!(coached(&format!("{text}{padding}")).scores, coached(text).scores, "{text}");
    }
}

#[test]
fn scores_are_judged_for_the_intent() {
    assert!(coached("A 16:9 photo of a fox").scores.format > coached("A 16:9 poem about a fox").scores.format);
}

#[test]
fn only_a_programming_language_among_the_answers_makes_a_draft_one_for_code() {
    let intent = |language| enhance("explain the past tense", &answering(&[("language", language)])).intent;
    assert_eq!(["Rust", "French"].map(intent), [Intent::Coding, Intent::General]);
}
