//! Where a key must never go.

use prompthone_mock_provider::{MockProvider, Response};
use prompthone_router::{FailureKind, ModelState};
use serde_json::json;

use crate::harness::{KEY, ask, config, failures, router, scripted};

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let elsewhere = MockProvider::script([Response::chat("hi")]);
    for (kind, status) in [("openai", 302), ("gemini", 307), ("anthropic", 308)] {
        let server = MockProvider::script([Response::new(status, "").header("location", elsewhere.url())]);
        let (router, _) = router(&config(kind, &server, &[("m", 1)]));
        assert_eq!(failures(&ask(&router).await), [FailureKind::Redirected]);
    }
    assert!(elsewhere.received().is_empty());
}

#[tokio::test]
async fn a_key_that_is_echoed_is_hidden() {
    let part = &KEY[9..];
    for response in [
        Response::chat(format!("Your key is {KEY}")),
        Response::new(500, json!({"error": {"message": format!("{} {KEY}", "x".repeat(282))}})),
        Response::new(400, format!("{{\"error\": \"\\u0074{}\"}}", &KEY[1..])),
        Response::new(401, json!({"error": {"message": format!("Incorrect key: ***{part}")}})),
        Response::new(502, KEY),
        Response::list(&[KEY]),
    ] {
        let (router, ..) = scripted([response]);
        let seen =
            format!("{:?} {:?} {router:?} {:?}", ask(&router).await, router.check_providers().await, router.health());
        assert!(!seen.contains(&part[..6]), "{seen}");
    }
}

#[tokio::test]
async fn nothing_is_sent_without_the_key() {
    let server = MockProvider::script([Response::chat("hi")]);
    let (router, _) = router(&config("openai", &server, &[("m", 1)]).replace("'KEY'", "'UNSET'"));
    assert_eq!(ask(&router).await.attempts[0].failure.as_ref().unwrap().to_string(), "no key: set UNSET");
    assert_eq!(router.check_providers().await[0].failure.as_ref().unwrap().kind, FailureKind::MissingKey);
    assert_eq!((router.health()[0].state, server.received().len()), (ModelState::MissingKey, 0));
}
