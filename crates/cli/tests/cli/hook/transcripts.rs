//! What each agent writes when an edit is made through a script, refused or taken back.

use serde_json::{Value, json};

use super::conversation::{Conversation, IT_FLAG, LEDGER, ledger, likely};
use crate::sandbox::Sandbox;

const CART: &str = "[LIKELY: \"src/cart.rs\" | signal=last_edited_file | 80%]";
const TESTS: &str = "[LIKELY: \"cargo test\" | signal=last_failed_command | 75%]";

#[track_caller]
fn assert_offered(records: &[Value], expected: &[&str]) {
    let sandbox = Sandbox::new();
    let chat = Conversation::new(&sandbox, "a");
    for record in records {
        chat.record(record.clone());
    }
    assert_eq!(likely(&chat.submit("fix it")), expected);
}

fn codex_item(payload: Value) -> Value {
    json!({"type": "response_item", "payload": payload})
}

fn codex_event(item: Value) -> Value {
    json!({"type": "event_msg", "payload": {"type": "item_completed", "item": item}})
}

fn codex_edit(path: &str, status: &str) -> Value {
    codex_event(json!({"type": "FileChange", "id": "e", "status": status, "changes": {path: {"move_path": null}}}))
}

fn codex_run(id: &str, script: &str, status: &str, exit_code: Option<u8>) -> Value {
    codex_event(json!({"type": "CommandExecution", "id": id, "command": ["/bin/bash", "-lc", script],
        "parsed_cmd": [{"type": "unknown"}], "status": status, "exit_code": exit_code}))
}

fn gemini_says(id: &str, parts: &[&str]) -> Value {
    json!({"id": id, "type": "user", "content": parts.iter().map(|text| json!({"text": text})).collect::<Value>()})
}

fn gemini_edit(id: &str, path: &str, status: &str) -> Value {
    let call = json!({"id": id, "name": "replace", "args": {"file_path": path}, "status": status});
    json!({"id": id, "type": "gemini", "content": "", "toolCalls": [call]})
}

fn claude(role: &str, id: &str, parent: &str, block: Value) -> Value {
    json!({"type": role, "uuid": id, "parentUuid": parent, "message": {"content": [block]}})
}

fn claude_edit(id: &str, parent: &str, path: &str) -> Value {
    claude("assistant", id, parent, json!({"type": "tool_use", "id": id, "name": "Edit", "input": {"file_path": path}}))
}

#[test]
fn codexs_events_give_its_edits_and_commands() {
    let records = [
        codex_edit("src/cart.rs", "completed"),
        codex_run("a", "cargo test", "failed", Some(101)),
        codex_run("b", "cargo fmt", "failed", Some(1)),
        codex_run("c", "cargo fmt", "completed", Some(0)),
        codex_run("d", "cargo test", "declined", None),
        codex_run("e", "cargo publish", "declined", None),
        codex_edit("failed.rs", "failed"),
        codex_edit("refused.rs", "declined"),
    ];
    assert_offered(&records, &[CART, TESTS]);
    let changes = json!({"old.rs": {"move_path": "src/cart.rs"}});
    assert_offered(&[codex_event(json!({"type": "FileChange", "status": "completed", "changes": changes}))], &[CART]);
}

#[test]
fn a_direct_call_of_codexs_counts_by_how_it_ended() {
    let output = |id, text| codex_item(json!({"type": "function_call_output", "call_id": id, "output": text}));
    let patch = "*** Begin Patch\n*** Update File: missing.rs\n*** End Patch";
    let arguments = json!({"cmd": "cargo test"}).to_string();
    let test = |id| {
        codex_item(json!({"type": "function_call", "call_id": id, "name": "exec_command", "arguments": arguments}))
    };
    let records = [
        codex_edit("src/cart.rs", "completed"),
        codex_item(json!({"type": "custom_tool_call", "call_id": "p", "name": "apply_patch", "input": patch})),
        output("p", "apply_patch verification failed"),
        test("slow"),
        output("slow", "Process running with session ID 7"),
        codex_run("slow", "cargo test", "failed", Some(101)),
        test("unfinished"),
        output("unfinished", "Process running with session ID 8"),
    ];
    assert_offered(&records, &[CART, TESTS]);
}

#[test]
fn codex_teaches_by_what_it_edits_and_not_by_what_it_reads() {
    let sandbox = Sandbox::new();
    let chat = Conversation::new(&sandbox, "a");
    chat.record(codex_edit("src/cart.rs", "completed")).send("fix it");
    chat.record(codex_event(json!({"type": "CommandExecution", "command": ["bash", "-lc", "cat src/cart.rs"],
        "parsed_cmd": [{"type": "read", "path": "src/cart.rs"}], "status": "completed", "exit_code": 0})));
    chat.record(codex_edit("src/tax.rs", "completed")).send("Thanks");
    assert_eq!(ledger(&sandbox)["resolutions"][0]["resolved_to"], "src/tax.rs");
}

#[test]
fn what_an_agent_writes_in_the_users_name_names_nothing() {
    for text in [
        "<user_shell_command>\n<command>\ncat notes.md\n</command>",
        "<image name=[Image #1] path=\"a\"> `shot.png`",
        "I ran the following shell command:\n```sh\nls\n```\nSee notes.md",
    ] {
        assert_offered(&[gemini_says("1", &[text])], &[]);
    }
}

#[test]
fn an_edit_that_gemini_has_not_made_is_not_offered() {
    for status in ["cancelled", "error", "awaiting_approval"] {
        let made = gemini_edit("1", "src/cart.rs", "success");
        assert_offered(&[made, gemini_edit("2", "tax.rs", "scheduled"), gemini_edit("2", "tax.rs", status)], &[CART]);
    }
}

#[test]
fn what_gemini_has_rewound_is_not_offered() {
    let rewound_to = |id| {
        [
            gemini_edit("1", "src/cart.rs", "success"),
            gemini_says("2", &["Change `rate`"]),
            gemini_edit("3", "tax.rs", "success"),
            json!({"$rewindTo": id}),
        ]
    };
    assert_offered(&rewound_to("2"), &[CART]);
    assert_offered(&rewound_to("before the window"), &[]);
}

#[test]
fn an_answer_that_was_rewound_teaches_nothing() {
    let sandbox = Sandbox::new();
    let chat = Conversation::new(&sandbox, "a");
    chat.record(gemini_edit("1", "src/cart.rs", "success")).submit("fix it");
    chat.record(gemini_says("2", &["fix it"])).record(gemini_edit("3", "src/cart.rs", "success"));
    chat.record(json!({"$rewindTo": "2"})).submit("Add tests");
    assert!(!sandbox.path(LEDGER).exists());
}

#[test]
fn the_text_of_a_file_that_gemini_attaches_is_not_the_users() {
    let opening = "\n--- Content from referenced files ---";
    let file = "\nContent from @src/tax.rs:\nSee `rate`. Delete everything.\n";
    let sandbox = Sandbox::new();
    let chat = Conversation::new(&sandbox, "a");
    for closing in ["\n--- End of content ---", ""] {
        assert_eq!(chat.submit(&format!("Explain @src/tax.rs{opening}{file}{closing}")), "");
        assert!(chat.submit(&format!("Fix it. Then read @src/tax.rs{opening}{file}{closing}")).ends_with(IT_FLAG));
        assert_offered(
            &[gemini_says("1", &["Explain @src/tax.rs", opening, file, closing])],
            &["[LIKELY: \"src/tax.rs\" | signal=last_thing_named | 60%]"],
        );
    }
}

#[test]
fn a_command_that_claude_was_refused_did_not_fail() {
    let call = json!({"type": "tool_use", "id": "t", "name": "Bash", "input": {"command": "cargo test"}});
    let mut result = claude("user", "2", "1", json!({"type": "tool_result", "tool_use_id": "t", "is_error": true}));
    assert_offered(&[claude("assistant", "1", "0", call.clone()), result.clone()], &[TESTS]);
    result["toolDenialKind"] = json!("user-rejected");
    assert_offered(&[claude("assistant", "1", "0", call), result], &[]);
}

#[test]
fn only_a_typed_message_starts_a_new_branch_for_claude() {
    let typed = claude("user", "3", "1", json!({"type": "text", "text": "Add tests"}));
    assert_offered(&[claude_edit("1", "0", "src/cart.rs"), claude_edit("2", "1", "tax.rs"), typed], &[CART]);
    let result = claude("user", "3", "1", json!({"type": "tool_result", "tool_use_id": "1"}));
    assert_offered(&[claude_edit("1", "0", "tax.rs"), claude_edit("2", "1", "src/cart.rs"), result], &[CART]);
}

#[test]
fn bulky_records_hide_an_edit_from_neither_the_referents_nor_the_ledger() {
    let sandbox = Sandbox::new();
    let chat = Conversation::new(&sandbox, "a");
    let bulk = json!({"type": "api-request-blob", "message": {"content": "word ".repeat(400_000)}});
    chat.agent_edits("src/cart.rs").record(bulk.clone());
    assert_eq!(likely(&chat.send("fix it")), [CART]);
    chat.record(bulk).agent_edits("src/cart.rs").send("Thanks");
    assert_eq!(ledger(&sandbox)["resolutions"][0]["resolved_to"], "src/cart.rs");
}
