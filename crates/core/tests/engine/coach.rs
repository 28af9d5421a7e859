use prompthone_core::{EnhanceOptions, Enhancement, Intent, Options, enhance, refine};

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
fn only_open_questions_are_asked() {
    assert_eq!(asked("write a function to sort users"), ["language", "runtime", "input_shape", "expected_output"]);
    assert_eq!(asked("Write a Go function that takes a slice and returns its sum"), ["runtime"]);
    assert_eq!(asked("Write a formal 200-word email to my landlord"), [""; 0]);
    assert_eq!(asked("Write an email about the rent"), ["length", "tone", "audience"]);
    assert_eq!(asked("Create an image"), ["aspect_ratio", "style", "lighting", "subject"]);
    assert_eq!(asked("A 16:9 watercolor illustration of a fox"), ["lighting"]);
    assert_eq!(asked("Make a 15 second video with a slow zoom"), ["setting"]);
    assert_eq!(asked("Müşteriye resmi ve kısa bir e-posta yaz"), [""; 0]);
    assert_eq!(asked("Python'da bir sıralama fonksiyonu yaz"), ["runtime", "input_shape", "expected_output"]);
}

#[test]
fn a_turkish_prompt_is_asked_and_answered_in_turkish() {
    let result = enhance("Lütfen bir sıralama fonksiyonu yaz.", &answering(&[("language", "Rust")]));
    assert_eq!(result.rewrite, "Bir sıralama fonksiyonu yaz.\n\nDil: Rust");
    assert_eq!(result.questions[0].text, "Nerede çalışacak?");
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
        "Write a function that sorts users by age.",
        "Write a Python function for Django 5 that sorts users by age. Never use lambda.",
        "Write a function that sorts users by age. Our importer sometimes leaves the age empty.",
        "Write a function that sorts users by age. Return it in a code block of at most 10 lines.",
    ]
    .map(|text| coached(text).scores);
    assert_eq!((vague.specificity, vague.context, vague.format, vague.overall), (1, 1, 1, 1.0));
    assert!(named.specificity > plain.specificity && informed.context > plain.context && shaped.format > plain.format);
    assert_eq!((plain.specificity, plain.context, plain.format, plain.overall), (2, 1, 1, 1.4));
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
fn without_answers_a_short_rewrite_is_the_refined_prompt() {
    for text in ["Could you please write a Python function that parses dates?", "Lütfen içeriği özetler misin?"] {
        assert_eq!(coached(text).rewrite, refine(text, &Options::default()).refined);
    }
    assert_eq!(
        coached("Write a Python function that parses dates.").additions,
        ["Return as a fenced Python code block."]
    );
}

#[test]
fn a_long_prompt_gets_sections() {
    let text = "Add a retry. The uploader fails on slow networks. Users lose their drafts. Keep the public API. Reply with a diff.";
    assert_eq!(
        coached(text).rewrite,
        "GOAL:\nAdd a retry.\n\nCONTEXT:\nThe uploader fails on slow networks. Users lose their drafts.\n\n\
         CONSTRAINTS:\nKeep the public API.\n\nOUTPUT:\nReply with a diff."
    );
}

#[test]
fn a_prompt_with_an_order_of_its_own_keeps_it() {
    for text in [
        "Build an indexer. Include sizes. Add a search box. Include dates. Add a cache. Reply with a diff.",
        "Keep a copy of the disk. The disk is old. It is full. Delete the files. Reply with a diff.",
    ] {
        assert_eq!(coached(text).rewrite, text);
    }
}

#[test]
fn only_a_programming_language_among_the_answers_makes_a_draft_one_for_code() {
    let intent = |language| enhance("sort users", &answering(&[("language", language)])).intent;
    assert_eq!(["Rust", "French"].map(intent), [Intent::Coding, Intent::General]);
}

#[test]
fn every_answer_is_worked_in_whatever_its_key() {
    let answers = [("due_date", "Friday"), ("runtime", " "), ("expected_output", "a list"), ("language", "Rust")];
    let result = enhance("Write a function.\n", &answering(&answers));
    assert_eq!(result.rewrite, "Write a function.\n\nLanguage: Rust\nExpected output: a list\nDue date: Friday\n");
    assert_eq!(result.additions, ["Language: Rust", "Expected output: a list", "Due date: Friday"]);
    assert_eq!(result.questions.iter().map(|question| question.key).collect::<Vec<_>>(), ["runtime", "input_shape"]);
}

#[test]
fn answers_stay_out_of_handed_over_text() {
    for text in ["Proofread this text:\n\nWe was there on monday.", "Fix this:\n```\nlet x = 1"] {
        assert_eq!(enhance(text, &answering(&[("tone", "formal")])).rewrite, format!("Tone: formal\n\n{text}"));
    }
}
