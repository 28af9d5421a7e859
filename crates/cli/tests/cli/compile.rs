use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, TIGHT, WORDY, column};

const POLITE: &str = "Could you please list at least 3 risks of the migration? Please keep the answer under 200 words.";
const STAGED: &str = "Project: a library system. Use only PostgreSQL.\n\n\
    Stage 1: Design the data model for books, members, loans and overdue fines.\n\
    Stage 2: Write the REST endpoints.\n\
    Stage 3: Build the web interface, with search, reservations and a page for each member.\n";

fn compiled(sandbox: &Sandbox, args: &[&str]) -> Value {
    sandbox.run(&[&["compile", "--json"], args].concat()).json()
}

#[test]
fn the_report_compares_candidates_in_each_encoding() {
    let sandbox = Sandbox::new();
    sandbox.file("mine.md", "List 3 risks of the migration. Keep the answer under 200 words.");
    let counters = ["--model", "gpt-4o", "--encoding", "cl100k_base"];
    let flags = ["--candidate", "mine.md", "--reuse", "50", "--optimizer-tokens", "40"];
    assert_snapshot!(sandbox.run(&[&["compile", POLITE], &counters[..], &flags].concat()).transcript());
}

#[test]
fn the_report_says_when_to_keep_the_original() {
    assert_snapshot!(Sandbox::new().run(&["compile", TIGHT]).transcript());
}

#[test]
fn the_report_sets_a_stage_apart_from_its_tags() {
    assert_snapshot!(Sandbox::new().pipe(STAGED, &["compile", "--stage", "2"]).transcript());
}

#[test]
fn the_report_names_repairs() {
    let run = Sandbox::new().pipe("Summarise the report.", &["compile", "Raporu özetle.", "--candidate", "-"]);
    assert!(run.stderr.contains("repaired: added \"Answer in Turkish.\"\n"), "{run:?}");
}

#[test]
fn an_estimate_is_never_shown_as_a_count() {
    let args =
        ["compile", POLITE, "--model", "claude-sonnet-4-5", "--expected-output", "10", "--optimizer-tokens", "90"];
    assert_snapshot!(Sandbox::new().run(&args).transcript());
}

#[test]
fn quiet_prints_only_the_prompt_with_its_bytes() {
    let run = Sandbox::new().pipe(format!("{WORDY}\r\n"), &["compile", "-q"]);
    assert_eq!((run.stdout, run.stderr), (format!("{TIGHT}\r\n"), String::new()));
}

#[test]
fn counters_keep_the_order_typed_and_override_the_configuration() {
    let sandbox = Sandbox::new();
    sandbox.file("hone.toml", "model = 'gpt-4'");
    for (flags, expected) in [
        (&[][..], &["cl100k_base"][..]),
        (&["--model", "gpt-4o", "--encoding", "cl100k_base"], &["o200k_base", "cl100k_base"]),
        (&["--encoding", "cl100k_base", "--model", "gpt-4o", "--model", "gpt-4"], &["cl100k_base", "o200k_base"]),
    ] {
        let prompt = "Giriş sayfasındaki hatayı düzelt.";
        let result = compiled(&sandbox, &[flags, &[prompt]].concat());
        assert_eq!(column(&result["candidates"][0]["counts"], "encoding"), expected);
        let count = sandbox.run(&["count", "--json", "--encoding", expected[0], prompt]).json();
        assert_eq!(result["savings"]["original_tokens"], count["tokens"]);
    }
}

#[test]
fn flags_steer_the_choice() {
    let sandbox = Sandbox::new();
    let original = "Sort the registered users by age.";
    sandbox.file("short.md", "Sort users by age.").file("long.md", format!("Please {}", original.to_lowercase()));
    let selected = |flags: &[&str]| {
        let supplied = [original, "--candidate", "short.md", "--candidate", "long.md"];
        compiled(&sandbox, &[&supplied, flags].concat())["selected"].clone()
    };
    assert_eq!(selected(&[]), "original");
    assert_eq!(selected(&["--accept-unverified"]), "supplied");
    assert_eq!(selected(&["--use", "supplied-2"]), "supplied-2");
    assert_eq!(selected(&["--destination", "workflow", "--use", "xml"]), "xml");

    let prompt = sandbox.run(&["compile", "-q", TIGHT, "--answer-language", "tr"]).output();
    assert_eq!(prompt, format!("{TIGHT}\n\nAnswer in Turkish.\n"));
}

#[test]
fn a_record_may_carry_a_candidate() {
    let records =
        [json!("Fix it."), Value::Null, json!(3)].map(|candidate| json!({"text": TIGHT, "candidate": candidate}));
    let run = Sandbox::new().pipe(records.map(|record| record.to_string()).join("\n"), &["compile", "--jsonl"]);
    let results = run.json_lines();
    assert_eq!(column(&results[0]["candidates"], "name"), ["original", "supplied"]);
    assert_eq!(column(&results[1]["candidates"], "name"), ["original"]);
    assert_eq!((run.status, &results[2]["error"]), (2, &"line 3: `candidate` is not a string".into()));
}

#[test]
fn what_cannot_be_done_is_refused() {
    let sandbox = Sandbox::new();
    let refused = |args: &[&str], message| sandbox.run(&[&["compile"], args].concat()).assert_refused(message);
    refused(&[TIGHT, WORDY], "several prompts need --json");
    refused(&["--json", TIGHT, WORDY, "--candidate", "a.md"], "--candidate is a version of one prompt, not of several");
    refused(&[TIGHT, "--candidate", "gone.md"], "gone.md: no such file");
    refused(&["--candidate", "-"], "standard input can be read only once");
    refused(&[TIGHT, "--use", "best"], "<text>: there is no candidate `best`; this prompt has original");

    let never = sandbox.run(&["compile", TIGHT, "--reuse", "0"]);
    assert!(never.status == 2 && never.stderr.contains("invalid value '0' for '--reuse"), "{never:?}");
}
