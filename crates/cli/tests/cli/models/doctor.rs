use prompthone_mock_provider::{MockProvider, Response};
use serde_json::{Value, json};

use super::{config, with_model};
use crate::sandbox::{Run, Sandbox, column};

fn providers(sandbox: &Sandbox, flags: &[&str]) -> (i32, Value) {
    let run = sandbox.run(&[&["doctor", "--json"], flags].concat());
    let report = run.json();
    let section = report["sections"].as_array().unwrap().iter().find(|section| section["title"] == "Providers");
    (run.status, section.unwrap()["checks"].clone())
}

#[test]
fn ids_are_checked_against_the_providers_list() {
    let (sandbox, server) = (Sandbox::new(), MockProvider::script([Response::list(&["small", "new"])]));
    let (status, checks) = providers(sandbox.user_config(&config(&server, &[("small", 1), ("retired", 3)])), &[]);
    assert_eq!(column(&checks, "detail"), ["lists small", "does not list retired; it has small, new"]);
    assert_eq!((status, column(&checks, "health")), (1, vec!["ok", "problem"]));
}

#[test]
fn a_refused_key_is_a_problem_unless_offline() {
    let (sandbox, server) = with_model([Response::new(401, "")]);
    let expected = json!([{"subject": "local", "health": "problem", "detail": "the key was refused: HTTP 401"}]);
    assert_eq!(providers(&sandbox, &[]), (1, expected));
    assert_eq!((providers(&sandbox, &["--offline"]).0, server.received().len()), (0, 1));
}

#[test]
fn a_tier_that_no_model_takes_is_a_warning() {
    let (sandbox, server) = (Sandbox::new(), MockProvider::script([Response::list(&["small"])]));
    let (status, checks) = providers(sandbox.user_config(&config(&server, &[("small", 1)])), &[]);
    assert_eq!((status, column(&checks, "health")), (0, vec!["ok", "warning"]));
}

#[test]
fn a_key_is_tried_in_a_call_since_a_list_may_be_public() {
    let no_credit = Response::new(402, json!({"error": "Add credit."}));
    for (reply, status, detail) in [
        (Response::chat("OK"), 0, "takes the key"),
        (Response::new(401, ""), 1, "the key was refused: HTTP 401"),
        (no_credit, 1, "out of credit: Add credit."),
    ] {
        let (sandbox, server) = (Sandbox::new(), MockProvider::script([Response::list(&["org/m"]), reply]));
        sandbox.user_config(&format!("[providers.huggingface]\nbase_url = '{}'", server.url()));
        let mut command = sandbox.command(&["doctor", "--provider", "huggingface/org/m"]);
        let run = Run::of(command.env("HF_TOKEN", "test-key-0123456789"), b"");
        assert!(run.status == status && run.stdout.contains(detail), "{run:?}");
        let targets: Vec<_> = server.received().into_iter().map(|request| request.target).collect();
        assert_eq!(targets, ["GET /v1/models", "POST /v1/chat/completions"]);
    }
}
