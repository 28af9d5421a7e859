//! Each failure that providers are known to give: how it is read, and the cooldown that it earns.

use prompthone_mock_provider::{MockProvider, Response};
use prompthone_router::FailureKind::{self, *};
use serde_json::{Value, json};

use crate::harness::{ask, config, failures, router};

const HOUR: u64 = 3_600_000;

async fn expect(kind: &str, cases: impl IntoIterator<Item = (Response, FailureKind, u64)>) {
    for (response, failure, cooldown_ms) in cases {
        let case: String = format!("{response:?}").chars().take(300).collect();
        let (router, _) = router(&config(kind, &MockProvider::script([response]), &[("m", 1)]));
        let outcome = ask(&router).await;
        assert!(outcome.answer.is_none(), "{case}");
        assert_eq!((failures(&outcome)[0], router.health()[0].cooldown_ms), (failure, cooldown_ms), "{case}");
    }
}

fn error(status: u16, error: Value) -> Response {
    Response::new(status, json!({"error": error}))
}

#[tokio::test]
async fn openai_compatible_errors() {
    let cases = [
        (error(401, json!({"message": "Incorrect API key", "code": "invalid_api_key"})), BadKey, HOUR),
        (error(403, json!({"message": "This model is gated", "code": null})), Forbidden, HOUR),
        (error(429, json!({"type": "insufficient_quota"})), NoCredit, HOUR),
        (error(402, json!("You have exceeded your monthly included credits")), NoCredit, HOUR),
        (error(400, json!({"code": "blocked_api_access"})), NoCredit, HOUR),
        (error(400, json!({"code": "organization_restricted"})), AccountRefused, HOUR),
        (error(404, json!({"code": "model_not_found"})), UnknownModel, HOUR),
        (error(404, json!("model 'm' not found")), UnknownModel, HOUR),
        (error(400, json!({"code": "model_decommissioned"})), UnknownModel, HOUR),
        (error(400, json!({"code": "model_not_supported"})), UnknownModel, HOUR),
        (error(413, json!({"code": "rate_limit_exceeded"})).header("retry-after", "9"), BadRequest, 0),
        (error(400, json!({"code": "json_validate_failed"})), CutOff, 0),
        (error(200, json!({"code": 502, "message": "upstream failed"})), ServerError, 0),
        (Response::new(429, json!([{"error": {"details": [{"retryDelay": "3s"}]}}])), RateLimited, 3000),
        (Response::new(502, "<html>Bad gateway</html>"), ServerError, 0),
    ];
    expect("openai", cases).await;
}

#[tokio::test]
async fn recorded_llama_cpp_failures() {
    let cases = [
        (Response::new(500, include_str!("../replies/bad_json.json")), ServerError, 0),
        (Response::new(503, include_str!("../replies/loading_chat.json")), ServerError, 0),
        (Response::new(400, include_str!("../replies/overflow.json")), BadRequest, 0),
        (Response::new(200, include_str!("../replies/chat.json")), CutOff, 0),
        (Response::new(200, include_str!("../replies/json_schema_truncated.json")), CutOff, 0),
    ];
    expect("openai", cases).await;
}

#[tokio::test]
async fn stated_waits_are_honoured() {
    let limited = || error(429, json!({"code": "rate_limit_exceeded"}));
    let waits = [
        ("7", 7000),
        ("1.5", 1500),
        ("Fri, 25 Dec 2026 09:02:00 GMT", 120_000),
        ("Thu, 24 Dec 2026 09:00:00 GMT", 0),
        ("1e18", 24 * HOUR),
        ("-1", 30_000),
        ("NaN", 30_000),
    ];
    expect("openai", waits.map(|(wait, ms)| (limited().header("retry-after", wait), RateLimited, ms))).await;
    let both = limited().header("retry-after", "1").header("retry-after-ms", "250");
    expect("openai", [(both, RateLimited, 250), (limited(), RateLimited, 30_000)]).await;
}

#[tokio::test]
async fn successes_that_hold_no_answer() {
    let choice = |choice: Value| Response::new(200, json!({"choices": [choice]}));
    let cases = [
        (choice(json!({"message": {"content": null, "reasoning": "Hmm"}, "finish_reason": "stop"})), CutOff, 0),
        (choice(json!({"message": {"content": "Par"}, "finish_reason": "content_filter"})), Declined, 0),
        (choice(json!({"message": {"content": null}, "finish_reason": "tool_calls"})), Declined, 0),
        (choice(json!({"message": {"refusal": "No."}, "finish_reason": "stop"})), Declined, 0),
        (Response::chat("<think>and so on"), CutOff, 0),
        (Response::new(200, "{\"choices\": ["), Malformed, 0),
        (Response::new(200, "[".repeat(100_000)), Malformed, 0),
        (Response::chat("a".repeat(5 << 20)), Malformed, 0),
        (Response::new(200, "").header("content-length", "many"), Unreachable, 0),
    ];
    expect("openai", cases).await;
}

#[tokio::test]
async fn gemini_failures() {
    let exhausted =
        |details: Value| error(429, json!({"code": 429, "status": "RESOURCE_EXHAUSTED", "details": details}));
    let daily = json!({"violations": [{"quotaId": "GenerateRequestsPerDayPerProjectPerModel"}]});
    let finished = |reason: &str| Response::new(200, json!({"candidates": [{"finishReason": reason}]}));
    let cases = [
        (error(400, json!({"details": [{"reason": "API_KEY_INVALID"}]})), BadKey, HOUR),
        (error(400, json!({"message": "API key not valid. Please pass a valid API key."})), BadKey, HOUR),
        (error(400, json!({"status": "FAILED_PRECONDITION"})), AccountRefused, HOUR),
        (error(400, json!({"status": "INVALID_ARGUMENT"})), BadRequest, 0),
        (exhausted(json!([{"retryDelay": "34.25s"}])), RateLimited, 34_250),
        (exhausted(json!([daily, {"retryDelay": "34s"}])), RateLimited, 23 * HOUR),
        (finished("MAX_TOKENS"), CutOff, 0),
        (finished("SAFETY"), Declined, 0),
        (finished("RECITATION"), Declined, 0),
        (Response::new(200, json!({"promptFeedback": {"blockReason": "SAFETY"}})), Declined, 0),
        (Response::chat("another format"), Malformed, 0),
    ];
    expect("gemini", cases).await;
}

#[tokio::test]
async fn anthropic_failures() {
    let typed = |status, kind: &str, message: &str| error(status, json!({"type": kind, "message": message}));
    let stopped = |reason: &str| Response::new(200, json!({"content": [], "stop_reason": reason}));
    let cases = [
        (typed(529, "overloaded_error", "Overloaded"), ServerError, 0),
        (typed(429, "rate_limit_error", "Slow down").header("retry-after", "12"), RateLimited, 12_000),
        (typed(429, "rate_limit_error", "You have reached your spend limit"), NoCredit, HOUR),
        (typed(400, "invalid_request_error", "You have reached your specified API usage limits."), NoCredit, HOUR),
        (typed(400, "invalid_request_error", "This organization has been disabled."), AccountRefused, HOUR),
        (typed(400, "invalid_request_error", "prompt is too long"), BadRequest, 0),
        (typed(404, "not_found_error", "model: m"), UnknownModel, HOUR),
        (stopped("max_tokens"), CutOff, 0),
        (stopped("refusal"), Declined, 0),
    ];
    expect("anthropic", cases).await;
}

#[tokio::test]
async fn a_400_for_the_whole_account_spares_its_other_models() {
    let server = MockProvider::script([error(400, json!({"status": "FAILED_PRECONDITION"}))]);
    let (router, _) = router(&config("gemini", &server, &[("a", 1), ("b", 2)]));
    assert_eq!((failures(&ask(&router).await), server.received().len()), (vec![AccountRefused, CoolingDown], 1));
}

#[tokio::test]
async fn a_reply_that_misses_the_schema_is_repaired() {
    let stopped = |reason: &str, text: &str| {
        Response::new(200, json!({"content": [{"type": "text", "text": text}], "stop_reason": reason}))
    };
    let server = MockProvider::script([stopped("schema_enforcement_failed", "bad"), stopped("end_turn", "good")]);
    let outcome = ask(&router(&config("anthropic", &server, &[("m", 1)])).0).await;
    assert_eq!((failures(&outcome), &*outcome.answer.unwrap().value), (vec![Rejected], "good"));
}
