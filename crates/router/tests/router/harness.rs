//! Routers on a clock that moves only when a test moves it.

use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use prompthone_mock_provider::{MockProvider, Response};
use prompthone_router::{Clock, ConfigError, FailureKind, Outcome, Request, Router};
use tokio::sync::watch;

pub(crate) const KEY: &str = "test-key-0123456789";

#[derive(Clone)]
pub(crate) struct ManualClock(Arc<watch::Sender<Instant>>);

impl ManualClock {
    pub(crate) fn advance(&self, seconds: u64) {
        self.0.send_modify(|now| *now += Duration::from_secs(seconds));
    }
}

impl Clock for ManualClock {
    fn now(&self) -> Instant {
        *self.0.borrow()
    }

    fn date(&self) -> SystemTime {
        httpdate::parse_http_date("Fri, 25 Dec 2026 09:00:00 GMT").unwrap()
    }

    fn sleep(&self, duration: Duration) -> Pin<Box<dyn Future<Output = ()> + Send>> {
        let (end, mut time) = (self.now() + duration, self.0.subscribe());
        Box::pin(async move { drop(time.wait_for(|now| *now >= end).await) })
    }
}

/// Every variable holds [`KEY`], but for `UNSET`.
pub(crate) fn try_router(config: &str) -> Result<(Router, ManualClock), ConfigError> {
    let clock = ManualClock(Arc::new(watch::Sender::new(Instant::now())));
    let variable = |name: &str| (name != "UNSET" && !name.contains('-')).then(|| KEY.to_owned());
    Ok((Router::new(&toml::from_str(config).unwrap(), variable, clock.clone())?, clock))
}

pub(crate) fn router(config: &str) -> (Router, ManualClock) {
    try_router(config).unwrap()
}

/// A provider `p` with a key, and these models of it as ids and tiers.
pub(crate) fn config(kind: &str, server: &MockProvider, models: &[(&str, u8)]) -> String {
    let models: String =
        models.iter().map(|(id, tier)| format!("[[models]]\nprovider = 'p'\nid = '{id}'\ntier = {tier}\n")).collect();
    format!("{models}[providers.p]\nkind = '{kind}'\nbase_url = '{}'\napi_key_env = 'KEY'\n", server.url())
}

/// One OpenAI-compatible model, `p/m`, that follows a script.
pub(crate) fn scripted(responses: impl IntoIterator<Item = Response>) -> (Router, ManualClock, MockProvider) {
    let server = MockProvider::script(responses);
    let (router, clock) = router(&config("openai", &server, &[("m", 1)]));
    (router, clock, server)
}

/// Accepts any reply but `bad`.
pub(crate) fn check(reply: &str) -> Result<String, String> {
    if reply == "bad" { Err("Do better.".to_owned()) } else { Ok(reply.to_owned()) }
}

pub(crate) async fn ask(router: &Router) -> Outcome<String> {
    router.ask(&Request::new("Be brief.", "Hello"), check).await
}

pub(crate) fn failures(outcome: &Outcome<String>) -> Vec<FailureKind> {
    outcome.attempts.iter().filter_map(|attempt| Some(attempt.failure.as_ref()?.kind)).collect()
}

/// Runs a blocking wait while the runtime goes on.
pub(crate) async fn off_thread(server: &Arc<MockProvider>, wait: impl FnOnce(&MockProvider) + Send + 'static) {
    let server = Arc::clone(server);
    tokio::task::spawn_blocking(move || wait(&server)).await.unwrap();
}
