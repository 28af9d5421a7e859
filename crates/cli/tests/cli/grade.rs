//! `hone grade`

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, column};

const PROMPT: &str = "You answer questions about orders.\nBe kind.\nUse at most two sentences.\nDo not use emoji.\n";

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

#[test]
fn the_report_names_the_line_of_each_instruction() {
    let run = Sandbox::new().file("p.md", PROMPT).pipe("It left today 📦", &["grade", "p.md", "--answer", "-"]);
    insta::assert_snapshot!(run.transcript());
}

#[test]
fn spans_index_the_file_however_it_was_saved() {
    let saved = format!("\u{feff}{}", PROMPT.replace('\n', "\r\n"));
    let run = Sandbox::new()
        .file("p.md", &saved)
        .file("a.txt", "\u{feff}Yes.\r\n")
        .run(&["grade", "p.md", "--answer", "a.txt", "--json"]);
    let grade = run.json();
    let offset = |end: &str| grade["checks"][1][end].as_u64().unwrap() as usize;
    assert_eq!((run.status, column(&grade["checks"], "kind")), (0, vec!["sentences", "emoji"]));
    assert_eq!(&saved[offset("start")..offset("end")], "Do not use emoji.");
}

#[test]
fn a_prompt_without_checks_is_not_said_to_pass() {
    let shown = Sandbox::new().pipe("No.", &["grade", "Be kind to the user.", "--answer", "-"]).output();
    assert!(shown.starts_with("nothing checked") && !shown.contains("passed"), "{shown}");
}

#[test]
fn a_log_is_summed_up_and_a_bad_record_costs_only_itself() {
    let answers =
        ["Fine.", "One. Two. Three. 🎉", "A party 🎉"].map(|answer| json!({"text": PROMPT, "answer": answer}));
    let run = Sandbox::new().pipe(lines(&answers), &["grade", "--jsonl"]);
    assert_eq!(run.json_lines().iter().map(|it| &it["passed"]).collect::<Vec<_>>(), [true, false, false]);
    assert_eq!(
        (run.status, &*run.stderr),
        (1, "2 of 3 answers failed\nBroken most\n  2 of 3  no emoji\n  1 of 3  at most 2 sentences\n")
    );

    let run = Sandbox::new().pipe(lines(&[json!({"text": PROMPT}), answers[0].clone()]), &["grade", "--jsonl"]);
    let results = run.json_lines();
    assert_eq!(
        (run.status, &results[0]["error"], &results[1]["passed"]),
        (2, &json!("line 1: no `answer` key"), &json!(true))
    );
}

#[test]
fn a_chat_is_held_to_its_system_messages_or_else_to_the_last_request() {
    let say = |role: &str, content: Value| json!({"role": role, "content": content});
    let (request, answer) = (say("user", json!("Use no commas.")), say("assistant", json!("Well, fine.")));
    let system = say("system", json!([{"type": "text", "text": "Do not use emoji."}]));
    let records = [
        json!({"messages": [system, request, answer]}),
        json!({"messages": [request, answer]}),
        json!({"system": "Respond in JSON.", "messages": [request], "answer": "{}"}),
        json!({"messages": [request]}),
    ];
    let results = Sandbox::new().pipe(lines(&records), &["grade", "--jsonl"]).json_lines();
    let kinds: Vec<_> = results[..3].iter().map(|result| column(&result["checks"], "kind").concat()).collect();
    assert_eq!(kinds, ["emoji", "marks", "json"]);
    assert_eq!(results[3]["error"], "line 4: `messages` does not end with the assistant's answer");
}
