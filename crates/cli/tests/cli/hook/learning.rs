use serde_json::{Value, json};

use super::conversation::{ANALYTICS, Conversation, LEDGER, assert_nothing_stored_holds, ledger, likely, stored};
use crate::sandbox::Sandbox;

/// A conversation in which a file has been edited and a command has failed.
fn at_work(sandbox: &Sandbox) -> Conversation<'_> {
    let chat = Conversation::new(sandbox, "a");
    chat.agent_edits("src/cart.rs").agent_runs_failing("cargo test");
    chat
}

fn only_entry(sandbox: &Sandbox) -> Value {
    let mut ledger = ledger(sandbox);
    assert_eq!(ledger["resolutions"].as_array().unwrap().len(), 1);
    let entry = ledger["resolutions"][0].as_object_mut().unwrap();
    assert_eq!(entry.remove("prompt_hash").unwrap().as_str().unwrap().len(), 32);
    assert!(entry.remove("timestamp").unwrap().as_str().unwrap().ends_with('Z'));
    entry.clone().into()
}

#[test]
fn thirty_messages_move_the_threshold_and_the_ranking() {
    let sandbox = Sandbox::new();
    let chat = at_work(&sandbox);
    let mut contexts = Vec::new();
    // By "it" this user means the failing command, but at first the agent keeps going back to the file.
    for correction in ["No, I meant the tests", "wrong file", "hayır, testleri kastettim"].iter().cycle().take(5) {
        contexts.push(chat.send("fix it"));
        chat.agent_edits("src/cart.rs");
        assert_eq!(chat.send(correction), "");
        chat.agent_runs_failing("cargo test");
    }
    for _ in 0..20 {
        contexts.push(chat.send("fix it"));
        chat.agent_edits("tests/cart.rs").agent_runs_failing("cargo test").agent_edits("src/cart.rs");
    }
    assert_eq!(sandbox.read(ANALYTICS).lines().count(), 30);

    let top = |index: usize| likely(&contexts[index])[0];
    assert_eq!(top(0), "[LIKELY: \"src/cart.rs\" | signal=last_edited_file | 80%]");
    assert_eq!(top(1), "[LIKELY: \"cargo test\" | signal=last_failed_command | 75%]");
    assert_eq!(top(24), "[LIKELY: \"cargo test\" | signal=last_failed_command | 99%]");
    // Five of the first ten resolutions were wrong, and none of the next ten.
    for (index, bands) in [(9, "70-90%"), (10, "75-95%"), (19, "75-95%"), (20, "70-90%")] {
        assert!(contexts[index].contains(&format!("YELLOW {bands}")), "{index}: {}", contexts[index]);
    }
    let ledger = ledger(&sandbox);
    assert_eq!(ledger["resolution_count"], 24);
    assert_eq!(ledger["context_reliability"]["last_edited_file"], 0.354);
    assert_eq!(ledger["resolutions"][23]["tier_used"], "green");
}

#[test]
fn an_entry_says_what_was_acted_on_and_how_sure_the_top_signal_was() {
    let sandbox = Sandbox::new();
    let chat = at_work(&sandbox);
    chat.send("fix it");
    assert!(!sandbox.path(LEDGER).exists());
    chat.agent_runs_failing("cargo test").send("Thanks");
    let expected = json!({"pronoun": "it", "resolved_to": "last_failed_command", "signal": "last_failed_command",
        "tier_used": "yellow", "confidence": 0.8, "was_corrected": false});
    assert_eq!(only_entry(&sandbox), expected);
    assert_eq!(
        ledger(&sandbox)["context_reliability"],
        json!({"last_edited_file": 0.68, "last_failed_command": 0.788})
    );
}

#[test]
fn what_the_user_has_just_rejected_is_not_offered_again() {
    for correction in ["no, not that", "hayır, onu değil"] {
        let sandbox = Sandbox::new();
        let chat = at_work(&sandbox);
        chat.send("fix it");
        let context = chat.agent_edits("src/cart.rs").send(&format!("{correction}. Fix it"));
        assert_eq!(likely(&context), ["[LIKELY: \"cargo test\" | signal=last_failed_command | 75%]"]);
        let entry = only_entry(&sandbox);
        assert_eq!((&entry["resolved_to"], &entry["was_corrected"]), (&json!("src/cart.rs"), &json!(true)));
    }
}

#[test]
fn an_edit_elsewhere_counts_against_every_referent() {
    let sandbox = Sandbox::new();
    let chat = at_work(&sandbox);
    chat.send("fix it");
    chat.agent_edits("README.md").send("Thanks");
    assert_eq!(only_entry(&sandbox)["resolved_to"], "README.md");
    assert_eq!(
        ledger(&sandbox)["context_reliability"],
        json!({"last_edited_file": 0.68, "last_failed_command": 0.638})
    );
}

#[test]
fn a_question_back_is_no_resolution() {
    let sandbox = Sandbox::new();
    let chat = at_work(&sandbox);
    chat.send("fix it");
    chat.agent_says("Which do you mean?\n1. `src/cart.rs`\n2. The tests").send("I meant the tests");
    assert!(!sandbox.path(LEDGER).exists());
}

#[test]
fn late_writes_and_messages_from_programs_do_not_confuse_the_outcome() {
    let sandbox = Sandbox::new();
    let chat = at_work(&sandbox);
    chat.submit("fix it");
    // The end of the turn before, the message itself, the answer, and the next message ahead of the hook.
    let user = |text| json!({"type": "user", "message": {"content": text}});
    chat.agent_edits("src/cart.rs").record(user("fix it")).agent_runs_failing("cargo test");
    chat.send("<task-notification>done</task-notification>");
    chat.record(user("wrong command")).submit("wrong command");
    let entry = only_entry(&sandbox);
    assert_eq!((&entry["signal"], &entry["was_corrected"]), (&json!("last_failed_command"), &json!(true)));
}

#[test]
fn a_hook_that_is_installed_twice_does_not_settle_a_message_against_itself() {
    let sandbox = Sandbox::new();
    let chat = at_work(&sandbox);
    chat.submit("No, I meant fix it");
    chat.send("No, I meant fix it");
    chat.agent_edits("src/cart.rs").send("Thanks");
    assert_eq!(only_entry(&sandbox)["was_corrected"], false);
}

#[test]
fn the_agents_own_log_is_completed_and_not_doubled() {
    let sandbox = Sandbox::new();
    let chat = at_work(&sandbox);
    chat.send("fix it");
    sandbox.run(&["ledger", "log", "--resolved-to", "src/cart.rs", "--confidence", "0.97"]).output();
    assert_eq!(only_entry(&sandbox)["was_corrected"], false);
    chat.agent_edits("src/cart.rs").send("wrong file");
    let expected = json!({"pronoun": "it", "resolved_to": "src/cart.rs", "signal": "last_edited_file",
        "tier_used": "green", "confidence": 0.97, "was_corrected": true});
    assert_eq!(only_entry(&sandbox), expected);
}

#[test]
fn a_correction_by_hand_reaches_the_message_that_is_still_waiting() {
    let sandbox = Sandbox::new();
    let chat = at_work(&sandbox);
    chat.send("fix it");
    chat.agent_edits("src/cart.rs");
    sandbox.run(&["ledger", "correct"]).output();
    chat.send("Try the tests");
    assert_eq!(only_entry(&sandbox)["was_corrected"], true);
    assert_eq!(ledger(&sandbox)["context_reliability"], json!({"last_edited_file": 0.68}));
}

#[test]
fn no_words_are_stored_and_each_user_has_other_hashes() {
    let hash = || {
        let sandbox = Sandbox::new();
        let chat = Conversation::new(&sandbox, "zebra");
        chat.send("Look at `zebra_count`");
        chat.agent_runs_failing("feed zebra").send("Fix it. The zebra is waiting");
        assert_nothing_stored_holds(&sandbox, "zebra");
        chat.agent_runs_failing("feed zebra").send("no, I meant the zebra");
        assert_nothing_stored_holds(&sandbox, "zebra");
        #[cfg(unix)]
        for path in stored(&sandbox) {
            assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077, 0, "{path:?}");
        }
        ledger(&sandbox)["resolutions"][0]["prompt_hash"].as_str().unwrap().to_owned()
    };
    assert_ne!(hash(), hash());
}
