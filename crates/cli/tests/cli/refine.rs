use insta::assert_snapshot;
use serde_json::json;

use crate::sandbox::{Run, Sandbox, TIGHT, WORDY, column};

#[test]
fn the_main_job() {
    let run = Sandbox::new().run(&["refine", "Please can you kindly help me to basically fix the auth issue."]);
    assert_eq!(run.stdout, "Fix the auth issue.\n");
    assert_snapshot!(run.transcript());
}

#[test]
fn the_summary_shows_growth() {
    let run = Sandbox::new().run(&["refine", "Write a TypeScript function that parses ISO dates."]);
    assert_snapshot!(run.transcript());
}

#[test]
fn the_summary_shows_suggestions_with_their_hints() {
    let run = Sandbox::new().run(&["refine", "Improve the parser in src/parse.rs. It is slow. Keep the public API."]);
    assert_snapshot!(run.transcript());
}

#[test]
fn quiet_prints_only_the_prompt() {
    let run = Sandbox::new().run(&["refine", "-q", WORDY]);
    assert_eq!((run.stdout, run.stderr), (format!("{TIGHT}\n"), String::new()));
}

#[test]
fn bytes_outside_the_edits_come_back_exactly() {
    let around = |prompt: &str| format!("\u{feff}{prompt}\r\n\r\n```\r\n\x1b[31m please \t\r\n```");
    assert_eq!(Sandbox::new().pipe(around(WORDY), &["refine", "--select", "filler"]).output(), around(TIGHT));
}

#[test]
fn json_edits_reproduce_the_result_and_counts_agree_with_count() {
    let sandbox = Sandbox::new();
    let prompt = "Please fix the café's login. Kindly add a test.";
    let result = sandbox.run(&["refine", "--json", "--encoding", "cl100k_base", prompt]).json();

    let mut edited = prompt.to_owned();
    for edit in result["edits"].as_array().unwrap().iter().rev() {
        let [start, end] = ["start", "end"].map(|key| edit[key].as_u64().unwrap() as usize);
        edited.replace_range(start..end, edit["replacement"].as_str().unwrap());
    }
    assert_eq!(edited, "Fix the café's login. Add a test.");
    assert_eq!(result["refined"], edited);

    let count = |text| sandbox.run(&["count", "--json", "--encoding", "cl100k_base", text]).json()["tokens"].take();
    let tokens = json!({"before": count(prompt), "after": count(&edited), "encoding": "cl100k_base", "exact": true});
    assert_eq!(result["tokens"], tokens);
    assert_eq!(result["score"]["after"]["dimensions"].as_array().unwrap().len(), 7);
}

#[test]
fn an_estimate_is_labelled_in_the_summary() {
    let summary = Sandbox::new().run(&["refine", "--model", "claude-sonnet-4-5", WORDY]).stderr;
    let line = summary.lines().find(|line| line.starts_with("Tokens")).unwrap();
    assert!(line.starts_with("Tokens  about ") && line.contains("estimate"), "{line}");
}

#[test]
fn diff_prints_a_patch_for_changed_files_only() {
    let sandbox = Sandbox::new();
    sandbox.file("a.md", format!("# Task\n\n{WORDY}\n")).file("b.md", TIGHT);
    let patch = sandbox.run(&["refine", "--diff", "a.md", "b.md"]).output();
    assert_eq!(patch, format!("--- a.md\n+++ a.md\n@@ -1,3 +1,3 @@\n # Task\n \n-{WORDY}\n+{TIGHT}\n"));
    assert!(sandbox.read("a.md").contains(WORDY));
}

#[test]
fn a_patch_joins_near_changes_and_counts_lines_past_removed_ones() {
    let sandbox = Sandbox::new();
    let rule = "Log one line per request.";
    let list = "- a\n- b\n- c\n- d\n- e\n- f\n- g\n";
    sandbox.file("a.md", format!("{rule}\n\n{rule}\n\n- Please add x.\n- Please add y.\n{list}- Please add z."));
    let first =
        format!("@@ -1,9 +1,7 @@\n {rule}\n-\n-{rule}\n \n-- Please add x.\n-- Please add y.\n+- Add x.\n+- Add y.\n");
    let note = "\\ No newline at end of file\n";
    let last = format!("@@ -11,4 +9,4 @@\n - e\n - f\n - g\n-- Please add z.\n{note}+- Add z.\n{note}");
    let patch = sandbox.run(&["refine", "--diff", "a.md"]).output();
    assert_eq!(patch, format!("--- a.md\n+++ a.md\n{first} - a\n - b\n - c\n{last}"));
}

#[test]
fn several_prompts_are_never_run_together_on_standard_output() {
    let sandbox = Sandbox::new();
    sandbox.file("a.md", WORDY).file("b.md", TIGHT);
    sandbox.run(&["refine", "a.md", "b.md"]).assert_refused("several prompts need --diff, --write or --json");
    assert_eq!(column(&sandbox.run(&["refine", "--json", "a.md", "b.md"]).json()["files"], "refined"), [TIGHT, TIGHT]);
}

#[test]
fn an_instruction_file_gets_no_format_line() {
    let sandbox = Sandbox::new();
    let prompt = "Write a SQL query that finds duplicate emails.\n";
    sandbox.file("request.md", prompt).file("AGENTS.md", prompt).file(".claude/agents/sql.md", prompt);
    assert!(sandbox.run(&["refine", "request.md"]).output().contains("SQL code block"));
    assert_eq!(sandbox.run(&["refine", "AGENTS.md"]).output(), prompt);
    assert_eq!(sandbox.run(&["refine", ".claude/agents/sql.md"]).output(), prompt);
}

#[test]
fn a_long_list_of_changes_is_cut() {
    let prompt: String = (0..30).map(|number| format!("- Please add test number {number}.\n")).collect();
    let summary = Sandbox::new().pipe(prompt, &["refine", "--select", "filler"]).stderr;
    assert!(summary.contains("30 changes\n") && summary.contains("  and 18 more; `--diff` shows all\n"), "{summary}");
}

#[test]
fn a_prompt_cannot_send_escape_codes_through_any_report() {
    let sandbox = Sandbox::new();
    let block = "Please keep \x1b]0;title\x07 and \u{9b}2J in the log of each run of the job.";
    sandbox.file("prompt.md", format!("{block}\n\n{block}\n"));
    for args in [&["check"][..], &["refine", "--diff"], &["refine", "--diff", "-i"]] {
        let run = Run::of(sandbox.command(args).arg("prompt.md").env("CLICOLOR_FORCE", "1"), b"y\ny\ny\n");
        let shown = run.transcript();
        assert!(shown.contains("␛]0;title␇") && shown.contains("\x1b[0m"), "{shown}");
        assert!(!shown.contains("\x1b]") && !shown.contains(['\x07', '\u{9b}']), "{shown:?}");
    }
}
