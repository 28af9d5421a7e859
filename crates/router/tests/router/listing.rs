//! Providers' lists of models.

use prompthone_mock_provider::{MockProvider, Response};
use serde_json::json;

use crate::harness::{ask, config, router};

#[tokio::test]
async fn a_provider_without_models_uses_the_first_local_chat_model_that_it_lists() {
    let list = Response::list(&["nomic-embed-text:latest", "big:120b-cloud", "qwen:8b", "other"]);
    let server = MockProvider::script([list, Response::chat("hi")]);
    let (router, _) = router(&config("openai", &server, &[]));
    for _ in 0..2 {
        assert_eq!(ask(&router).await.answer.unwrap().model, "p/qwen:8b");
    }
    assert_eq!(server.received().iter().filter(|request| request.target == "GET /v1/models").count(), 1);
}

#[tokio::test]
async fn an_empty_list_is_a_failure() {
    let (router, _) =
        router(&config("openai", &MockProvider::script([Response::new(200, json!({"data": null}))]), &[]));
    assert_eq!(router.check_providers().await[0].failure.as_ref().unwrap().detail, "it lists no chat model");
}

#[tokio::test]
async fn ids_are_checked_against_each_kind_of_list() {
    for (kind, list, id, target) in [
        ("openai", Response::new(200, include_str!("../replies/models.json")), "smol", "GET /v1/models"),
        ("openai", Response::list(&["qwen:latest"]), "qwen", "GET /v1/models"),
        ("openai", Response::list(&["org/m"]), "org/m:cheapest", "GET /v1/models"),
        ("anthropic", Response::list(&["m"]), "m", "GET /v1/models?limit=1000"),
        ("anthropic", Response::list(&["m-20250929", "retired-2"]), "m", "GET /v1/models?limit=1000"),
        ("gemini", Response::new(200, json!({"models": [{"name": "models/m"}]})), "m", "GET /v1/models?pageSize=1000"),
    ] {
        let server = MockProvider::script([list]);
        let checks = router(&config(kind, &server, &[(id, 1), ("retired", 2)])).0.check_providers().await;
        assert_eq!((checks.len(), &*checks[0].found[0], &*checks[0].missing[0]), (1, id, "retired"));
        assert_eq!(server.received()[0].target, target);
    }
}
