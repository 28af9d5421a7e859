use insta::assert_snapshot;

use crate::sandbox::{Sandbox, TIGHT, WORDY, column};

const TWO_FAULTS: &str = "# Rules\n\nPlease run `cargo test` first.\n\n## Later\n\nPlease improve the parser.\n";

#[test]
fn fix_rewrites_the_files_and_reports_what_is_left() {
    let sandbox = Sandbox::new();
    sandbox.file("AGENTS.md", TWO_FAULTS).file("app/AGENTS.md", TIGHT);
    assert_snapshot!(sandbox.run(&["check", "--fix", "--strict", "."]).transcript());
    assert_eq!(sandbox.read("AGENTS.md"), "# Rules\n\nRun `cargo test` first.\n\n## Later\n\nImprove the parser.\n");
}

#[test]
fn the_status_and_the_json_describe_the_fixed_file() {
    let sandbox = Sandbox::new();
    let fix = || sandbox.run(&["check", "--fix", "--json", "--fail-on", "advice", "--max-tokens", "5", "AGENTS.md"]);
    sandbox.file("AGENTS.md", WORDY);
    let run = fix();
    assert_eq!((run.status, &run.json()["fixed"], &run.json()["tokens"]), (0, &true.into(), &5.into()));
    assert_eq!(fix().json().get("fixed"), None);
}

#[test]
fn unsafe_fixes_wait_for_their_flag() {
    let sandbox = Sandbox::new();
    let prompt = "Add a retry to the uploader. Cap the wait at 30 s. Keep the public API.";
    let run = sandbox.file("task.md", prompt).run(&["check", "--fix", "task.md"]);
    assert!(run.stderr.contains("`hone check --fix --unsafe-fixes` fixes 1."), "{run:?}");
    assert_eq!(sandbox.read("task.md"), prompt);
    sandbox.run(&["check", "--fix", "--unsafe-fixes", "task.md"]).output();
    assert!(sandbox.read("task.md").contains("GOAL"));
}

#[test]
fn fix_needs_a_file() {
    Sandbox::new()
        .run(&["check", "--fix", WORDY])
        .assert_refused("--fix needs a file; `hone refine` prints the fixed text");
}

#[test]
fn a_file_that_cannot_be_written_does_not_stop_the_others() {
    let sandbox = Sandbox::new();
    sandbox.file("AGENTS.md", WORDY).file("CLAUDE.md", WORDY);
    let mut permissions = sandbox.path("AGENTS.md").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("AGENTS.md"), permissions).unwrap();
    let run = sandbox.run(&["check", "--fix", "--strict", "--json", "."]);
    assert_eq!((run.status, &*run.stderr), (2, "error: AGENTS.md: not written: the file is read-only\n"));
    assert_eq!(column(&run.json()["files"], "path"), ["AGENTS.md", "CLAUDE.md"]);
    assert_eq!([sandbox.read("AGENTS.md"), sandbox.read("CLAUDE.md")], [WORDY, TIGHT]);
}

#[test]
fn diff_prints_the_patch_of_refine_and_writes_nothing() {
    let sandbox = Sandbox::new();
    let original = format!("\u{feff}{}", TWO_FAULTS.replace('\n', "\r\n"));
    sandbox.file("AGENTS.md", &original);
    let patch = sandbox.run(&["refine", "--diff", "."]).output();
    assert!(patch.contains("\n+Run `cargo test` first.\r\n"), "{patch}");
    assert_eq!(sandbox.run(&["check", "--fix", "--diff", "--strict", "."]).output(), patch);
    assert_eq!(sandbox.read("AGENTS.md"), original);
}

#[test]
fn diff_says_why_it_fails() {
    let run = Sandbox::new().run(&["check", "--diff", "-q", "--max-tokens", "2", WORDY]);
    let reason = "<text>:1:1: error[max-tokens] the prompt has 6 tokens, over the limit of 2\n";
    assert_eq!((run.status, &*run.stderr), (1, reason));
}
