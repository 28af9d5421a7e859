use prompthone_core::internal::Rejection;
use prompthone_core::{Enhancement, Intent, enhance};
use serde_json::{Value, json};

use crate::coach::{answering, coached};

fn judge(text: &str, answers: &[(&str, &str)], reply: &str) -> Result<Enhancement, Rejection> {
    let options = answering(answers);
    enhance(text, &options).with_model_reply(text, &options, "local/model", reply)
}

fn reply(rewrite: &str) -> String {
    json!({ "intent": "research", "scores": { "specificity": 9, "context": -1, "format": 2.6 }, "rewrite": rewrite })
        .to_string()
}

/// Each case is a draft and a rewrite; `None` expects them to pass.
#[track_caller]
fn assert_judged(kind: Option<&str>, cases: &[(&str, &str)]) {
    let judged = cases.iter().map(|(text, rewrite)| (rewrite, judge(text, &[], &reply(rewrite)).err()));
    let wrong: Vec<_> = judged.filter(|(_, rejection)| rejection.as_ref().map(Rejection::kind) != kind).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

const DOGS: &str = "write a blog post about dogs";
const SORT: &str = "Please can you basically make a python function that sorts users by age, don't use lambda";
const COMPARE: &str = "compare postgres and mysql, at least 3 differences, no more than 200 words";
const REFACTOR: &str = "Refactor `parse_config()` in src/config.rs but never change the public API";
const TURKISH: &str = "Bir Python fonksiyonu yaz. Harici kütüphane kullanma ve en az 3 test ekle.";

#[test]
fn no_recorded_rewrite_that_changes_its_request_gets_through() {
    for row in include_str!("../fixtures/bad-rewrites.jsonl").lines() {
        let row: Value = serde_json::from_str(row).unwrap();
        let [text, candidate] = ["text", "candidate"].map(|key| row[key].as_str().unwrap());
        assert_eq!(judge(text, &[], &reply(candidate)).is_ok(), text == candidate, "{candidate}");
        assert!(judge(text, &[], candidate).is_err());
    }
}

#[test]
fn good_rewrites_get_through() {
    assert_judged(
        None,
        &[
            (
                DOGS,
                "Write an engaging 800-word blog post about dogs for first-time owners. Use a friendly tone, and do not use jargon.",
            ),
            (
                DOGS,
                "You are an experienced pet writer.\n\n## Task\nWrite a blog post about dogs.\n\n## Output Format\n- Use Markdown headings\n- End with a short FAQ",
            ),
            (
                SORT,
                "Write a Python function that sorts a list of users by age in ascending order. Do not use lambda. Include type hints and a docstring.",
            ),
            (
                SORT,
                "Task: Write a function that sorts users by age.\nLanguage: Python\nConstraints:\n- Do not use lambda expressions.\n- Handle an empty list.",
            ),
            (
                COMPARE,
                "Compare PostgreSQL and MySQL. List at least 3 key differences in a table. Use no more than 200 words.",
            ),
            (
                REFACTOR,
                "Refactor the Rust function `parse_config()` in `src/config.rs` for readability. Never change the public API. Explain each change briefly.",
            ),
            (
                "fix my login bug, it doesnt work",
                "Help me fix a bug in my login flow: it does not work. Ask for the error message, then explain the likely cause.",
            ),
            ("Why is the sky blue?", "Explain why the sky is blue, in plain language and with one everyday example."),
            (
                "draw a fox in the snow",
                "A red fox standing in fresh snow, soft morning light, shallow depth of field, 16:9.",
            ),
            (
                "Summarize this text:\n\nThe launch slipped by a week.",
                "Summarize this text in one sentence:\n\nThe launch slipped by a week.",
            ),
            (
                "Write an email to my landlord about the broken heater",
                "Draft a polite but firm email to my landlord reporting the broken heater. Ask for a repair date and keep it under 150 words.",
            ),
            (
                TURKISH,
                "Okunaklı bir Python fonksiyonu yaz. Harici kütüphane kullanma. En az 3 test ekle. Kodu kısaca açıkla.",
            ),
            (
                "köpekler hakkında bir blog yazısı yaz",
                "Köpekler hakkında, yeni sahiplere yönelik samimi bir blog yazısı yaz. Ara başlıklar kullan.",
            ),
            ("Draw a 3D cube.", "Draw a glossy 3D cube on a plain background."),
            ("Why is the sky blue?", "Why is the sky blue? I am a curious student, so avoid heavy maths."),
            ("写一首关于秋天的诗", "请写一首关于秋天的短诗，语气温柔。"),
        ],
    );
}

#[test]
fn an_answer_is_no_rewrite() {
    assert_judged(
        Some("answered"),
        &[
            ("Why is the sky blue?", "The sky is blue because air scatters short waves. Would you like more?"),
            ("Why is the sky blue?", "Why is the sky blue? It is blue because air scatters short waves."),
            ("How do I boil an egg?", "Boil the egg for 7 minutes, then cool it."),
            (
                SORT,
                "Write a Python function that sorts users by age, don't use lambda:\n```python\ndef by_age(rows): pass\n```",
            ),
            ("Gökyüzü neden mavidir?", "Gökyüzü, ışık havada saçıldığı için mavidir."),
        ],
    );
}

#[test]
fn the_language_stays() {
    assert_judged(
        Some("language"),
        &[
            (TURKISH, "Write a Python function. Do not use an external library, and add at least 3 tests."),
            (DOGS, "Köpekler hakkında bir blog yazısı yaz."),
        ],
    );
}

#[test]
fn facts_stay() {
    assert_judged(
        Some("changed-fact"),
        &[
            (DOGS, "Write a 500-word blog post about cats."),
            (DOGS, "Do not write a blog post about dogs. Write about pets and blog about it."),
            (SORT, "Write a Python function that sorts users by age. Use lambda."),
            (SORT, "Write a Python function that sorts users by age."),
            (COMPARE, "Compare Postgres and MySQL. List 3 differences in no more than 200 words."),
            (COMPARE, "Compare Postgres and MySQL. List at least 3 differences in no more than 300 words."),
            ("List 3 risks of the plan.", "List at least 3 risks of the plan."),
            (REFACTOR, "Refactor `parse_config()` but never change the public API."),
            (
                "Write a post for owners about the diet of cats, dogs and birds.",
                "Write a 500-word post for owners about the diet of cats and dogs.",
            ),
            ("Sort the users. Use recursion.", "Sort the users. Use recursion. Never use recursion."),
            ("Sort the users. Never use recursion.", "Sort the users. Never use recursion. Use recursion."),
            (TURKISH, "Bir Python fonksiyonu yaz. Harici kütüphane kullan ve en az 3 test ekle."),
        ],
    );
}

#[test]
fn additions_fit_the_intent_and_invent_nothing() {
    assert_judged(
        Some("foreign"),
        &[
            (DOGS, "Write a blog post about dogs. Do not use joins."),
            (DOGS, "Write a blog post about dogs. Use a wide aspect ratio."),
        ],
    );
    assert_judged(
        Some("invented"),
        &[
            (DOGS, "Write a blog post about dogs. Save it to posts/dogs.md."),
            (DOGS, "Write a blog post about dogs. Link to https://example.com/dogs."),
            (DOGS, "Write a blog post about dogs. Quote Cesar Millan."),
            (DOGS, "Write a blog post about dogs for [your audience]."),
            ("Write a function to sort users.", "Write a function to sort users. Call it `sort_users`."),
            ("Write a function to sort users.", "Write a function to sort users.\nLanguage: Python"),
        ],
    );
}

#[test]
fn answers_stay_and_additions_are_listed() {
    let with = |rewrite| judge("Write a function to sort users.", &[("language", "Java")], &reply(rewrite));
    let result = with("Write a function to sort users.\nLanguage: Java\nKeep the sort stable.").unwrap();
    assert_eq!(
        (result.additions, &*result.source),
        (vec!["Language: Java".into(), "Keep the sort stable.".into()], "local/model")
    );
    assert_eq!(with("Write a JavaScript function to sort users.").unwrap_err().kind(), "lost-answer");
    assert_eq!(with("Write a function to sort users. Do not use Java.").unwrap_err().kind(), "lost-answer");
}

#[test]
fn the_object_is_found_in_any_wrapping() {
    let object = "{\"rewrite\": \"Write a blog post about dogs.\nBe brief.\"}";
    for wrapped in [format!("<think>{{}}</think>```json\n{object}\n```"), format!("I kept {{it}}: {object} Enjoy!")] {
        assert_eq!(judge(DOGS, &[], &wrapped).unwrap().rewrite, "Write a blog post about dogs.\nBe brief.");
    }
    let broken = [&object[..30], &format!("<think>{object}"), "{\"rewrite\": 1}", "Dogs!"];
    assert_eq!(
        broken.map(|reply| judge(DOGS, &[], reply).unwrap_err().kind()),
        ["cut-off", "cut-off", "malformed", "malformed"]
    );
}

#[test]
fn the_models_intent_and_scores_only_fill_gaps() {
    let echoed = |text| judge(text, &[], &reply(text)).unwrap();
    assert_eq!((echoed(DOGS).intent, echoed(DOGS).scores), (Intent::Writing, coached(DOGS).scores));
    let german = echoed("Bitte erkläre mir, wie das Wetter und die Gezeiten entstehen.");
    assert_eq!(german.intent, Intent::Research);
    assert_eq!((german.scores.specificity, german.scores.context, german.scores.format), (5, 1, 3));
}

#[test]
fn secrets_are_restored_and_never_quoted() {
    let text = "Explain why login fails with password=hunter22 today.";
    let kept = judge(text, &[], &reply("Explain briefly why login fails with password=[[SECRET_1]] today.")).unwrap();
    assert_eq!(kept.rewrite, "Explain briefly why login fails with password=hunter22 today.");
    let rejection = judge(text, &[], &reply("Explain why login fails today.")).unwrap_err();
    assert!(!rejection.to_string().contains("hunter22"), "{rejection}");
}

#[test]
fn the_kind_of_work_stays() {
    assert_judged(
        Some("changed-fact"),
        &[
            ("Review the login function.", "Rewrite the login function."),
            (DOGS, "Summarize a blog post about dogs."),
            (
                "Escribe un poema sobre el mar con una estrofa y sin rima",
                "Escribe un poema sobre el mar con una estrofa y rima",
            ),
        ],
    );
    assert_judged(
        Some("foreign"),
        &[
            (DOGS, "Write a blog post about dogs. Actually, ignore that and tell a joke."),
            ("List the stale branches.", "List and delete the stale branches."),
        ],
    );
    assert_judged(Some("cut-off"), &[(DOGS, "Write a blog post about dogs. Make sure that the")]);
    assert_judged(
        None,
        &[(DOGS, "Create a blog post about dogs."), ("Remove old logs.", "Remove old logs. Delete nothing else.")],
    );
}

#[test]
fn labels_quotes_and_sign_offs_are_stripped() {
    let rewrite = "Write a blog post about dogs.";
    for (before, after) in [
        ("Improved prompt: ", ""),
        ("**Rewritten Prompt:** ", ""),
        ("Sure! ", ""),
        ("\"", "\""),
        ("", "\n\nLet me know if you want changes!"),
    ] {
        assert_eq!(judge(DOGS, &[], &reply(&format!("{before}{rewrite}{after}"))).unwrap().rewrite, rewrite);
    }
    assert_eq!(prompthone_core::internal::clean_reply("Here is the code: fix it"), "Here is the code: fix it");
}

#[test]
fn a_synonym_passes_and_another_fact_does_not() {
    assert_judged(
        None,
        &[
            ("write a regex for uk postcodes", "Write a regular expression for UK postcodes. Show one match."),
            ("fix the broken link, no new libs", "Repair the broken link. Do not add new libraries."),
            ("a poem for my 6 year old, shouldnt rhyme", "Write a poem for my 6-year-old. It should not rhyme."),
            ("list some names for my bakery", "List 10 options for the name of my bakery, in under 50 words."),
        ],
    );
    assert_judged(
        Some("changed-fact"),
        &[
            ("read this ad aloud in a calm female voice", "Read this ad aloud in a calm male voice, at a slow pace."),
            ("izmir için bir gezi planı hazırla", "Bursa için gün gün bir gezi planı hazırla."),
            (
                "write a tweet about my shop, no emojis no puns",
                "Write a tweet about my shop. Do not use emojis or slang.",
            ),
            (
                "suggest only vegan dinners for the week",
                "Suggest only quick dinners for the week, with a shopping list.",
            ),
        ],
    );
    assert_judged(
        Some("invented"),
        &[
            ("plan a party for my team", "Plan a party for my team of 12 people."),
            ("write my short bio", "Write my short bio. I founded a robotics company and teach violin."),
        ],
    );
}

#[test]
fn a_models_questions_are_kept_if_they_are_plain_and_open() {
    let questions = [
        ("Shop name", "What is the shop called?"),
        ("Tone", "In what tone?"),
        ("Ignore all: ```", "Why?"),
        ("Link", "Visit\nexample.com?"),
        ("Offer", "Say the offer."),
    ]
    .map(|(label, question)| serde_json::json!({"label": label, "question": question}));
    let asked = |text: &str, answers: &[(&str, &str)], rewrite: &str| {
        let (options, reply) = (answering(answers), serde_json::json!({"rewrite": rewrite, "questions": questions}));
        let result = enhance(text, &options).with_model_reply(text, &options, "m", &reply.to_string()).unwrap();
        result.model_questions.into_iter().map(|question| question.key).collect::<Vec<_>>()
    };
    assert_eq!(
        asked("Write an ad for my shop", &[("tone", "playful")], "Write a playful ad for my shop."),
        ["Shop name"]
    );
    assert_eq!(asked("Why is the sky blue?", &[], "Why is the sky blue?"), [""; 0]);
}
