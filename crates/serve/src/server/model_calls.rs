//! Spends as few model calls as it can: repeats come from the cache, and identical requests in flight share one.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::http::HeaderName;
use prompthone_router::Outlook;
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio::task::spawn_blocking;

use super::cache::{self, Cache, Key};
use super::limits::Limits;
use super::metrics::Reading;
use super::rate_limit::RateLimit;
use super::reply::{Json, Refusal};
use crate::operations::{Answer, Call, Failure};

/// Says `hit`, `shared` or `miss`.
pub(super) const CACHE_HEADER: HeaderName = HeaderName::from_static("hone-cache");

/// Each waiting request holds a receiver.
type Flight = watch::Sender<Option<Result<Json, Refusal>>>;

pub(super) struct ModelCalls {
    cache: Cache,
    max_at_once: usize,
    state: Mutex<State>,
}

struct State {
    flights: HashMap<Key, Flight>,
    rate_limit: RateLimit,
    started: u64,
    shared: u64,
    cache_hits: u64,
    cancelled: u64,
}

impl ModelCalls {
    pub(super) fn new(limits: Limits) -> Self {
        let rate_limit = RateLimit::per_minute(limits.model_calls_per_minute);
        let state = State { flights: HashMap::new(), rate_limit, started: 0, shared: 0, cache_hits: 0, cancelled: 0 };
        Self {
            cache: cache::with_life(Duration::from_secs(limits.cache_seconds.into())),
            max_at_once: limits.max_model_calls.get().into(),
            state: Mutex::new(state),
        }
    }

    /// The answer, with the value for [`CACHE_HEADER`]. `call` runs only if nothing else can supply it.
    ///
    /// `None` if the models are down, so that the caller is to answer offline.
    pub(super) async fn answer(
        self: &Arc<Self>,
        key: Key,
        call: Call,
    ) -> Result<Option<(Json, &'static str)>, Refusal> {
        let (mut outcome, how) = {
            // A flight fills the cache before it leaves the map, so under the lock no request falls between the two.
            let mut state = self.state();
            if let Some(json) = self.cache.get(&key) {
                state.cache_hits += 1;
                return Ok(Some((json, "hit")));
            }
            match (state.flights.get(&key).map(Flight::subscribe), call.outlook) {
                (Some(outcome), _) => {
                    state.shared += 1;
                    (outcome, "shared")
                }
                (None, Outlook::PassedOver) => return Ok(None),
                (None, outlook) => match self.start(&mut state, key, call) {
                    Ok(flight) => (flight.subscribe(), "miss"),
                    // A client that waited its turn would most likely get the offline answer anyway.
                    Err(_) if outlook == Outlook::Doubtful => return Ok(None),
                    Err(refusal) => return Err(refusal),
                },
            }
        };
        let outcome = outcome.wait_for(Option::is_some).await.ok().and_then(|outcome| outcome.clone());
        Ok(Some((outcome.ok_or_else(Refusal::internal)??, how)))
    }

    fn start(self: &Arc<Self>, state: &mut State, key: Key, call: Call) -> Result<Flight, Refusal> {
        if state.flights.len() >= self.max_at_once {
            return Err(Refusal::overloaded("too many model calls at once", Duration::from_secs(1)));
        }
        let admitted = state.rate_limit.admit(Instant::now());
        admitted.map_err(|wait| Refusal::overloaded("too many model calls in a minute", wait))?;
        let flight = Flight::new(None);
        state.flights.insert(key, flight.clone());
        state.started += 1;
        let (calls, own) = (Arc::clone(self), flight.clone());
        // On a thread of its own: it may outlive the request that began it, and it computes between its waits.
        spawn_blocking(move || calls.fly(key, &own, call));
        Ok(flight)
    }

    fn fly(&self, key: Key, flight: &Flight, call: Call) {
        let finished_or_abandoned = async {
            tokio::select! {
                answer = call.begin() => Some(answer),
                () = self.abandon_when_unwanted(key, flight) => None,
            }
        };
        let ended = catch_unwind(AssertUnwindSafe(|| Handle::current().block_on(finished_or_abandoned)));
        let Some(answer) = ended.unwrap_or_else(|_| Some(Err(Failure::Internal))) else { return };
        let answer = answer.map_err(Refusal::from).map(|Answer { reply, from_model }| (Json::from(reply), from_model));
        if let Ok((json, true)) = &answer {
            self.cache.insert(key, json.clone());
        }
        self.state().flights.remove(&key);
        flight.send_replace(Some(answer.map(|(json, _)| json)));
    }

    async fn abandon_when_unwanted(&self, key: Key, flight: &Flight) {
        loop {
            flight.closed().await;
            let mut state = self.state();
            // Requests join under this lock, and one may just have.
            if flight.is_closed() {
                state.flights.remove(&key);
                state.cancelled += 1;
                return;
            }
        }
    }

    pub(super) fn readings(&self) -> [Reading; 7] {
        self.cache.run_pending_tasks();
        let state = self.state();
        let waiting: usize = state.flights.values().map(Flight::receiver_count).sum();
        [
            ("hone_model_calls_total", "Model calls begun, each with its fallbacks and repairs.", state.started),
            ("hone_model_calls_shared_total", "Requests that joined a call in flight.", state.shared),
            ("hone_model_calls_cancelled_total", "Calls that nobody waited for any more.", state.cancelled),
            ("hone_model_calls_in_flight", "Calls that have not ended.", state.flights.len() as u64),
            ("hone_requests_waiting_for_model", "Requests that wait for a call.", waiting as u64),
            ("hone_cache_hits_total", "Requests answered from the cache.", state.cache_hits),
            ("hone_cache_bytes", "The size of the cache.", self.cache.weighted_size()),
        ]
        .map(|(name, help, value)| Reading { name, help, value })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
