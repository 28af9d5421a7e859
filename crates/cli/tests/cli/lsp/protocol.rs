//! The life of a session, stale work, and what a well-behaved editor does not send.

use std::io::Write;

use serde_json::{Value, json};

use super::editor::{Editor, PROMPT, PUBLISH, codes, framed};
use crate::sandbox::{Sandbox, WORDY};

#[test]
fn requests_are_refused_before_initialize_and_after_shutdown() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::spawn(&sandbox, &["lsp"]);
    assert_eq!(editor.ask("textDocument/hover", json!({}))["error"]["code"], -32002);
    editor.initialize(json!({}));
    assert_eq!(editor.ask("initialize", json!({}))["error"]["code"], -32600);
    assert_eq!(editor.ask("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(editor.ask("textDocument/hover", json!({}))["error"]["code"], -32600);
    editor.notify("exit", Value::Null);
    let run = editor.leave();
    assert_eq!((run.status, &*run.stderr), (0, ""));
}

#[test]
fn leaving_without_shutdown_exits_with_1() {
    assert_eq!(Editor::start(&Sandbox::new()).leave().status, 1);
}

#[test]
fn each_malformed_message_gets_an_error_and_the_session_goes_on() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::start(&sandbox);
    for (bytes, code) in [
        (framed("{\"id\": 1, "), -32700),
        (framed(b"\xff\xfe"), -32700),
        (framed("[".repeat(100_000)), -32700),
        (framed("[]"), -32600),
        (framed(r#"{"id": {}, "method": "shutdown"}"#), -32600),
        (framed(r#"{"id": "a", "method": "textDocument/rename"}"#), -32601),
        (framed(r#"{"id": "b", "method": "textDocument/hover", "params": 7}"#), -32602),
        (b"Content-Type: text\r\n\r\n".to_vec(), -32700),
        (b"Content-Length: -1\r\n\r\n{}".to_vec(), -32700),
        (b"Content-Length: 9999999999999999\r\n\r\n{}".to_vec(), -32700),
    ] {
        editor.write(bytes);
        assert_eq!(editor.receive(|message| message.get("error").is_some())["error"]["code"], code);
        assert_eq!(codes(&editor.open(PROMPT, WORDY)), ["filler"]);
    }
}

#[test]
fn a_malformed_notification_is_logged_without_its_text() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::start(&sandbox);
    editor.notify("textDocument/didOpen", json!({"textDocument": WORDY}));
    assert_eq!(
        editor.ask("textDocument/codeLens", json!({"textDocument": {"uri": "untitled:1"}}))["result"],
        Value::Null
    );
    let log = editor.leave().stderr;
    assert!(log.contains("a notification was dropped") && !log.contains("auth"), "{log}");
}

#[test]
fn half_an_emoji_keeps_its_width() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::start(&sandbox);
    let document =
        json!({"uri": editor.uri(PROMPT), "languageId": "", "version": 1, "text": format!("Go HALF. {WORDY}")});
    let message = json!({"method": "textDocument/didOpen", "params": {"textDocument": document}});
    editor.write(framed(message.to_string().replace("HALF", r"\ud83d\ude00\ud83d")));
    let found = editor.receive(|message| message["method"] == PUBLISH);
    assert_eq!(found["params"]["diagnostics"][0]["range"]["start"], json!({"line": 0, "character": 8}));
}

/// Messages wait while the server writes, and it cannot finish a reply that nobody reads.
#[test]
fn a_version_that_was_typed_over_and_a_cancelled_request_are_dropped() {
    let sandbox = Sandbox::new();
    let uri = Editor::start(&sandbox).uri(PROMPT);
    let message = |message: Value| framed(message.to_string());
    let mut child = sandbox.command(&["lsp"]).spawn().unwrap();
    // Longer than any pipe's buffer.
    let filling = " ".repeat(2 << 20);
    let document = json!({"uri": uri, "languageId": "", "version": 1, "text": WORDY});
    let change = |version| {
        let params = json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": WORDY}]});
        message(json!({"method": "textDocument/didChange", "params": params}))
    };
    let burst = [
        message(json!({"id": filling, "method": "initialize", "params": {}})),
        message(json!({"method": "textDocument/didOpen", "params": {"textDocument": document}})),
        change(2),
        message(json!({"id": 7, "method": "textDocument/codeLens", "params": {"textDocument": {"uri": uri}}})),
        message(json!({"method": "$/cancelRequest", "params": {"id": 7}})),
        change(3),
        message(json!({"method": "$/padding", "params": filling})),
    ];
    child.stdin.as_mut().unwrap().write_all(&burst.concat()).unwrap();
    let mut editor = Editor::attach(&sandbox, child);
    assert_eq!(editor.receive(|message| message["id"] == 7)["error"]["code"], -32800);
    assert_eq!(editor.receive(|message| message["method"] == PUBLISH)["params"]["version"], 3);
}
