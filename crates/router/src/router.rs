//! Tries the models in turn.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::clock::{Clock, within};
use crate::config::{Config, ConfigError};
use crate::failure::{Failure, FailureKind};
use crate::health::ModelHealth;
use crate::lineup::lineup;
use crate::model::{Model, Repair, first_chat_model};
use crate::request::{Answer, Attempt, Outcome, Request};
use crate::wire;

const SHORTEST_DEFAULT_DEADLINE: Duration = Duration::from_secs(30);
const LONGEST_WAIT_FOR_LIST: Duration = Duration::from_secs(10);

/// The models that are switched on, and their health. Share one between requests.
pub struct Router {
    /// By tier, then in the configured order.
    pub(crate) models: Vec<Model>,
    deadline: Duration,
    pub(crate) clock: Box<dyn Clock>,
}

/// What a provider makes of the configuration.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProviderCheck {
    /// The provider's name.
    pub provider: String,
    /// Why the list could not be had or had nothing to use, or why the key got no reply.
    pub failure: Option<Failure>,
    /// Whether a model replied to a call with the key. Without a key, none is called.
    pub key_works: bool,
    /// Every id that it lists.
    pub listed: Vec<String>,
    /// The ids to be used that it lists.
    pub found: Vec<String>,
    /// The ids to be used that it does not list.
    pub missing: Vec<String>,
}

impl Router {
    /// Sends nothing. `variable` is asked for the key of each provider that is switched on, and for no other.
    pub fn new(
        config: &Config,
        variable: impl Fn(&str) -> Option<String>,
        clock: impl Clock,
    ) -> Result<Self, ConfigError> {
        let models = lineup(config, &variable)?;
        let default = models.iter().map(|model| model.timeout * 2).fold(SHORTEST_DEFAULT_DEADLINE, Duration::max);
        let deadline = config.deadline_ms.map_or(default, |ms| Duration::from_millis(ms.get().into()));
        Ok(Self { models, deadline, clock: Box::new(clock) })
    }

    /// Tries the models of the request's tier in order, then those of higher tiers, until a reply passes `check`.
    ///
    /// An error from `check` is sent to the model, which gets one more try. So does a reply that was cut off.
    pub async fn ask<T>(&self, request: &Request, check: impl Fn(&str) -> Result<T, String>) -> Outcome<T> {
        let started = self.clock.now();
        let mut attempts = Vec::new();
        for model in self.models.iter().filter(|model| model.tier >= request.min_tier) {
            let mut repair = None;
            loop {
                let mut attempt =
                    Try { model, request, started, repair: repair.as_ref(), billed_tokens: None, reply: None };
                let result = self.make(&mut attempt, &check).await;
                let Try { billed_tokens, reply, .. } = attempt;
                attempts.push(Attempt { model: model.label(), failure: result.as_ref().err().cloned(), billed_tokens });
                let failure = match result {
                    Ok(value) => return Outcome { answer: Some(Answer { value, model: model.label() }), attempts },
                    Err(failure) => failure,
                };
                repair = match (failure.kind, reply) {
                    (FailureKind::Deadline, _) => return Outcome { answer: None, attempts },
                    _ if repair.is_some() => break,
                    (FailureKind::CutOff, _) => Some(Repair::MoreRoom),
                    (FailureKind::Rejected, Some(reply)) => {
                        Some(Repair::Complaint { reply, complaint: failure.detail })
                    }
                    _ => break,
                };
            }
        }
        Outcome { answer: None, attempts }
    }

    async fn make<T>(&self, attempt: &mut Try<'_>, check: &impl Fn(&str) -> Result<T, String>) -> Result<T, Failure> {
        let (model, clock, now) = (attempt.model, &*self.clock, self.clock.now());
        let time_left = self.deadline.saturating_sub(now.saturating_duration_since(attempt.started));
        if time_left.is_zero() {
            return Err(FailureKind::Deadline.into());
        }
        model.provider.require_key()?;
        let permit = model.health.admit(now)?;

        let expiry = if time_left < model.timeout { FailureKind::Deadline } else { FailureKind::Timeout };
        let call = within(clock, time_left.min(model.timeout), model.call(attempt.request, attempt.repair, clock));
        let result = call.await.unwrap_or_else(|| Err(expiry.into())).and_then(|reply| {
            attempt.billed_tokens = reply.billed_tokens;
            check(attempt.reply.insert(reply.into_answer()?))
                .map_err(|complaint| FailureKind::Rejected.because(complaint))
        });

        let (ended, failure) = (clock.now(), result.as_ref().err());
        permit.report(ended, failure, attempt.billed_tokens.unwrap_or(0));
        let elapsed = ended.saturating_duration_since(now);
        // A failure's detail may quote the request, so only its kind is logged.
        match failure.map(|failure| failure.kind) {
            None => tracing::info!(model = model.label(), ?elapsed, tokens = attempt.billed_tokens, "model answered"),
            Some(kind) => tracing::warn!(model = model.label(), ?elapsed, failure = %kind, "model gave no answer"),
        }
        if let Some(kind) = failure.map(|failure| failure.kind).filter(|kind| kind.is_account_wide()) {
            self.siblings(model).for_each(|sibling| sibling.health.suspend(ended, kind));
        }
        result
    }

    /// The models of the same provider, `model` among them.
    fn siblings<'a>(&'a self, model: &'a Model) -> impl Iterator<Item = &'a Model> {
        self.models.iter().filter(move |other| Arc::ptr_eq(&other.provider, &model.provider))
    }

    /// Every model, in the order in which they are tried.
    pub fn health(&self) -> Vec<ModelHealth> {
        let now = self.clock.now();
        self.models.iter().map(|model| model.snapshot(now)).collect()
    }

    /// Asks each provider for its list of models, and tries its key in one short call.
    pub async fn check_providers(&self) -> Vec<ProviderCheck> {
        let mut checks: Vec<ProviderCheck> = Vec::new();
        for model in &self.models {
            if checks.iter().all(|check| check.provider != model.provider.name) {
                checks.push(self.check_provider_of(model).await);
            }
        }
        checks
    }

    async fn check_provider_of(&self, model: &Model) -> ProviderCheck {
        let limit = model.timeout.min(LONGEST_WAIT_FOR_LIST);
        let listing = within(&*self.clock, limit, model.provider.list_models(&*self.clock)).await;
        let provider = model.provider.name.clone();
        let mut check =
            ProviderCheck { provider, failure: None, key_works: false, listed: vec![], found: vec![], missing: vec![] };
        match listing.unwrap_or_else(|| Err(FailureKind::Timeout.into())) {
            Ok(listed) => check.listed = listed,
            Err(failure) => return ProviderCheck { failure: Some(failure), ..check },
        }
        let mut smallest_listed = None;
        for sibling in self.siblings(model) {
            match sibling.configured_id.as_deref().map_or_else(|| first_chat_model(&check.listed), Ok) {
                Ok(id) if wire::is_listed(id, &check.listed) => {
                    check.found.push(id.to_owned());
                    smallest_listed.get_or_insert(sibling);
                }
                Ok(id) => check.missing.push(id.to_owned()),
                Err(failure) => check.failure = Some(failure),
            }
        }
        if let Some(model) = smallest_listed.filter(|model| model.provider.has_key()) {
            let tried = self.try_key(model).await;
            check.key_works = tried.is_ok();
            check.failure = check.failure.or(tried.err());
        }
        check
    }

    /// A list proves nothing: some are public, and an account without credit gets one too.
    async fn try_key(&self, model: &Model) -> Result<(), Failure> {
        let mut request = Request::new("Reply with the word OK.", "Hello");
        request.max_output_tokens = 16;
        let called = within(&*self.clock, model.timeout, model.call(&request, None, &*self.clock)).await;
        called.unwrap_or_else(|| Err(FailureKind::Timeout.into())).map(drop)
    }
}

/// An attempt under way, with what it has yielded even if it fails.
struct Try<'a> {
    model: &'a Model,
    request: &'a Request,
    started: Instant,
    repair: Option<&'a Repair>,
    billed_tokens: Option<u64>,
    reply: Option<String>,
}

impl fmt::Debug for Router {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Router").field("models", &self.models).finish_non_exhaustive()
    }
}
