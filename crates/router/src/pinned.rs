//! Many requests to one model. Another model's answers would not compare, so it waits and tries again instead.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::Semaphore;

use crate::clock::{Clock, within};
use crate::failure::{Failure, FailureKind};
use crate::model::Model;
use crate::request::Request;
use crate::router::Router;

/// The usual timeout suits a rewrite, and would cut a long answer short.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(120);
const FIRST_WAIT: Duration = Duration::from_millis(500);
/// A provider that asks for more has a quota that will not be back soon.
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const TRIES: u32 = 3;
const TRIES_WHEN_LIMITED: u32 = 9;
/// After this many requests in a row without a reply, the rest would fare no better.
const MOST_FAILURES_IN_A_ROW: u32 = 8;

/// What a run may spend.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Tries count too.
    pub calls: usize,
    /// Lowered by one each time that the provider says that it is too many.
    pub concurrency: usize,
}

/// What a run has spent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spent {
    /// With every try.
    pub calls: usize,
    /// As the provider reported them.
    pub billed_tokens: u64,
}

/// Why no further call is made.
#[derive(Clone, Debug)]
pub enum Stop {
    /// [`Limits::calls`] is used up.
    OutOfCalls,
    /// Every other request would fail in this way too.
    Failing(Failure),
}

/// One model, for one run.
pub struct Pinned<'r> {
    model: &'r Model,
    id: String,
    clock: &'r dyn Clock,
    most_calls: usize,
    slots: Semaphore,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    spent: Spent,
    slots: usize,
    paused_until: Option<Instant>,
    failures_in_a_row: u32,
    stop: Option<Stop>,
}

impl Router {
    /// The first model that has its key. Only one without an id makes a request, for the provider's list.
    pub async fn pin(&self, limits: Limits) -> Result<Pinned<'_>, Failure> {
        let model = self.first_usable()?;
        let listing = within(&*self.clock, model.timeout, model.pick_from_list(&*self.clock));
        let id = match model.id() {
            Some(id) => id,
            None => listing.await.unwrap_or_else(|| Err(FailureKind::Timeout.into()))?,
        };
        let state = Mutex::new(State { slots: limits.concurrency, ..State::default() });
        Ok(Pinned {
            model,
            id,
            clock: &*self.clock,
            most_calls: limits.calls,
            slots: Semaphore::new(limits.concurrency),
            state,
        })
    }

    fn first_usable(&self) -> Result<&Model, Failure> {
        let with_key = self.models.iter().find(|model| model.provider.require_key().is_ok());
        let model = with_key.or(self.models.first()).ok_or(FailureKind::UnknownModel)?;
        model.provider.require_key().map(|()| model)
    }
}

impl Pinned<'_> {
    /// `PROVIDER/MODEL`
    pub fn label(&self) -> String {
        format!("{}/{}", self.model.provider.name, self.id)
    }

    /// All that decides the model's answers, besides the request.
    pub fn identity(&self) -> [&str; 3] {
        [self.model.provider.base_url.as_str(), &self.id, self.model.reasoning_effort.as_deref().unwrap_or_default()]
    }

    /// So far.
    pub fn spent(&self) -> Spent {
        self.state().spent
    }

    /// Why calls have ended, if they have.
    pub fn stop(&self) -> Option<Stop> {
        self.state().stop.clone()
    }

    /// The answer, and the tokens that were billed for it. `None` if the run stopped before the request had its turn.
    pub async fn ask(&self, request: &Request) -> Option<(Result<String, Failure>, Option<u64>)> {
        let mut tries = 0;
        loop {
            let slot = self.slots.acquire().await.ok()?;
            self.wait_out_pause().await;
            self.take_call()?;
            tries += 1;
            let failure = match self.call(request).await {
                (Err(failure), _) if is_unanswered(failure.kind) => failure,
                answered => {
                    self.state().failures_in_a_row = 0;
                    return Some(answered);
                }
            };
            let wait = failure.wait.unwrap_or(FIRST_WAIT * (1 << (tries - 1)).min(128));
            let most_tries = match failure.kind {
                FailureKind::RateLimited => TRIES_WHEN_LIMITED,
                FailureKind::ServerError | FailureKind::Unreachable | FailureKind::Timeout => TRIES,
                _ => 1,
            };
            if tries >= most_tries || wait > LONGEST_WAIT {
                self.give_up(&failure);
                return Some((Err(failure), None));
            }
            if failure.kind == FailureKind::RateLimited {
                let mut state = self.state();
                state.paused_until = state.paused_until.max(Some(self.clock.now() + wait));
                if state.slots > 1 {
                    state.slots -= 1;
                    slot.forget();
                }
            } else {
                self.clock.sleep(wait).await;
            }
        }
    }

    async fn call(&self, request: &Request) -> (Result<String, Failure>, Option<u64>) {
        let timeout = if self.model.has_own_timeout { self.model.timeout } else { DEFAULT_TIMEOUT };
        let call = within(self.clock, timeout, self.model.call_as(&self.id, request, None, self.clock));
        let reply = match call.await.unwrap_or_else(|| Err(FailureKind::Timeout.into())) {
            Ok(reply) => reply,
            Err(failure) => return (Err(failure), None),
        };
        let spent = &mut self.state().spent;
        let billed = reply.billed_tokens;
        spent.billed_tokens = spent.billed_tokens.saturating_add(billed.unwrap_or_default());
        (reply.into_answer(), billed)
    }

    async fn wait_out_pause(&self) {
        let left = || {
            let state = self.state();
            state.paused_until.filter(|_| state.stop.is_none())?.checked_duration_since(self.clock.now())
        };
        while let Some(left) = left().filter(|left| !left.is_zero()) {
            self.clock.sleep(left).await;
        }
    }

    fn take_call(&self) -> Option<()> {
        let mut state = self.state();
        if state.spent.calls >= self.most_calls {
            state.stop.get_or_insert(Stop::OutOfCalls);
        }
        state.stop.is_none().then(|| state.spent.calls += 1)
    }

    fn give_up(&self, failure: &Failure) {
        use FailureKind::{Forbidden, RateLimited, Redirected, UnknownModel};
        let mut state = self.state();
        state.failures_in_a_row += 1;
        let is_lasting = failure.kind.is_account_wide()
            || matches!(failure.kind, Forbidden | RateLimited | Redirected | UnknownModel);
        if is_lasting || state.failures_in_a_row >= MOST_FAILURES_IN_A_ROW {
            state.stop.get_or_insert(Stop::Failing(failure.clone()));
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A reply that is cut off or declined is the model's own doing, and shows that it works.
fn is_unanswered(kind: FailureKind) -> bool {
    !matches!(kind, FailureKind::CutOff | FailureKind::Declined)
}
