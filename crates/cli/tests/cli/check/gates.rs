use serde_json::json;

use crate::check::FORMATS;
use crate::sandbox::{Sandbox, TIGHT, WORDY, column};

#[test]
fn a_limit_that_is_just_met_passes() {
    let sandbox = Sandbox::new();
    let score = sandbox.run(&["check", "--json", TIGHT]).json()["score"]["total"].as_u64().unwrap();
    let status = |flag, limit: u64| sandbox.run(&["check", TIGHT, flag, &limit.to_string()]).status;
    assert_eq!([status("--max-tokens", 5), status("--max-tokens", 4)], [0, 1]);
    assert_eq!([status("--min-score", score), status("--min-score", score + 1), status("--min-score", 101)], [0, 1, 2]);
}

#[test]
fn a_failed_gate_shows_in_every_format() {
    let sandbox = Sandbox::new();
    sandbox.file("hone.toml", "max-tokens = 4\nmin-score = 100").file("AGENTS.md", TIGHT);
    for format in FORMATS {
        let run = sandbox.run(&["check", ".", "--format", format]);
        let shown =
            ["has 5 tokens, over the limit of 4", "under the minimum of 100"].map(|text| run.stdout.contains(text));
        assert_eq!((run.status, shown), (1, [true; 2]), "{run:?}");
    }
    let record = sandbox.pipe(json!({"text": TIGHT}).to_string(), &["check", "--jsonl", "--max-tokens", "5"]);
    assert_eq!((record.status, column(&record.json()["failed_gates"], "gate")), (1, vec!["min-score"]));
}

#[test]
fn an_estimate_is_never_shown_as_a_count() {
    let run = Sandbox::new().run(&["check", TIGHT, "--model", "claude-sonnet-4-5", "--max-tokens", "1"]);
    assert!(run.stdout.contains("the prompt has about ") && run.stderr.contains("<text>  about "), "{run:?}");
}

#[test]
fn exit_zero_excuses_findings_but_not_failures_to_run() {
    let sandbox = Sandbox::new();
    let flags = ["check", "--exit-zero", "--fail-on", "advice", "--max-tokens", "1"];
    let status = |stdin: &str, more: &[&str]| sandbox.pipe(stdin, &[&flags, more].concat()).status;
    assert_eq!([status(WORDY, &[]), status(WORDY, &["-", "gone.md"])], [0, 2]);
    assert_eq!([status(&json!({"text": WORDY}).to_string(), &["--jsonl"]), status("{}", &["--jsonl"])], [0, 2]);
}

#[test]
fn a_run_that_was_given_nothing_says_how_to_check_the_folder() {
    let sandbox = Sandbox::new();
    let warns = |stdin, args| sandbox.pipe(stdin, args).stderr.contains("`hone check .`");
    assert_eq!([warns("", &["check"]), warns(TIGHT, &["check"]), warns("", &["check", "-"])], [true, false, false]);
}
