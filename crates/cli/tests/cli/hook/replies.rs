use serde_json::json;

use super::conversation::{Conversation, IT_FLAG, context};
use crate::sandbox::{Run, Sandbox};

const EXPLAINED: &str = "Open parser.rs and format it";

fn flags(context: &str) -> Vec<&str> {
    context.lines().skip(1).collect()
}

#[test]
fn each_agent_gets_its_own_event_name_and_no_other_key() {
    let sandbox = Sandbox::new();
    let expected = format!(
        "[PRONOUN-RESOLVER: Tiers, by confidence in what the user means: GREEN 90%+, act silently; YELLOW 70-90%, \
         state the assumption in a line and act; RED under 70%, ask.]\n{IT_FLAG}"
    );
    for payload in [
        json!({"hook_event_name": "UserPromptSubmit", "session_id": "a", "prompt": "fix it", "permission_mode": "plan"}),
        json!({"hook_event_name": "UserPromptSubmit", "prompt": "fix it", "transcript_path": null, "turn_id": "1"}),
        json!({"hook_event_name": "BeforeAgent", "prompt": "fix it", "transcript_path": "", "timestamp": "now"}),
    ] {
        let reply = json!({"hookEventName": payload["hook_event_name"], "additionalContext": expected});
        assert_eq!(sandbox.pipe(payload.to_string(), &["hook"]).json(), json!({"hookSpecificOutput": reply}));
    }
}

#[test]
fn flags_name_each_word_once() {
    let sandbox = Sandbox::new();
    let chat = Conversation::new(&sandbox, "a");
    assert_eq!(
        flags(&chat.submit("Fix it. Test it. Do that and use the other one")),
        ["[AMBIGUOUS: pronouns=\"it,that\" | type=pronoun]", "[AMBIGUOUS: vague=\"other\" | type=vague_referent]"]
    );
    assert_eq!(
        flags(&chat.submit("Make good")),
        ["[AMBIGUOUS: implicit verb=\"make\" | type=bare_imperative | subtype=verb_adjective]"]
    );
    assert_eq!(flags(&chat.submit("ŞUNU SİL")), ["[AMBIGUOUS: pronouns=\"şunu\" | type=pronoun]"]);
    assert_eq!(chat.submit("Could you please fix this bug"), "");
}

#[test]
fn messages_from_programs_are_skipped() {
    let sandbox = Sandbox::new();
    let chat = Conversation::new(&sandbox, "a");
    for prompt in
        ["<task-notification>done</task-notification>\nfix it", "<teammate-message from=\"b\">fix it", "/loop fix it"]
    {
        assert_eq!(chat.submit(prompt), "", "{prompt}");
    }
    assert_eq!(chat.event(json!({"prompt": "fix it", "source": "loop_wakeup"}), &[]), "");
    assert_eq!(chat.event(json!({"prompt": "fix it", "agent_id": "explorer"}), &[]), "");
    assert_eq!(flags(&chat.event(json!({"prompt": "fix it", "source": "user"}), &[])), [IT_FLAG]);
}

#[test]
fn an_editors_blocks_are_not_the_users_words() {
    let sandbox = Sandbox::new();
    let chat = Conversation::new(&sandbox, "a");
    let block = "<ide_opened_file>The user opened a.rs. This may be related to something.</ide_opened_file>";
    assert_eq!(chat.submit(&format!("{block}\nAdd tests")), "");
    assert_eq!(flags(&chat.submit(&format!("{block}fix it"))), [IT_FLAG]);
}

#[test]
fn strict_comes_from_the_flag_or_the_configuration() {
    let sandbox = Sandbox::new();
    let is_flagged = |args: &[&str]| !context(&sandbox.pipe(EXPLAINED, args)).is_empty();
    assert!(!is_flagged(&["hook"]));
    assert!(is_flagged(&["hook", "--strict"]));
    sandbox.file("hone.toml", "strict = true");
    assert!(is_flagged(&["hook"]));
    assert!(!is_flagged(&["--isolated", "hook"]));
}

#[test]
fn the_project_is_the_folder_in_the_payload() {
    let sandbox = Sandbox::new();
    sandbox.file("app/hone.toml", "ignore = ['ambiguous-pronoun']");
    let in_folder = |folder| json!({"prompt": "fix it", "cwd": sandbox.path(folder)}).to_string();
    assert_eq!(context(&sandbox.pipe(in_folder("app"), &["hook"])), "");
    assert_eq!(flags(&context(&sandbox.pipe(in_folder("gone"), &["hook"]))), [IT_FLAG]);
}

#[test]
fn a_file_switches_the_hook_off_for_a_project() {
    let sandbox = Sandbox::new();
    sandbox.file("app/.claude/pronoun-resolver-disabled", "").file("app/src/a.rs", "");
    let payload = json!({"prompt": "fix it", "session_id": "a", "cwd": sandbox.path("app/src")});
    assert_eq!(context(&sandbox.pipe(payload.to_string(), &["hook"])), "");
    let after_leaving = Run::of(sandbox.command(&["hook"]).env("CLAUDE_PROJECT_DIR", sandbox.path("app")), b"fix it");
    assert_eq!(context(&after_leaving), "");
    assert!(!sandbox.path("../hone-home").exists());
    assert_eq!(flags(&context(&sandbox.pipe("fix it", &["hook"]))), [IT_FLAG]);
}
