use insta::assert_snapshot;

use crate::sandbox::{Sandbox, column};

const BRIEF: &str = "Write a report on PostgreSQL backups for beginners.\n\n\
    Cover `pg_dump` and at least 3 recovery drills. Do not recommend paid tools.\n\
    Keep it under 500 words. Return a table. Answer in Turkish.\n";

#[test]
fn the_report() {
    assert_snapshot!(Sandbox::new().pipe(BRIEF, &["contract"]).transcript());
}

#[test]
fn facts_span_their_text() {
    let prompt = "Şekersiz en az 3 tarif öner. Fırın kullanma.";
    let contract = Sandbox::new().run(&["contract", "--json", prompt]).json();
    assert_eq!(contract["language"], "tr");
    assert!(column(&contract["facts"], "text").contains(&"kullanma"), "{contract}");
    for fact in contract["facts"].as_array().unwrap() {
        let [start, end] = ["start", "end"].map(|key| fact[key].as_u64().unwrap() as usize);
        assert_eq!(fact["text"], prompt[start..end]);
    }
}

#[test]
fn the_language_flag_reaches_each_record() {
    let run = Sandbox::new().pipe(r#"{"id": 7, "text": "Push."}"#, &["contract", "--jsonl", "--language", "tr"]);
    let result = &run.json_lines()[0];
    assert_eq!((&result["id"], &result["language"]), (&7.into(), &"tr".into()));
}

#[test]
fn several_files_are_named() {
    let sandbox = Sandbox::new();
    sandbox.file("a.md", "Fix the parser.").file("b.md", "");
    assert_snapshot!(sandbox.run(&["contract", "a.md", "b.md"]).transcript());
}
