//! Nothing that the hook prints or stores shows a secret.

use serde_json::json;

use super::conversation::{Conversation, FAULTS, assert_nothing_stored_holds, context, ledger, likely};
use crate::sandbox::Sandbox;

const BODY: &str = "q7Rw2Lm9Xc4Vb8Nz1Kd6Hs3Jf5Gt0PyAe2Ui";

fn key() -> String {
    format!("ghp_{BODY}")
}

#[test]
fn a_failed_command_is_offered_without_its_key() {
    let sandbox = Sandbox::new();
    let context = Conversation::new(&sandbox, "a").agent_runs_failing(&format!("deploy {}", key())).send("fix it");
    let stars = "*".repeat(BODY.len());
    assert_eq!(likely(&context), [format!("[LIKELY: \"deploy ghp_{stars}\" | signal=last_failed_command | 75%]")]);
}

#[test]
fn a_key_is_hidden_before_the_referent_is_cut_short() {
    let sandbox = Sandbox::new();
    let command = format!("{}{}", "deploy ".repeat(12), key());
    let context = Conversation::new(&sandbox, "a").agent_runs_failing(&command).send("fix it");
    assert!(context.contains("deploy ghp_************…\""), "{context}");
}

#[test]
fn a_code_span_that_only_its_sentence_shows_to_be_a_secret_is_no_referent() {
    let sandbox = Sandbox::new();
    let context = Conversation::new(&sandbox, "a").agent_says("In `db.rs`, password: `Tr0ub4dor9x`").send("fix it");
    assert_eq!(likely(&context), ["[LIKELY: \"db.rs\" | signal=last_thing_named | 60%]"]);
}

#[test]
fn the_ledger_takes_no_path_that_holds_a_key() {
    let sandbox = Sandbox::new();
    let path = format!("keys/{}", key());
    let chat = Conversation::new(&sandbox, "a");
    assert!(!chat.agent_edits(&path).send("fix it").contains(BODY));
    chat.agent_edits(&path).send("Thanks");
    sandbox.run(&["ledger", "log", "--confidence=1", "--resolved-to", &path]).output();
    let entries = &ledger(&sandbox)["resolutions"];
    assert_eq!([&entries[0]["resolved_to"], &entries[1]["resolved_to"]], ["last_edited_file", "unknown"]);
    assert_nothing_stored_holds(&sandbox, BODY);
}

#[test]
fn faults_and_the_installed_command_are_shown_without_a_key() {
    let sandbox = Sandbox::new();
    context(&sandbox.pipe("fix it", &["hook", &key()]));
    assert!(sandbox.read(FAULTS).contains("ghp_****"));
    assert_nothing_stored_holds(&sandbox, BODY);

    let handler = json!({"command": format!("~/hone hook | report {}", key())});
    sandbox.file(".claude/settings.json", json!({"hooks": {"UserPromptSubmit": [{"hooks": [handler]}]}}).to_string());
    for args in [&["doctor"][..], &["hook", "uninstall", "--scope=project"]] {
        let shown = sandbox.run(args).transcript();
        assert!(shown.contains("report ghp_****") && !shown.contains(BODY), "{shown}");
    }
}
