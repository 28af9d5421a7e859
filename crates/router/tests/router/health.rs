//! Cooldowns, the sliding window and the probe.

use std::sync::Arc;

use prompthone_mock_provider::{MockProvider, Response};
use prompthone_router::FailureKind::{BadKey, CoolingDown, ServerError};
use prompthone_router::ModelState;
use serde_json::json;

use crate::harness::{ask, config, failures, off_thread, router, scripted};

fn responses(pattern: &str) -> impl Iterator<Item = Response> {
    pattern.chars().map(|mark| if mark == 'x' { Response::new(500, "") } else { Response::chat("hi") })
}

#[tokio::test]
async fn repeated_server_errors_earn_a_cooldown_that_a_failed_probe_doubles() {
    let (router, clock, server) = scripted(responses("xxxx.x"));
    for expected in [ServerError, ServerError, ServerError, CoolingDown] {
        assert_eq!(failures(&ask(&router).await), [expected]);
    }
    assert_eq!((server.received().len(), router.health()[0].cooldown_ms), (3, 30_000));
    clock.advance(30);
    assert_eq!(router.health()[0].state, ModelState::Probing);
    ask(&router).await;
    assert_eq!(router.health()[0].cooldown_ms, 60_000);
    clock.advance(60);
    assert!(ask(&router).await.answer.is_some());
    ask(&router).await;
    assert_eq!(router.health()[0].state, ModelState::Ready);
}

#[tokio::test]
async fn the_failure_rate_counts_only_with_a_minimum_sample() {
    let (router, ..) = scripted(responses(".x.x.x"));
    for _ in 0..5 {
        ask(&router).await;
        assert_eq!((router.health()[0].state, router.health()[0].failure_rate), (ModelState::Ready, None));
    }
    ask(&router).await;
    let expected = json!([{
        "provider": "p", "id": "m", "tier": 1, "state": "cooling_down", "cooldown_ms": 30_000, "failure_rate": 0.5,
        "calls": 6, "failures": 3, "rejected": 0, "billed_tokens": 300, "last_failure": "server_error",
    }]);
    assert_eq!(json!(router.health()), expected);
}

#[tokio::test]
async fn old_failures_leave_the_window() {
    let (router, clock, _) = scripted(responses("x"));
    for _ in 0..8 {
        assert_eq!(failures(&ask(&router).await), [ServerError]);
        assert_eq!(router.health()[0].state, ModelState::Ready);
        clock.advance(200);
    }
}

#[tokio::test]
async fn one_probe_goes_at_a_time_and_a_cancelled_one_makes_way() {
    let (router, clock, server) = scripted([Response::new(429, ""), Response::silence(), Response::chat("hi")]);
    let server = Arc::new(server);
    ask(&router).await;
    clock.advance(30);
    let meanwhile = async {
        off_thread(&server, |server| server.wait_for_requests(2)).await;
        ask(&router).await
    };
    tokio::select! {
        probe = ask(&router) => panic!("{probe:?}"),
        second = meanwhile => assert_eq!(failures(&second), [CoolingDown]),
    }
    assert!(ask(&router).await.answer.is_some());
}

#[tokio::test]
async fn a_bad_key_rests_every_model_of_its_provider() {
    let server = MockProvider::script([Response::new(401, "")]);
    let (router, _) = router(&config("openai", &server, &[("a", 1), ("b", 2)]));
    assert_eq!((failures(&ask(&router).await), server.received().len()), (vec![BadKey, CoolingDown], 1));
}
