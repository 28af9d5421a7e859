//! The order of attempts, and the one repair.

use prompthone_mock_provider::{MockProvider, Response};
use prompthone_router::{FailureKind, Request};

use crate::harness::{ask, check, config, failures, router, scripted};

#[tokio::test]
async fn the_minimum_tier_is_tried_in_order_and_then_higher_ones() {
    let server = MockProvider::script([Response::new(500, ""), Response::new(500, ""), Response::chat("hi")]);
    let (router, _) = router(&config("openai", &server, &[("large", 3), ("b", 2), ("small", 1), ("a", 2)]));
    let mut request = Request::new("", "Hello");
    request.min_tier = 2;
    let outcome = router.ask(&request, check).await;
    assert_eq!(outcome.attempts.iter().map(|attempt| &attempt.model).collect::<Vec<_>>(), ["p/b", "p/a", "p/large"]);
    assert_eq!(outcome.answer.unwrap().model, "p/large");
}

#[tokio::test]
async fn a_lower_tier_is_never_asked() {
    let (router, _, server) = scripted([Response::chat("hi")]);
    let mut request = Request::new("", "Hello");
    request.min_tier = 2;
    assert!(router.ask(&request, check).await.attempts.is_empty() && server.received().is_empty());
}

#[tokio::test]
async fn a_rejected_reply_gets_one_repair_and_every_attempt_is_billed() {
    let server = MockProvider::script(["bad", "bad", "bad", "good"].map(Response::chat));
    let (router, _) = router(&config("openai", &server, &[("a", 1), ("b", 1)]));
    let outcome = ask(&router).await;
    assert_eq!((failures(&outcome), outcome.billed_tokens()), (vec![FailureKind::Rejected; 3], 400));
    assert_eq!(outcome.answer.unwrap().model, "p/b");
    assert_eq!(server.received()[1].messages(), ["Be brief.", "Hello", "bad", "Do better."]);
    assert_eq!(server.received()[2].messages(), ["Be brief.", "Hello"]);
    let first = &router.health()[0];
    assert_eq!((first.calls, first.rejected, first.billed_tokens, first.cooldown_ms), (2, 2, 200, 0));
}

#[tokio::test]
async fn a_cut_reply_is_asked_for_again_with_twice_the_room() {
    let cut = Response::new(200, include_str!("../replies/json_schema_truncated.json"));
    let (router, _, server) = scripted([cut, Response::new(200, include_str!("../replies/json_schema.json"))]);
    let outcome = ask(&router).await;
    assert_eq!(outcome.billed_tokens(), 53 + 80);
    assert!(outcome.answer.unwrap().value.contains("fix my login bug"));
    assert_eq!(server.received().iter().map(|each| &each.body["max_tokens"]).collect::<Vec<_>>(), [2048, 4096]);
}
