pub(crate) mod agent_files;
mod agent_paths;
mod baseline;
mod commands;
mod fix;
mod formats;
mod gates;
mod left_out;
mod path_history;
mod paths;
mod sarif;
mod search;
mod secrets;
mod together;
mod unread;

use insta::assert_snapshot;
use serde_json::json;

use crate::encodings::BINARY;
use crate::sandbox::{Sandbox, TIGHT, WORDY, column};

const FORMATS: [&str; 5] = ["full", "concise", "json", "github", "sarif"];

#[test]
fn diagnostics_underline_the_source_and_end_with_scores() {
    let sandbox = Sandbox::new();
    sandbox.file("AGENTS.md", "# Rules\n\nPlease run `cargo test` first.\n\n## Later\n\nImprove the parser.\n");
    sandbox.file("prompts/task.md", "Add a retry to the uploader.\nCap the wait at 30 s.\nKeep the public API.\n");
    assert_snapshot!(sandbox.run(&["check", ".", "--strict"]).transcript());
}

#[test]
fn a_clean_prompt_says_so() {
    let run = Sandbox::new().run(&["check", TIGHT]);
    assert!(run.stderr.starts_with("No findings.\n<text>  5 tokens (o200k_base)  score "), "{}", run.stderr);
    assert_eq!(run.output(), "");
}

#[test]
fn a_long_line_is_cut_and_keeps_its_true_column() {
    let padding = "Keep the café open. ".repeat(500);
    let shown = Sandbox::new().pipe(format!("{padding}{WORDY} {padding}"), &["check", "--select", "filler"]).output();
    assert!(shown.contains("--> <stdin>:1:10001\n"), "{shown}");
    let lines: Vec<&str> = shown.lines().collect();
    let (source, underline) = (lines[3], lines[4]);
    assert!(source.starts_with("1 | …") && source.ends_with('…') && source.chars().count() < 130, "{source}");
    assert_eq!(source.chars().position(|c| c == 'P'), underline.find('^'));
}

#[test]
fn json_for_one_prompt_has_findings_and_a_score() {
    let result = Sandbox::new().run(&["check", "--json", &format!("Café.\n{WORDY}")]).json();
    let finding = &result["findings"][0];
    let fields = ["rule", "start", "line", "column"].map(|key| finding[key].clone());
    assert_eq!(fields, [json!("filler"), json!(7), json!(2), json!(1)]);
    assert_eq!(column(&finding["fixes"], "safety"), ["safe"]);
    assert!(result["score"]["total"].is_u64() && result.get("files").is_none(), "{result}");
    let fields = ["tokens", "encoding", "exact", "failed_gates"].map(|key| result[key].clone());
    assert_eq!(fields, [json!(9), json!("o200k_base"), json!(true), json!([])]);
}

#[test]
fn fail_on_lowers_the_bar() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&["check", WORDY]).status, 0);
    assert_eq!(sandbox.run(&["check", WORDY, "--fail-on", "advice"]).status, 1);
    assert_eq!(sandbox.run(&["check", TIGHT, "--fail-on", "advice"]).status, 0);
    let record = json!({"text": WORDY}).to_string();
    assert_eq!(sandbox.pipe(record, &["check", "--jsonl", "--fail-on", "advice"]).status, 1);
}

#[test]
fn one_bad_file_does_not_stop_the_others() {
    let sandbox = Sandbox::new();
    sandbox.file("prompts/a.md", b"\0").file("prompts/b.md", WORDY);
    let run = sandbox.run(&["check", "--json", "--fail-on", "advice", "."]);
    assert_eq!((run.status, &run.stderr), (2, &format!("error: prompts/a.md: {BINARY}\n")));
    let files = &run.json()["files"];
    assert_eq!(files[0], json!({"path": "prompts/a.md", "error": format!("prompts/a.md: {BINARY}")}));
    assert_eq!(column(&files[1]["findings"], "rule"), ["filler"]);
}

#[test]
fn strict_flags_a_pronoun_that_the_prompt_explains() {
    let sandbox = Sandbox::new();
    let is_flagged = |flags: &[&str]| {
        let report = sandbox.run(&[&["check", "--json", "Open parser.rs and format it"], flags].concat()).json();
        column(&report["findings"], "rule").contains(&"ambiguous-pronoun")
    };
    assert!(!is_flagged(&[]));
    assert!(is_flagged(&["--strict"]));
    sandbox.user_config("strict = true");
    assert!(is_flagged(&[]));
    sandbox.file("hone.toml", "strict = false");
    assert!(!is_flagged(&[]));
}
