//! `hone mcp` on the wire: what a well-behaved client cannot send. The official client is in `tests/mcp-client`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command};

use prompthone_mock_provider::{MockProvider, Response};
use serde_json::{Value, json};

use crate::models::{BETTER, DRAFT, patient_config, rewrite, with_model};
use crate::sandbox::{Run, Sandbox, TIGHT, WORDY};

/// A request of the stateless revision.
fn request(id: u32, method: &str, mut params: Value) -> String {
    params["_meta"] = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    });
    format!("{}\n", json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}))
}

fn call(id: u32, tool: &str, text: &str) -> String {
    request(id, "tools/call", json!({"name": tool, "arguments": {"text": text}}))
}

struct Session {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Session {
    fn start(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        Self { replies: BufReader::new(child.stdout.take().unwrap()), child }
    }

    fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    fn ask(&mut self, line: &str) -> Value {
        self.send(line);
        let mut reply = String::new();
        self.replies.read_line(&mut reply).unwrap();
        serde_json::from_str(&reply).unwrap()
    }

    fn tools(&mut self) -> Vec<Value> {
        self.ask(&request(0, "tools/list", json!({})))["result"]["tools"].as_array().unwrap().clone()
    }

    fn open_world_tools(&mut self) -> Vec<Value> {
        let tools = self.tools().into_iter();
        tools.filter(|tool| tool["annotations"]["openWorldHint"] == true).map(|tool| tool["name"].clone()).collect()
    }

    /// Closes standard input, expects no further reply, and gives standard error.
    fn end(self) -> String {
        let run = Run::finish(self.child);
        assert_eq!((run.status, self.replies.lines().count()), (0, 0), "{run:?}");
        run.stderr
    }
}

pub(crate) fn tools() -> Vec<Value> {
    let sandbox = Sandbox::new();
    let mut session = Session::start(&mut sandbox.command(&["mcp"]));
    let tools = session.tools();
    session.end();
    tools
}

#[test]
fn a_call_needs_no_handshake_and_malformed_lines_cost_nothing() {
    let sandbox = Sandbox::new();
    let mut session = Session::start(&mut sandbox.command(&["mcp"]));
    for id in [1, 2] {
        session.send(b"not JSON\n\n\xff\xfe\n{\"jsonrpc\": \"2.0\", \"id\": 7,\n");
        assert_eq!(session.ask("{\"jsonrpc\": \"2.0\"}\n")["error"]["code"], -32600);
        let reply = session.ask(&call(id, "refine", WORDY));
        assert_eq!((&reply["id"], &reply["result"]["resultType"]), (&json!(id), &json!("complete")));
        assert_eq!(reply["result"]["structuredContent"]["refined"], TIGHT);
    }
    assert_eq!(session.ask(&request(3, "no/such", json!({})))["error"]["code"], -32601);
    assert_eq!(session.end(), "");
}

#[test]
fn a_line_over_the_limit_is_refused_and_the_next_is_answered() {
    let sandbox = Sandbox::new();
    let mut session = Session::start(&mut sandbox.command(&["mcp"]));
    let refusal = session.ask(&call(1, "count", &"a".repeat(16 << 20)));
    assert_eq!((&refusal["id"], &refusal["error"]["code"]), (&json!(1), &json!(-32600)));
    let id_last = format!("{{\"method\": \"tools/call\", \"params\": [\"{}\"], \"id\": 9}}\n", "a".repeat(17 << 20));
    let refusal = session.ask(&id_last);
    assert_eq!((&refusal["id"], &refusal["error"]["code"]), (&json!(9), &json!(-32600)));
    assert_eq!(session.ask(&call(2, "count", TIGHT))["result"]["structuredContent"]["tokens"], 5);
    session.end();
}

#[test]
fn a_request_that_cannot_be_decoded_is_refused_by_its_id() {
    let sandbox = Sandbox::new();
    let mut session = Session::start(&mut sandbox.command(&["mcp"]));
    let deep = format!("{}{}", "[".repeat(200), "]".repeat(200));
    let texts: [&[u8]; 5] = [br#""Fix it \ud83d""#, br#""\ude42 it""#, b"\"\xf0\x9f\"", b"1e999", deep.as_bytes()];
    for (id, text) in (1..).step_by(2).zip(texts) {
        let line = call(id, "count", "TEXT");
        let (before, after) = line.split_once("\"TEXT\"").unwrap();
        session.send([before.as_bytes(), text, after.as_bytes()].concat());
        let refusal = session.ask("");
        assert_eq!((&refusal["id"], &refusal["error"]["code"]), (&json!(id), &json!(-32600)));
        assert!(refusal["error"]["message"].as_str().unwrap().contains("half an emoji"), "{refusal}");
        assert_eq!(session.ask(&call(id + 1, "count", TIGHT))["result"]["structuredContent"]["tokens"], 5);
    }
    for misshapen in [json!({"id": "a", "method": "ping"}), json!({"jsonrpc": "2.0", "id": "a", "method": 7})] {
        let refusal = session.ask(&format!("{misshapen}\n"));
        assert_eq!((&refusal["id"], &refusal["error"]["code"]), (&json!("a"), &json!(-32600)));
    }
    session.send("{\"jsonrpc\": \"2.0\", \"method\": \"notifications/progress\", \"params\": [\"\\ud83d\"]}\n");
    assert_eq!(session.end(), "");
}

#[test]
fn the_last_request_needs_no_line_break() {
    let reply = Sandbox::new().pipe(call(1, "count", TIGHT).trim_end(), &["mcp"]).json();
    assert_eq!(reply["result"]["structuredContent"]["tokens"], 5);
}

#[test]
fn a_result_lists_a_thousand_findings_and_counts_the_rest() {
    let arguments = json!({"text": "Please fix the login page. ".repeat(1200), "select": ["filler"]});
    let line = request(1, "tools/call", json!({"name": "check", "arguments": arguments}));
    let sandbox = Sandbox::new();
    let mut session = Session::start(&mut sandbox.command(&["mcp"]));
    let result = &session.ask(&line)["result"]["structuredContent"];
    assert_eq!((result["findings"].as_array().unwrap().len(), &result["omitted"]), (1000, &json!(200)));
    session.end();
}

#[test]
fn more_calls_than_run_at_once_are_all_answered() {
    let sandbox = Sandbox::new();
    let mut session = Session::start(&mut sandbox.command(&["mcp"]));
    session.send((1..=50).map(|id| call(id, "count", &"a".repeat(id as usize))).collect::<String>());
    for reply in (1..=50).map(|_| session.ask("")) {
        assert_eq!(reply["result"]["structuredContent"]["characters"], reply["id"]);
    }
    session.end();
}

#[test]
fn a_client_that_leaves_ends_it_quietly() {
    let sandbox = Sandbox::new();
    for input in [String::new(), request(1, "server/discover", json!({})), call(1, "count", TIGHT)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::of(sandbox.command(&["mcp"]).stdout(writer), input.as_bytes());
        assert_eq!((run.status, &*run.stderr), (0, ""), "{input}");
    }
}

#[test]
fn a_bad_configuration_is_reported_before_any_protocol() {
    let sandbox = Sandbox::new();
    let run = sandbox.file("hone.toml", "selekt = []").pipe(call(1, "count", TIGHT), &["mcp"]);
    assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains("selekt"), "{run:?}");
}

#[test]
fn a_provider_is_called_only_once_it_is_switched_on() {
    let (sandbox, server) = (Sandbox::new(), MockProvider::script([rewrite(BETTER)]));
    sandbox.user_config(&format!("[providers.groq]\nenabled = false\nbase_url = '{}'", server.url()));
    for (args, source, open_world, calls) in [
        (&["mcp"][..], "offline", &[][..], 0),
        (&["mcp", "--provider", "groq/m"], "groq/m", &["compile", "enhance"], 1),
    ] {
        let mut session = Session::start(sandbox.command(args).env("GROQ_API_KEY", "test-key-0123456789"));
        assert_eq!(session.open_world_tools(), open_world);
        assert_eq!(session.ask(&call(1, "enhance", DRAFT))["result"]["structuredContent"]["source"], source);
        assert_eq!((session.end().as_str(), server.received().len()), ("", calls));
    }
}

#[test]
fn a_failing_model_is_logged_without_the_prompt_and_the_rules_answer() {
    let (sandbox, _server) = with_model([Response::new(400, DRAFT)]);
    let mut session = Session::start(&mut sandbox.command(&["mcp"]));
    assert_eq!(session.ask(&call(1, "enhance", DRAFT))["result"]["structuredContent"]["source"], "offline");
    let log = session.end();
    assert!(log.contains("model gave no answer") && !log.contains("dogs"), "{log}");
}

#[test]
fn a_cancelled_call_drops_its_model_and_gets_no_reply() {
    let (sandbox, server) = (Sandbox::new(), MockProvider::script([Response::silence()]));
    sandbox.user_config(&patient_config(&server));
    let mut session = Session::start(&mut sandbox.command(&["mcp"]));
    session.send(call(1, "enhance", DRAFT));
    server.wait_for_requests(1);
    assert_eq!(session.ask(&call(2, "count", TIGHT))["id"], 2);

    session.send(r#"{"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}}"#);
    session.send("\n");
    server.wait_for_hang_ups(1);
    assert_eq!(session.ask(&call(3, "count", TIGHT))["id"], 3);
    session.end();
}
