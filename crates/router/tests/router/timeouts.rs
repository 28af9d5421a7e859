//! Timeouts, the deadline and cancellation.

use std::sync::Arc;

use prompthone_mock_provider::{MockProvider, Response};
use prompthone_router::FailureKind::{Deadline, Timeout};

use crate::harness::{ask, config, failures, off_thread, router, scripted};

#[tokio::test]
async fn each_model_gets_its_timeout_until_the_deadline() {
    let server = Arc::new(MockProvider::script([Response::silence()]));
    let models = config("openai", &server, &[("a", 1), ("b", 1), ("c", 1)]);
    let (router, clock) = router(&format!("deadline_ms = 6000\n{models}timeout_ms = 4000"));
    let pass_time = async {
        for (requests, seconds) in [(1, 4), (2, 2)] {
            off_thread(&server, move |server| server.wait_for_requests(requests)).await;
            clock.advance(seconds);
        }
    };
    let (outcome, ()) = tokio::join!(ask(&router), pass_time);
    assert_eq!((failures(&outcome), server.received().len()), (vec![Timeout, Deadline], 2));
    off_thread(&server, |server| server.wait_for_hang_ups(2)).await;
}

#[tokio::test]
async fn dropping_the_future_closes_the_connection_and_blames_nobody() {
    let (router, _, server) = scripted([Response::silence()]);
    let (router, server) = (Arc::new(router), Arc::new(server));
    let caller = Arc::clone(&router);
    let task = tokio::spawn(async move { ask(&caller).await });
    off_thread(&server, |server| server.wait_for_requests(1)).await;
    task.abort();
    off_thread(&server, |server| server.wait_for_hang_ups(1)).await;
    assert_eq!(router.health()[0].failures, 0);
}
