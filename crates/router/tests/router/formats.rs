//! What each wire format sends, and how its replies are read.

use prompthone_mock_provider::{MockProvider, Received, Response};
use prompthone_router::{Request, Router};
use serde_json::{Value, json};

use crate::harness::{KEY, check, router};

fn preset(choice: &str, server: &MockProvider) -> Router {
    let name = choice.split('/').next().unwrap();
    router(&format!("only = ['{choice}']\n[providers.{name}]\nbase_url = '{}/'", server.url())).0
}

async fn answer(router: &Router) -> Option<(String, u64)> {
    let mut request = Request::new("Be brief.", "Hello");
    (request.schema, request.max_output_tokens) = (Some(json!({"type": "object"})), 100);
    let outcome = router.ask(&request, check).await;
    Some((outcome.answer.clone()?.value, outcome.billed_tokens()))
}

async fn exchange(choice: &str, reply: Value) -> (Received, (String, u64)) {
    let server = MockProvider::script([Response::new(200, reply)]);
    let answer = answer(&preset(choice, &server)).await.unwrap();
    (server.received().remove(0), answer)
}

#[tokio::test]
async fn openai() {
    let usage =
        json!({"prompt_tokens": 10, "completion_tokens": 25, "completion_tokens_details": {"reasoning_tokens": 20}});
    let message = json!({"content": "<think>Hmm</think>\nHi", "reasoning": "Hmm"});
    let (sent, answer) = exchange("openai", json!({"choices": [{"message": message}], "usage": usage})).await;
    assert_eq!(answer, ("Hi".to_owned(), 35));
    assert_eq!(
        (&*sent.target, &sent.headers["authorization"]),
        ("POST /v1/chat/completions", &format!("Bearer {KEY}"))
    );
    let format =
        json!({"type": "json_schema", "json_schema": {"name": "reply", "strict": true, "schema": {"type": "object"}}});
    let expected = json!({
        "model": "gpt-6-luna",
        "messages": [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hello"}],
        "max_completion_tokens": 100,
        "reasoning_effort": "none",
        "response_format": format,
    });
    assert_eq!(sent.body, expected);
}

#[tokio::test]
async fn each_compatible_preset_has_its_own_cap_effort_and_key() {
    for (choice, cap, effort, has_key) in [
        ("groq", "max_completion_tokens", json!("low"), true),
        ("groq/qwen/qwen3.8-27b", "max_completion_tokens", json!("none"), true),
        ("huggingface", "max_tokens", Value::Null, true),
        ("ollama/m", "max_tokens", json!("none"), false),
        ("llamacpp/m", "max_tokens", json!("none"), false),
    ] {
        let (sent, _) = exchange(choice, json!({"choices": [{"message": {"content": "Hi"}}]})).await;
        let caps: Vec<_> = sent.body.as_object().unwrap().keys().filter(|key| key.starts_with("max_")).collect();
        assert_eq!(caps, [cap], "{choice}");
        assert_eq!((&sent.body["reasoning_effort"], sent.headers.contains_key("authorization")), (&effort, has_key));
    }
}

#[tokio::test]
async fn a_model_that_cannot_stop_reasoning_gets_room_for_it() {
    for (choice, room) in [("ollama/qwen3:8b", 100), ("ollama/gpt-oss:20b", 1124)] {
        let (sent, _) = exchange(choice, json!({"choices": [{"message": {"content": "Hi"}}]})).await;
        assert_eq!(sent.body["max_tokens"], room, "{choice}");
    }
}

#[tokio::test]
async fn gemini() {
    let parts = json!([{"text": "Hmm", "thought": true}, {"text": "H"}, {}, {"text": "i"}]);
    let usage = json!({"promptTokenCount": 10, "cachedContentTokenCount": 4, "candidatesTokenCount": 5, "thoughtsTokenCount": 20});
    let reply = json!({"candidates": [{"content": {"parts": parts}, "finishReason": "STOP"}], "usageMetadata": usage});
    let (sent, answer) = exchange("gemini", reply).await;
    assert_eq!(answer, ("Hi".to_owned(), 35));
    assert_eq!(sent.target, "POST /v1/models/gemini-3.5-flash-lite:generateContent");
    assert_eq!(sent.headers["x-goog-api-key"], KEY);
    let expected = json!({
        "systemInstruction": {"parts": [{"text": "Be brief."}]},
        "contents": [{"role": "user", "parts": [{"text": "Hello"}]}],
        "generationConfig": {
            "maxOutputTokens": 1124,
            "responseMimeType": "application/json",
            "responseJsonSchema": {"type": "object"},
            "thinkingConfig": {"thinkingLevel": "low"},
        },
    });
    assert_eq!(sent.body, expected);
}

#[tokio::test]
async fn anthropic() {
    let content = json!([{"type": "thinking", "thinking": "Hmm"}, {"type": "text", "text": "Hi"}]);
    let usage =
        json!({"input_tokens": 1, "cache_creation_input_tokens": 2, "cache_read_input_tokens": 4, "output_tokens": 8});
    let reply = json!({"content": content, "stop_reason": "end_turn", "usage": usage});
    let (sent, answer) = exchange("anthropic/claude-sonnet-5-6", reply).await;
    assert_eq!(answer, ("Hi".to_owned(), 15));
    assert_eq!([&sent.target, &sent.headers["x-api-key"]], ["POST /v1/messages", KEY]);
    assert_eq!(sent.headers["anthropic-version"], "2023-06-01");
    let expected = json!({
        "model": "claude-sonnet-5-6",
        "max_tokens": 1124,
        "system": "Be brief.",
        "messages": [{"role": "user", "content": "Hello"}],
        "output_config": {"format": {"type": "json_schema", "schema": {"type": "object"}}, "effort": "low"},
    });
    assert_eq!(sent.body, expected);
}

#[tokio::test]
async fn an_option_that_a_model_refuses_is_left_out_from_then_on() {
    let server = MockProvider::start(|_, request| {
        let refusals = [
            ("max_tokens", "Use 'max_completion_tokens' instead."),
            ("reasoning_effort", "`reasoning_effort` is not supported"),
            ("response_format", "This model does not support `json_schema`"),
        ];
        let refusal = refusals.into_iter().find(|(option, _)| request.body.get(option).is_some());
        refusal.map_or(Response::chat("Hi"), |(_, message)| Response::new(400, json!({"error": {"message": message}})))
    });
    let router = preset("ollama/m", &server);
    assert_eq!((answer(&router).await.unwrap().1, server.received().len()), (100, 4));
    assert_eq!((answer(&router).await.unwrap().1, server.received().len()), (100, 5));
}

#[tokio::test]
async fn a_refusal_that_names_every_option_does_not_loop() {
    let server = MockProvider::script([Response::new(400, json!({"error": "max_completion_tokens effort schema"}))]);
    assert_eq!((answer(&preset("ollama/m", &server)).await, server.received().len()), (None, 4));
}
