use serde_json::json;

use super::conversation::Conversation;
use crate::sandbox::Sandbox;

#[track_caller]
fn is_black(context: &str) -> bool {
    assert!(context.contains("[AMBIGUOUS: "), "{context}");
    context.contains("BLACK")
}

#[test]
fn a_first_fix_is_black_and_a_later_one_is_not() {
    for source in ["startup", "clear"] {
        let sandbox = Sandbox::new();
        let chat = Conversation::new(&sandbox, "a");
        assert!(is_black(&chat.start(source).submit("Fix")));
        assert!(!is_black(&chat.submit("Fix")));
    }
}

#[test]
fn any_message_ends_the_fresh_start() {
    for first in ["Explain src/main.rs", "/review", "<task-notification>done</task-notification>"] {
        let sandbox = Sandbox::new();
        let chat = Conversation::new(&sandbox, "a");
        assert_eq!(chat.start("startup").submit(first), "");
        assert!(!is_black(&chat.submit("Fix")), "{first}");
    }
}

#[test]
fn a_missing_transcript_a_resumed_session_and_another_sessions_start_are_no_evidence() {
    let sandbox = Sandbox::new();
    Conversation::new(&sandbox, "other").start("startup");
    assert!(!is_black(&Conversation::new(&sandbox, "missing").submit("Fix")));
    for source in ["resume", "compact"] {
        sandbox.file(&format!("{source}.jsonl"), "");
        assert!(!is_black(&Conversation::new(&sandbox, source).start(source).submit("Fix")));
    }
}

#[test]
fn a_transcript_is_evidence_only_if_it_is_understood_and_holds_no_earlier_turn() {
    let user = |text| json!({"type": "user", "message": {"content": text}});
    for (record, expected) in [
        (json!({"type": "file-history-snapshot"}), true),
        (user("<command-name>/clear</command-name>"), true),
        (user("Fix"), true),
        (user("Explain the cart"), false),
        (json!({"type": "summary", "summary": "Cart work"}), false),
        (json!({"type": "user", "isCompactSummary": true, "message": {"content": "Earlier"}}), false),
        (json!({"kind": "a format of the future"}), false),
    ] {
        let sandbox = Sandbox::new();
        assert_eq!(
            is_black(&Conversation::new(&sandbox, "a").record(record.clone()).submit("Fix")),
            expected,
            "{record}"
        );
    }
}

#[test]
fn a_first_message_that_has_context_is_not_black() {
    let sandbox = Sandbox::new();
    let fresh = |id| {
        let chat = Conversation::new(&sandbox, id);
        chat.start("startup");
        chat
    };
    assert!(!is_black(&fresh("selection").submit("<ide_selection>let a = 1;</ide_selection> fix this")));
    let image = json!({"type": "image", "media_type": "image/png", "file_path": "shot.png"});
    assert!(!is_black(&fresh("screenshot").event(json!({"prompt": "fix this", "attachments": [image]}), &[])));
    assert!(is_black(&fresh("bare").event(json!({"prompt": "fix this", "attachments": []}), &[])));
    assert!(!is_black(&fresh("pasted").submit("Make it look like [Image #1]")));
    assert!(!is_black(&fresh("mentioned").submit("Fix this. See @shot.png")));
    assert!(!is_black(&fresh("explained").event(json!({"prompt": "Open parser.rs and format it"}), &["--strict"])));
    assert!(is_black(&fresh("unexplained").event(json!({"prompt": "format it"}), &["--strict"])));
    assert!(!is_black(&fresh("forked").agent_says("Done.").submit("Fix")));
}
