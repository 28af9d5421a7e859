//! Decides whether a model may be called, from how its last calls went.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::failure::{Failure, FailureKind};

const WINDOW_CALLS: usize = 20;
const WINDOW_AGE: Duration = Duration::from_secs(300);
const MINIMUM_SAMPLE: usize = 6;
const FAULTS_IN_A_ROW: usize = 3;
const SHORT_COOLDOWN: Duration = Duration::from_secs(30);
/// Each failed probe doubles the short cooldown, this many times at most.
const MAX_DOUBLINGS: u32 = 4;
const LONG_COOLDOWN: Duration = Duration::from_secs(3600);
const LONGEST_STATED_WAIT: Duration = Duration::from_secs(24 * 3600);

/// How a model is doing.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ModelHealth {
    /// The provider's name.
    pub provider: String,
    /// `None` while the provider's list has not been read.
    pub id: Option<String>,
    /// From 1 to 3.
    pub tier: u8,
    /// Whether it would be called.
    pub state: ModelState,
    /// What is left of the cooldown.
    pub cooldown_ms: u64,
    /// The share of faults in the sliding window, once that holds the minimum sample.
    pub failure_rate: Option<f64>,
    /// Calls that have ended, in any way.
    pub calls: u64,
    /// Calls that gave no answer, rejected replies included.
    pub failures: u64,
    /// Replies that the caller's check turned down.
    pub rejected: u64,
    /// The tokens that the provider reported.
    pub billed_tokens: u64,
    /// The latest failure.
    pub last_failure: Option<FailureKind>,
    /// What the next request can expect of it.
    #[serde(skip)]
    pub outlook: Outlook,
}

/// What a request can expect of a model, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outlook {
    /// Nothing would be sent.
    PassedOver,
    /// It would be called, but the provider failed the last call.
    Doubtful,
    /// Nothing speaks against an answer.
    Good,
}

/// Whether a model would be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ModelState {
    /// It takes any number of calls.
    Ready,
    /// It takes none.
    CoolingDown,
    /// The cooldown is over, and a single call decides.
    Probing,
    /// The key's variable is not set.
    MissingKey,
}

#[derive(Debug, Default)]
pub(crate) struct Health(Mutex<Record>);

#[derive(Debug, Default)]
struct Record {
    /// When each recent call ended, and whether the provider was at fault.
    window: VecDeque<(Instant, bool)>,
    /// Stays set after it has passed, until a probe succeeds.
    cooldown_end: Option<Instant>,
    probe_in_flight: bool,
    failed_probes: u32,
    calls: u64,
    failures: u64,
    rejected: u64,
    billed_tokens: u64,
    last_failure: Option<FailureKind>,
}

/// Leave to make one call. Dropping it unreported, as a cancelled call does, leaves the probe to another.
pub(crate) struct Permit<'a> {
    health: &'a Health,
    is_probe: bool,
}

impl Health {
    fn record(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn admit(&self, now: Instant) -> Result<Permit<'_>, Failure> {
        let mut record = self.record();
        if record.outlook(now) == Outlook::PassedOver {
            let cause = record.last_failure.map(|kind| kind.to_string());
            return Err(FailureKind::CoolingDown.because(cause.unwrap_or_default()));
        }
        record.probe_in_flight = record.cooldown_end.is_some();
        Ok(Permit { health: self, is_probe: record.probe_in_flight })
    }

    /// For a failure of the whole account, which another model ran into.
    pub(crate) fn suspend(&self, now: Instant, cause: FailureKind) {
        let mut record = self.record();
        record.last_failure = Some(cause);
        record.cool_down(now, LONG_COOLDOWN);
    }

    pub(crate) fn snapshot(&self, now: Instant, provider: String, id: Option<String>, tier: u8) -> ModelHealth {
        let mut record = self.record();
        let left = record.cooldown_end.map(|end| end.saturating_duration_since(now));
        let state = match left {
            None => ModelState::Ready,
            Some(Duration::ZERO) => ModelState::Probing,
            Some(_) => ModelState::CoolingDown,
        };
        let cooldown_ms = u64::try_from(left.unwrap_or_default().as_millis()).unwrap_or(u64::MAX);
        let failure_rate = record.failure_rate(now);
        let Record { calls, failures, rejected, billed_tokens, last_failure, .. } = *record;
        ModelHealth {
            provider,
            id,
            tier,
            state,
            cooldown_ms,
            failure_rate,
            calls,
            failures,
            rejected,
            billed_tokens,
            last_failure,
            outlook: record.outlook(now),
        }
    }
}

impl Permit<'_> {
    pub(crate) fn report(self, now: Instant, failure: Option<&Failure>, billed_tokens: u64) {
        use FailureKind::*;
        let kind = failure.map(|failure| failure.kind);
        let stated_wait = failure.and_then(|failure| failure.wait).map(|wait| wait.min(LONGEST_STATED_WAIT));
        let mut record = self.health.record();
        record.count(kind, billed_tokens);
        match kind {
            // Other models used the time up, which says nothing about this one.
            Some(Deadline | MissingKey | CoolingDown) => {}
            Some(BadKey | Forbidden | NoCredit | AccountRefused | UnknownModel | Redirected) => {
                record.cool_down(now, LONG_COOLDOWN)
            }
            Some(RateLimited | ServerError | Unreachable | Timeout | Malformed) => {
                record.observe(now, true);
                record.failed_probes = record.failed_probes.saturating_add(self.is_probe.into());
                if stated_wait.is_some() || kind == Some(RateLimited) || self.is_probe || record.is_failing(now) {
                    let backoff = SHORT_COOLDOWN * (1 << record.failed_probes.min(MAX_DOUBLINGS));
                    record.cool_down(now, stated_wait.unwrap_or(backoff));
                }
            }
            // The provider works, whatever became of this one request.
            None | Some(BadRequest | Declined | CutOff | Rejected) => {
                if self.is_probe && record.cooldown_end.is_some_and(|end| end <= now) {
                    (record.cooldown_end, record.failed_probes) = (None, 0);
                    record.window.clear();
                }
                record.observe(now, false);
            }
        }
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        if self.is_probe {
            self.health.record().probe_in_flight = false;
        }
    }
}

impl Record {
    fn outlook(&self, now: Instant) -> Outlook {
        if self.probe_in_flight || self.cooldown_end.is_some_and(|end| now < end) {
            Outlook::PassedOver
        } else if self.cooldown_end.is_some() || self.window.back().is_some_and(|&(_, at_fault)| at_fault) {
            Outlook::Doubtful
        } else {
            Outlook::Good
        }
    }

    fn count(&mut self, failure: Option<FailureKind>, billed_tokens: u64) {
        self.calls += 1;
        self.failures += u64::from(failure.is_some());
        self.rejected += u64::from(failure == Some(FailureKind::Rejected));
        self.billed_tokens = self.billed_tokens.saturating_add(billed_tokens);
        self.last_failure = failure.or(self.last_failure);
    }

    fn observe(&mut self, now: Instant, at_fault: bool) {
        if self.window.len() == WINDOW_CALLS {
            self.window.pop_front();
        }
        self.window.push_back((now, at_fault));
    }

    fn failure_rate(&mut self, now: Instant) -> Option<f64> {
        self.window.retain(|&(ended, _)| now.saturating_duration_since(ended) < WINDOW_AGE);
        let faults = self.window.iter().filter(|&&(_, at_fault)| at_fault).count();
        (self.window.len() >= MINIMUM_SAMPLE).then(|| faults as f64 / self.window.len() as f64)
    }

    fn is_failing(&mut self, now: Instant) -> bool {
        self.failure_rate(now).is_some_and(|rate| rate >= 0.5)
            || self.window.iter().rev().take_while(|&&(_, at_fault)| at_fault).count() >= FAULTS_IN_A_ROW
    }

    /// Never shortens a cooldown: calls that were in flight together end in any order.
    fn cool_down(&mut self, now: Instant, length: Duration) {
        self.cooldown_end = self.cooldown_end.max(now.checked_add(length));
    }
}
