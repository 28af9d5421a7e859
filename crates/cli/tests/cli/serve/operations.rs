use serde_json::{Value, json};

use super::server::Server;
use crate::sandbox::{Sandbox, TIGHT, WORDY, column};

const PROMPT: &str = "Could you please handle the çökme 🙂 and fix it? List at least 3 risks. Thanks!";
const REWRITE: &str = "Handle the çökme 🙂 and fix it. List 3 risks.";
const STAGED: &str = "# Context\nA shop.\n\n# Stage 1\nBuild the cart.\n\n# Stage 2\nBuild the till.";

fn merged(mut record: Value, options: &Value) -> Value {
    record.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
    record
}

#[test]
fn replies_are_what_the_command_line_prints() {
    let server = Server::start(&[]);
    let plain = json!({"id": [7, "x"], "text": PROMPT});
    let pair = json!({"text": PROMPT, "candidate": REWRITE});
    let staged = json!({"text": STAGED});
    for (command, record, options) in [
        ("enhance", &plain, json!({})),
        ("enhance --answer tone=dry --language en", &plain, json!({"answers": {"tone": "dry"}, "language": "en"})),
        ("refine", &plain, json!({})),
        ("refine --unsafe-fixes --model gpt-4", &plain, json!({"unsafe_fixes": true, "model": "gpt-4"})),
        ("refine --ignore filler", &plain, json!({"ignore": ["filler"], "select": null})),
        ("check", &plain, json!({})),
        ("check --select vague-verb", &plain, json!({"select": ["vague-verb"]})),
        ("check --strict", &plain, json!({"strict": true})),
        ("check --language tr", &plain, json!({"language": "tr"})),
        ("count --encoding cl100k_base", &plain, json!({"encoding": "cl100k_base"})),
        ("count --model gpt-4o", &plain, json!({"model": "gpt-4o"})),
        ("verify", &pair, json!({})),
        ("grade", &json!({"text": "Use no emoji. Be kind.", "answer": "çökme 🙂"}), json!({})),
        ("compile --reuse 9 --optimizer-tokens 5", &pair, json!({"reuse": 9, "optimizer_tokens": 5})),
        ("compile --use original --expected-output 80", &plain, json!({"use": "original", "expected_output": 80})),
        ("compile --destination workflow", &plain, json!({"destination": "workflow"})),
        ("compile --answer-language tr", &plain, json!({"answer_language": "tr"})),
        ("compile --stage 2", &staged, json!({"stage": 2})),
    ] {
        let args: Vec<&str> = command.split(' ').chain(["--jsonl"]).collect();
        let printed = server.sandbox.pipe(record.to_string(), &args).stdout;
        let reply =
            server.post(&format!("/v1/{}", args[0].replace("enhance", "classify")), &merged(record.clone(), &options));
        assert_eq!((reply.status, &*reply.body), (200, printed.trim_end()), "{command}");
    }
}

#[test]
fn a_request_can_name_a_model_that_the_configuration_prices() {
    let sandbox = crate::sandbox::Sandbox::new();
    sandbox.user_config("prices.mine = { input = 3, output = 9 }");
    let reply = Server::start_in(sandbox, &[], &[]).post("/v1/count", &json!({"text": "Hello", "model": "mine"}));
    assert_eq!(reply.json(200)["cost"]["without_caching"], 0.003);
}

#[test]
fn a_long_prompt_is_answered_like_a_short_one() {
    let server = Server::start(&[]);
    let record = json!({"text": format!("{PROMPT}\n\n").repeat(200)});
    let printed = server.sandbox.pipe(record["text"].as_str().unwrap(), &["check", "--json"]).json();
    assert_eq!(server.post("/v1/check", &record).json(200), printed);
}

#[test]
fn the_configuration_is_read_once_and_a_request_overrides_it() {
    let sandbox = Sandbox::new();
    sandbox.file("hone.toml", "ignore = ['filler']");
    let server = Server::start_in(sandbox, &[], &[]);
    server.sandbox.file("hone.toml", "broken");
    let refined = |body| server.post("/v1/refine", &body).json(200)["refined"].clone();
    assert_eq!(refined(json!({"text": WORDY})), WORDY);
    assert_eq!(refined(json!({"text": WORDY, "select": ["filler"]})), TIGHT);
}

#[test]
fn a_request_never_reaches_the_files_around_the_server() {
    let server = Server::start(&[]);
    let code: String = (0..80).map(|n| format!("let value_{n} = compute({n});\n")).collect();
    server.sandbox.file("src/private.rs", &code).file("prompt.md", WORDY);
    let record = json!({"text": format!("Review this code and `src/absent.rs`:\n\n```rust\n{code}```\n")});

    assert!(server.sandbox.pipe(record["text"].as_str().unwrap(), &["check", "--json"]).stdout.contains("private.rs"));
    let reply = server.post("/v1/check", &record);
    assert!(!reply.body.contains("private.rs"));
    assert!(!column(&reply.json(200)["findings"], "rule").contains(&"missing-path"));
    assert_eq!(server.post("/v1/refine", &json!({"text": "prompt.md"})).json(200)["refined"], "prompt.md");
}
