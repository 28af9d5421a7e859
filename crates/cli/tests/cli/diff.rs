//! `hone diff`, in a real repository.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};
use crate::verify_git::{commit_all, git, search_path};

const REVIEW: &str = "Review the patch for races.\nQuote each line that you doubt.\nSuggest 3 tests.\n";

/// Since the commit, one prompt was edited, one renamed, one deleted and one added. One is as it was.
fn repository() -> Sandbox {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    sandbox.file("AGENTS.md", "Keep commits small.\nYou must sign each tag.\nNever push to main.\nUpdate the wiki.\n");
    sandbox.file("prompts/review.md", REVIEW).file("prompts/old.md", "Greet the guest.\n");
    commit_all(sandbox.file("CLAUDE.md", "Use tabs.\n"));
    git(&sandbox, &["rm", "prompts/review.md", "prompts/old.md"]);
    sandbox.file("AGENTS.md", "Keep commits tiny.\nYou may sign each tag.\nAlways push to main.\nRun the linter.\n");
    sandbox.file("prompts/audit.md", REVIEW.replace('3', "5")).file("prompts/new.md", "Name the risks. Be brief.\n");
    sandbox
}

fn diff(sandbox: &Sandbox, args: &[&str]) -> Run {
    Run::of(sandbox.command(&["diff"]).args(args).env("PATH", search_path()), b"")
}

pub(crate) fn sample_result() -> Value {
    diff(&repository(), &["HEAD", "--json"]).json()
}

#[test]
fn the_report_follows_renames_and_deletions() {
    assert_snapshot!(diff(&repository(), &["HEAD"]).stdout);
}

#[test]
fn json_lists_every_change_in_the_old_order() {
    let result = sample_result();
    let file = |file: &Value| {
        let kinds: Vec<_> = file["changes"].as_array().unwrap().iter().map(|change| &change["kind"]).collect();
        json!([file["path"], file["renamed_from"], file["deleted"], kinds])
    };
    assert_eq!(
        result["files"].as_array().unwrap().iter().map(file).collect::<Vec<_>>(),
        [
            json!(["AGENTS.md", null, false, ["reworded", "weakened", "reversed", "removed", "added"]]),
            json!(["prompts/audit.md", "prompts/review.md", false, ["changed"]]),
            json!(["prompts/new.md", null, false, ["added", "added"]]),
            json!(["prompts/old.md", null, true, ["removed"]]),
        ]
    );
    assert_eq!(result["files"][3]["tokens"]["after"], 0);
}

#[test]
fn only_a_named_kind_fails() {
    let sandbox = repository();
    let status = |args: &[&str]| diff(&sandbox, args).status;
    assert_eq!(status(&["HEAD"]), 0);
    assert_eq!(status(&["HEAD", "--fail-on", "strengthened"]), 0);
    assert_eq!(status(&["HEAD", "--fail-on", "strengthened,reversed"]), 1);
    assert_eq!(status(&["HEAD", "prompts", "--fail-on", "removed"]), 1);
    assert_eq!(status(&["HEAD", "CLAUDE.md", "--fail-on", "removed"]), 0);
}

#[test]
fn a_wrong_kind_revision_or_path_is_named() {
    let sandbox = repository();
    for (args, cause) in [
        (&["HEAD", "--fail-on", "gone"][..], "unknown kind `gone`; expected one of reversed, removed"),
        (&["nowhere"], "unknown revision `nowhere`"),
        (&["HEAD", "typo.md"], "typo.md"),
    ] {
        let run = diff(&sandbox, args);
        assert!(run.status == 2 && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn one_change_in_several_places_is_shown_once() {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    let rules = |tool: &str| format!("Build with `{tool}`.\nTest with `{tool}`.\nPublish with `{tool}`.\n");
    commit_all(sandbox.file("AGENTS.md", rules("npm")));
    let report = diff(sandbox.file("AGENTS.md", rules("pnpm")), &["HEAD"]).stdout;
    assert_eq!(report.matches("pnpm").count(), 1, "{report}");
    assert!(report.contains("3 changed") && report.contains("the same edit on lines 2, 3"), "{report}");
}

#[test]
fn a_prompt_stays_text_in_markdown() {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    commit_all(sandbox.file("AGENTS.md", "Retry 3 times.\n"));
    sandbox
        .file("AGENTS.md", "Retry 4 times.\nTell @team about a | b, [x](https://example.com) and </code><img src=x>\n");
    assert_snapshot!(diff(&sandbox, &["HEAD", "--format", "markdown"]).stdout);
}
