use prompthone_mock_provider::{MockProvider, Response};
use serde_json::json;

use super::{BETTER, DRAFT, config, rewrite, with_model};
use crate::sandbox::Sandbox;

#[test]
fn the_rewrite_is_the_models_and_the_intent_and_scores_stay_ours() {
    let (sandbox, server) = with_model([rewrite(BETTER)]);
    let run = sandbox.run(&["enhance", "--json", DRAFT]);
    let (result, offline) = (run.json(), sandbox.run(&["enhance", "--json", "--offline", DRAFT]).json());
    assert_eq!([&result["rewrite"], &result["source"], &result["intent"]], [BETTER, "local/m", "writing"]);
    assert_eq!((&result["scores"], &*run.stderr), (&offline["scores"], ""));
    assert_eq!(result["additions"], json!(["Use a friendly tone and short paragraphs."]));
    assert_eq!(server.received()[0].messages()[1], DRAFT);
}

#[test]
fn answers_are_sent_with_the_draft() {
    let (sandbox, server) = with_model([rewrite("Write a blog post about dogs for vets.")]);
    assert_eq!(sandbox.run(&["enhance", "--json", "--answer", "audience=vets", DRAFT]).json()["source"], "local/m");
    assert!(server.received()[0].messages()[1].ends_with("audience: vets"));
}

#[test]
fn a_reply_that_loses_a_fact_is_repaired_once() {
    let draft = "Write a blog post about dogs in at most 300 words.";
    let (sandbox, server) = with_model([rewrite(BETTER), rewrite(draft)]);
    assert_eq!(sandbox.run(&["enhance", "--json", draft]).json()["source"], "local/m");
    assert!(server.received()[1].messages()[3].contains("300"));
}

#[test]
fn bad_replies_end_in_the_offline_rewrite_and_a_warning() {
    let (sandbox, server) = with_model([rewrite("Dogs are loyal friends, and they love long walks.")]);
    let run = sandbox.run(&["enhance", "--json", DRAFT]);
    assert_eq!((run.status, run.json()), (0, sandbox.run(&["enhance", "--json", "--offline", DRAFT]).json()));
    let warning =
        "warning: no model gave a usable answer, so the rewrite is the offline one\n  local/m: the reply was rejected";
    assert!(run.stderr.starts_with(warning), "{run:?}");
    assert_eq!(server.received().len(), 2);
}

#[test]
fn a_failure_is_not_seen_when_a_later_model_answers() {
    let (sandbox, server) = (Sandbox::new(), MockProvider::script([Response::new(429, ""), rewrite(BETTER)]));
    let run = sandbox.user_config(&config(&server, &[("large", 3), ("small", 1)])).run(&["enhance", "--json", DRAFT]);
    assert_eq!((run.json()["source"].as_str(), &*run.stderr), (Some("local/large"), ""));
}

#[test]
fn what_no_model_may_take_is_not_sent() {
    let (sandbox, server) = (Sandbox::new(), MockProvider::script([rewrite(BETTER)]));
    sandbox.user_config(&config(&server, &[("small", 1)]));
    let hard = format!("Fix this:\n```\n{}```", "let total = add(total, step_size_for(index));\n".repeat(12));
    for (draft, warning) in [(hard, "no model of tier 3"), ("word ".repeat(7000), "over 32 KiB"), (" ".to_owned(), "")]
    {
        let run = sandbox.pipe(draft, &["enhance", "--json"]);
        assert!(run.json()["source"] == "offline" && run.stderr.contains(warning), "{}", run.stderr);
    }
    assert!(server.received().is_empty());
}

#[test]
fn a_silent_model_times_out() {
    let (sandbox, server) = (Sandbox::new(), MockProvider::script([Response::silence()]));
    let run = sandbox.user_config(&(config(&server, &[("m", 1)]) + "timeout_ms = 20")).run(&["enhance", DRAFT]);
    assert!(run.status == 0 && run.stderr.contains("local/m: timed out"), "{run:?}");
}

#[test]
fn a_secret_stays_here_even_through_a_repair() {
    let secret = format!("ghp_{}", "a1B2c3D4e5F6".repeat(3));
    let draft = format!("Explain why the token {secret} is refused.");
    let server = MockProvider::start(|number, request| match number {
        0 => rewrite("Explain why the token is refused."),
        _ => rewrite(request.messages()[1]),
    });
    let sandbox = Sandbox::new();
    let result = sandbox.user_config(&config(&server, &[("m", 3)])).run(&["enhance", "--json", &draft]).json();
    assert_eq!([&result["source"], &result["rewrite"]], ["local/m", &draft]);
    let sent = format!("{:?}", server.received());
    assert!(server.received().len() == 2 && !sent.contains(&secret[..12]) && !sent.contains(&secret[28..]), "{sent}");
}

#[test]
fn an_answer_that_only_its_key_marks_as_a_secret_stays_here() {
    let server = MockProvider::start(|_, request| rewrite(request.messages()[1]));
    let sandbox = Sandbox::new();
    let args = ["enhance", "--json", "--answer", "password=sunshine", "Explain why sunshine is refused."];
    let result = sandbox.user_config(&config(&server, &[("m", 3)])).run(&args).json();
    assert_eq!(server.received()[0].messages()[1], "Explain why [[SECRET_1]] is refused.\n\npassword: [[SECRET_1]]");
    assert_eq!(
        [&result["source"], &result["rewrite"]],
        ["local/m", "Explain why sunshine is refused.\n\npassword: sunshine"]
    );
}

#[test]
fn a_stream_shares_the_models_health_and_warns_once() {
    let (sandbox, server) = with_model([rewrite(BETTER), Response::new(429, "").header("retry-after", "3600")]);
    let run = sandbox.pipe(format!("{}\n", json!({"text": DRAFT})).repeat(5), &["enhance", "--jsonl"]);
    let from_model = run.json_lines().iter().filter(|line| line["source"] == "local/m").count();
    assert_eq!((run.json_lines().len(), from_model, server.received().len()), (5, 1, 2));
    assert_eq!(run.stderr.matches("cooling down").count(), 1, "{run:?}");
}
