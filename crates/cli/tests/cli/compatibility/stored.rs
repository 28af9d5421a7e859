//! Files that the first release wrote or read. A change that needs a fixture edited would break someone's files.

use prompthone_mock_provider::MockProvider;
use serde_json::{Value, json};

use super::{place, with_the_hooks_files};
use crate::hook::{LEDGER, context};
use crate::models::{BETTER, DRAFT, rewrite};
use crate::sandbox::{Run, Sandbox, WORDY, column};

fn submit(sandbox: &Sandbox, session: &str, prompt: &str) -> String {
    context(&sandbox.pipe(json!({"session_id": session, "prompt": prompt}).to_string(), &["hook"]))
}

#[test]
fn conversations_go_on_where_they_were() {
    let sandbox = with_the_hooks_files();
    assert!(submit(&sandbox, "fresh", "fix it").contains("BLACK"));
    assert!(!submit(&sandbox, "underway", "fix it").contains("BLACK"));

    let entries = || serde_json::from_str::<Value>(&sandbox.read(LEDGER)).unwrap()["resolutions"].clone();
    let mut expected = entries();
    submit(&sandbox, "waiting", "No, I meant the login page.");
    expected.as_array_mut().unwrap().push(json!({"timestamp": "2026-12-02T11:00:00Z", "pronoun": "it",
        "prompt_hash": "42180b8394739d6fd871cc2d183f0fc6", "resolved_to": "unknown", "tier_used": "yellow",
        "confidence": 0.8, "was_corrected": true}));
    assert_eq!(entries(), expected);

    // The same salt still gives the same hash of the same message.
    submit(&sandbox, "underway", "No, I meant the login page.");
    assert_eq!(entries()[5]["prompt_hash"], expected[4]["prompt_hash"]);
}

#[test]
fn faults_are_still_listed() {
    assert!(with_the_hooks_files().run(&["doctor"]).stdout.contains("the payload has no `prompt` text"));
}

#[test]
fn a_projects_file_still_has_its_effect() {
    let sandbox = Sandbox::new();
    place(&sandbox, "hone.toml", ".");
    sandbox.file("prompts/a.md", WORDY).file("prompts/old.md", WORDY).file("notes/b.md", WORDY);
    let run = sandbox.run(&["check", "--json", ".", "prompts/old.md"]);
    let files = &run.json()["files"];
    assert_eq!((run.status, column(files, "path")), (1, vec!["notes/b.md", "prompts/a.md"]));
    assert_eq!((&files[0]["findings"], column(&files[1]["findings"], "severity")), (&json!([]), vec!["warning"]));
    assert_eq!(column(&files[0]["failed_gates"], "gate"), ["max-tokens", "min-score"]);
    assert_eq!(sandbox.run(&["check", "--max-tokens=99", "--min-score=0", WORDY]).status, 1);
}

#[test]
fn the_users_file_still_has_its_effect() {
    let (sandbox, server) = (Sandbox::new(), MockProvider::script([rewrite(BETTER)]));
    place(&sandbox, "config.toml", ".");
    sandbox.user_config(&sandbox.read("config.toml").replace("SERVER", server.url()));
    assert_eq!(sandbox.run(&["count", "--json", WORDY]).json()["encoding"], "cl100k_base");
    let run = Run::of(sandbox.command(&["enhance", "--json", DRAFT]).env("LOCAL_KEY", "made-up"), b"");
    assert_eq!(run.json()["source"], "local/m");
    let request = &server.received()[0];
    assert_eq!(request.headers["authorization"], "Bearer made-up");
    assert!(request.body["reasoning_effort"] == "low" && request.body["max_completion_tokens"].is_u64());
}

#[test]
fn the_fixtures_use_every_key() {
    let sandbox = Sandbox::new();
    ["hone.toml", "config.toml"].iter().for_each(|name| place(&sandbox, name, "old"));
    let fixtures = sandbox.read("old/hone.toml") + &sandbox.read("old/config.toml");
    for table in ["", "[providers.a]", "[[models]]", "[prices.a]"] {
        let error = sandbox.user_config(&format!("{table}\nunknown = 1")).run(&["count", WORDY]).stderr;
        for key in error.split_once("expected one of").unwrap().1.split('`').skip(1).step_by(2) {
            let spellings = [format!("\n{key} = "), format!("[{key}]"), format!("[{key}.")];
            assert!(spellings.iter().any(|spelling| fixtures.contains(spelling)), "add `{key}` to a fixture");
        }
    }
}
