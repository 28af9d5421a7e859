use std::sync::{Arc, Barrier};

use prompthone_mock_provider::{MockProvider, Response};
use serde_json::{Value, json};

use super::client::{Connection, Reply};
use super::openapi::Document;
use super::server::{Server, wait_until};
use crate::models::{BETTER, DRAFT, patient_config, rewrite};
use crate::sandbox::{Sandbox, column};

const OTHER_DRAFT: &str = "write a blog post about dogs.";

fn serve(responses: impl IntoIterator<Item = Response>, args: &[&str]) -> (Server, MockProvider) {
    let model = MockProvider::script(responses);
    (serve_patiently(&model, args), model)
}

/// A model that holds its first reply until the test waits at the gate too.
fn serve_gated(args: &[&str]) -> (Server, MockProvider, Arc<Barrier>) {
    let gate = Arc::new(Barrier::new(2));
    let held = Arc::clone(&gate);
    let model = MockProvider::start(move |number, _| {
        if number == 0 {
            held.wait();
        }
        rewrite(BETTER)
    });
    (serve_patiently(&model, args), model, gate)
}

fn serve_patiently(model: &MockProvider, args: &[&str]) -> Server {
    let sandbox = Sandbox::new();
    sandbox.user_config(&patient_config(model));
    Server::start_in(sandbox, args, &[])
}

fn submit(server: &Server, record: &Value) -> Connection {
    server.submit("POST", "/v1/classify", &[], record.to_string())
}

fn classify(server: &Server, text: &str) -> Reply {
    submit(server, &json!({"text": text})).reply()
}

fn wait_for_waiters(server: &Server, count: u64) {
    wait_until(|| server.metric("hone_requests_waiting_for_model") == Some(count));
}

#[track_caller]
fn assert_from(reply: &Reply, source: &str, cache: &str) {
    assert_eq!((reply.json(200)["source"].as_str(), reply.header("hone-cache")), (Some(source), Some(cache)));
}

#[test]
fn the_reply_is_what_the_command_line_prints() {
    let (server, _model) = serve([rewrite(BETTER)], &[]);
    let reply = classify(&server, DRAFT);
    assert_eq!(reply.json(200)["rewrite"], BETTER);
    assert_eq!(reply.json(200), server.sandbox.run(&["enhance", "--json", DRAFT]).json());
    Document::of(&server).assert_describes("/v1/classify", &reply, 200);
}

#[test]
fn an_offline_request_leaves_the_model_alone() {
    let (server, _model) = serve([rewrite(BETTER)], &[]);
    let reply = server.post("/v1/classify", &json!({"text": DRAFT, "offline": true}));
    assert_eq!((reply.json(200)["source"].as_str(), reply.header("hone-cache")), (Some("offline"), None));
    assert_eq!(classify(&server, DRAFT).json(200)["rewrite"], BETTER);
}

#[test]
fn compile_weighs_a_model_candidate_and_caches_only_then() {
    let (server, _model) = serve([Response::new(500, "{}"), Response::chat("List 3 risks.")], &[]);
    let record = json!({"text": "Could you please list 3 risks?"});
    let [fallback, answered, repeat] = [(); 3].map(|()| server.post("/v1/compile", &record));
    let has_model = |reply: &Reply| column(&reply.json(200)["candidates"], "name").contains(&"model");
    assert_eq!([&fallback, &answered].map(has_model), [false, true]);
    assert_eq!([&answered, &repeat].map(|reply| reply.header("hone-cache")), [Some("miss"), Some("hit")]);
    assert_eq!(repeat.json(200), server.sandbox.pipe(record.to_string(), &["compile", "--jsonl"]).json());
    Document::of(&server).assert_describes("/v1/compile", &answered, 200);
}

#[test]
fn fifty_identical_requests_make_one_call() {
    let (server, model, gate) = serve_gated(&[]);
    let clients: Vec<_> = (0..50).map(|id| submit(&server, &json!({"id": id, "text": DRAFT}))).collect();
    wait_for_waiters(&server, 50);
    gate.wait();
    for (id, mut client) in clients.into_iter().enumerate() {
        let reply = client.reply().json(200);
        assert_eq!((&reply["id"], &reply["rewrite"]), (&json!(id), &json!(BETTER)));
    }
    assert_eq!((model.received().len(), server.metric("hone_model_calls_shared_total")), (1, Some(49)));
}

#[test]
fn a_repeat_comes_from_the_cache_but_other_answers_do_not() {
    let (server, model) = serve([rewrite(BETTER)], &[]);
    let (first, repeat) = (classify(&server, DRAFT), classify(&server, DRAFT));
    assert_from(&first, "local/m", "miss");
    assert_from(&repeat, "local/m", "hit");
    assert_eq!((first.body, model.received().len()), (repeat.body, 1));

    let answered = submit(&server, &json!({"text": DRAFT, "answers": {"tone": "friendly"}})).reply();
    assert_eq!(answered.header("hone-cache"), Some("miss"));
}

#[test]
fn a_cached_answer_expires() {
    let (server, model) = serve([rewrite(BETTER)], &["--cache-seconds", "1"]);
    assert_from(&classify(&server, DRAFT), "local/m", "miss");
    wait_until(|| classify(&server, DRAFT).header("hone-cache") == Some("miss"));
    assert_eq!(model.received().len(), 2);
}

#[test]
fn an_offline_fallback_is_not_cached() {
    let (server, _model) = serve([Response::new(500, "{}"), rewrite(BETTER)], &[]);
    assert_from(&classify(&server, DRAFT), "offline", "miss");
    assert_from(&classify(&server, DRAFT), "local/m", "miss");
}

#[test]
fn a_call_outlives_the_request_that_began_it() {
    let (server, model, gate) = serve_gated(&[]);
    let first = submit(&server, &json!({"text": DRAFT}));
    model.wait_for_requests(1);
    let mut second = submit(&server, &json!({"text": DRAFT}));
    wait_for_waiters(&server, 2);
    drop(first);
    wait_for_waiters(&server, 1);
    gate.wait();
    assert_from(&second.reply(), "local/m", "shared");
    assert_eq!(model.received().len(), 1);
}

#[test]
fn a_call_that_nobody_waits_for_is_cancelled() {
    let model = MockProvider::script([Response::silence(), rewrite(BETTER)]);
    let server = serve_patiently(&model, &["--max-model-calls", "1"]);
    let clients = [(); 2].map(|()| submit(&server, &json!({"text": DRAFT})));
    wait_for_waiters(&server, 2);
    model.wait_for_requests(1);
    drop(clients);
    model.wait_for_hang_ups(1);
    assert_eq!(server.metric("hone_model_calls_cancelled_total"), Some(1));
    assert_from(&classify(&server, DRAFT), "local/m", "miss");
}

#[test]
fn a_call_over_the_cap_gets_429() {
    let (server, model, gate) = serve_gated(&["--max-model-calls", "1"]);
    let mut first = submit(&server, &json!({"text": DRAFT}));
    model.wait_for_requests(1);
    let refused = classify(&server, OTHER_DRAFT);
    assert_eq!((&*refused.error(429), refused.header("retry-after")), ("too many model calls at once", Some("1")));
    assert_eq!(server.post("/v1/refine", &json!({"text": DRAFT})).status, 200);

    gate.wait();
    assert_from(&first.reply(), "local/m", "miss");
    assert_from(&classify(&server, OTHER_DRAFT), "local/m", "miss");
}

#[test]
fn a_call_over_the_rate_gets_429_while_the_cache_still_serves() {
    let (server, model) = serve([rewrite(BETTER)], &["--model-calls-per-minute", "1"]);
    assert_from(&classify(&server, DRAFT), "local/m", "miss");
    let refused = classify(&server, OTHER_DRAFT);
    assert_eq!(refused.error(429), "too many model calls in a minute");
    assert!((1..=60).contains(&refused.header("retry-after").unwrap().parse::<u8>().unwrap()));
    assert_from(&classify(&server, DRAFT), "local/m", "hit");
    assert_eq!(model.received().len(), 1);
}

#[test]
fn with_the_provider_down_a_request_over_the_rate_is_answered_offline() {
    let (server, model) = serve([Response::new(500, "{}")], &["--model-calls-per-minute", "1"]);
    for id in 0..3 {
        let reply = submit(&server, &json!({"id": id, "text": DRAFT})).reply();
        assert_from(&reply, "offline", "miss");
        assert_eq!(reply.json(200)["id"], id);
    }
    let compiled = server.post("/v1/compile", &json!({"text": "Please list 3 risks."})).json(200);
    assert_eq!((&compiled["prompt"], model.received().len()), (&json!("List 3 risks."), 1));
}

#[test]
fn a_model_that_cools_down_uses_up_no_calls_and_the_cache_still_serves() {
    let (server, _model) = serve([rewrite(BETTER), Response::new(429, "").header("retry-after", "3600")], &[]);
    assert_from(&classify(&server, DRAFT), "local/m", "miss");
    for _ in 0..70 {
        assert_from(&classify(&server, OTHER_DRAFT), "offline", "miss");
    }
    assert_from(&classify(&server, DRAFT), "local/m", "hit");
    assert_eq!(server.metric("hone_model_calls_total"), Some(2));
}

#[test]
fn a_failure_shows_in_the_list_of_models_and_in_the_log_without_the_prompt() {
    let quoting = Response::new(500, json!({"error": {"message": format!("cannot handle: {DRAFT}")}}));
    let (server, _model) = serve([quoting], &["--log", "debug"]);
    assert_from(&classify(&server, DRAFT), "offline", "miss");

    let reply = server.get("/v1/models", &[]);
    Document::of(&server).assert_describes("/v1/models", &reply, 200);
    let model = &reply.json(200)["models"][0];
    assert_eq!((&model["id"], &model["last_failure"]), (&json!("m"), &json!("server_error")));
    let log = server.log();
    assert!(log.contains("local/m") && !log.contains("dogs") && !reply.body.contains("dogs"), "{log}");
}

#[test]
fn offline_calls_no_model() {
    let (server, model) = serve([rewrite(BETTER)], &["--offline"]);
    assert_eq!(classify(&server, DRAFT).json(200)["source"], "offline");
    assert_eq!((server.get("/v1/models", &[]).json(200), model.received().len()), (json!({"models": []}), 0));
}
