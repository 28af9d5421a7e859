//! One model: its settings, its health and a single call to it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::clock::Clock;
use crate::config::{ConfigError, ModelConfig, ProviderConfig};
use crate::failure::{Failure, FailureKind};
use crate::health::{Health, ModelHealth, ModelState, Outlook};
use crate::provider::Provider;
use crate::request::Request;
use crate::wire::{Call, Dialect, Reply, Role};

const TOP_TIER: u8 = 3;
const DEFAULT_TIMEOUT_MS: u32 = 15_000;
/// Reasoning spends the output cap. Kept small, as Groq counts the whole cap against its limit per minute.
const REASONING_TOKENS: u32 = 1024;

#[derive(Debug)]
pub(crate) struct Model {
    pub(crate) provider: Arc<Provider>,
    pub(crate) configured_id: Option<String>,
    pub(crate) tier: u8,
    pub(crate) timeout: Duration,
    pub(crate) has_own_timeout: bool,
    pub(crate) health: Health,
    /// As configured, before any refusal.
    pub(crate) reasoning_effort: Option<String>,
    learned: Mutex<Learned>,
}

#[derive(Debug)]
struct Learned {
    listed_id: Option<String>,
    dialect: Dialect,
}

/// What a second call does differently.
pub(crate) enum Repair {
    MoreRoom,
    Complaint { reply: String, complaint: String },
}

impl Model {
    pub(crate) fn new(
        provider: Arc<Provider>,
        own: &ModelConfig,
        defaults: &ProviderConfig,
    ) -> Result<Self, ConfigError> {
        let invalid = |problem: &str| ConfigError(format!("a model of `{}`: {problem}", provider.name));
        let tier = own.tier.unwrap_or(TOP_TIER);
        if !(1..=TOP_TIER).contains(&tier) {
            return Err(invalid("`tier` must be 1, 2 or 3"));
        }
        if own.id.as_ref().is_some_and(|id| id.trim().is_empty()) {
            return Err(invalid("the id is empty"));
        }
        let timeout_ms = own.timeout_ms.or(defaults.timeout_ms).map_or(DEFAULT_TIMEOUT_MS, u32::from);
        let effort = own.reasoning_effort.clone().or_else(|| defaults.reasoning_effort.clone());
        let dialect = Dialect::new(defaults.max_tokens_field.unwrap_or_default(), effort.clone());
        Ok(Self {
            provider,
            configured_id: own.id.clone(),
            tier,
            timeout: Duration::from_millis(timeout_ms.into()),
            has_own_timeout: own.timeout_ms.or(defaults.timeout_ms).is_some(),
            health: Health::default(),
            reasoning_effort: effort,
            learned: Mutex::new(Learned { listed_id: None, dialect }),
        })
    }

    fn learned(&self) -> MutexGuard<'_, Learned> {
        self.learned.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn id(&self) -> Option<String> {
        self.configured_id.clone().or_else(|| self.learned().listed_id.clone())
    }

    pub(crate) fn label(&self) -> String {
        self.id().map_or_else(|| self.provider.name.clone(), |id| format!("{}/{id}", self.provider.name))
    }

    pub(crate) fn snapshot(&self, now: Instant) -> ModelHealth {
        let mut snapshot = self.health.snapshot(now, self.provider.name.clone(), self.id(), self.tier);
        if self.provider.require_key().is_err() {
            (snapshot.state, snapshot.outlook) = (ModelState::MissingKey, Outlook::PassedOver);
        }
        snapshot
    }

    pub(crate) async fn call(
        &self,
        request: &Request,
        repair: Option<&Repair>,
        clock: &dyn Clock,
    ) -> Result<Reply, Failure> {
        let id = match self.id() {
            Some(id) => id,
            None => self.pick_from_list(clock).await?,
        };
        self.call_as(&id, request, repair, clock).await
    }

    pub(crate) async fn call_as(
        &self,
        id: &str,
        request: &Request,
        repair: Option<&Repair>,
        clock: &dyn Clock,
    ) -> Result<Reply, Failure> {
        let mut turns = vec![(Role::User, request.input.as_str())];
        if let Some(Repair::Complaint { reply, complaint }) = repair {
            turns.extend([(Role::Model, reply.as_str()), (Role::User, complaint.as_str())]);
        }
        let mut dialect = self.learned().dialect.clone();
        loop {
            let may_reason = dialect.may_reason(id) && !request.is_cap_exact;
            let room = request.max_output_tokens.saturating_add(if may_reason { REASONING_TOKENS } else { 0 });
            let call = Call {
                model: id,
                instructions: &request.instructions,
                turns: &turns,
                schema: request.schema.as_ref().filter(|_| dialect.takes_schema),
                max_tokens: room.saturating_mul(if matches!(repair, Some(Repair::MoreRoom)) { 2 } else { 1 }),
                temperature: request.temperature.filter(|_| dialect.takes_temperature),
                dialect: &dialect,
            };
            let failure = match self.provider.complete(&call, clock).await {
                Ok(reply) => {
                    self.learned().dialect = dialect;
                    return Ok(reply);
                }
                Err(failure) => failure,
            };
            if failure.kind == FailureKind::UnknownModel {
                self.learned().listed_id = None;
            }
            dialect = dialect.without_refused_option(&failure).ok_or(failure)?;
        }
    }

    pub(crate) async fn pick_from_list(&self, clock: &dyn Clock) -> Result<String, Failure> {
        let listed = self.provider.list_models(clock).await?;
        let id = first_chat_model(&listed)?.to_owned();
        self.learned().listed_id = Some(id.clone());
        Ok(id)
    }
}

/// Ollama's `cloud` models run off the machine, so they are used only when named.
pub(crate) fn first_chat_model(listed: &[String]) -> Result<&str, Failure> {
    let suits =
        |id: &&str| !id.ends_with("cloud") && !["embed", "rerank"].iter().any(|word| id.to_lowercase().contains(word));
    let id = listed.iter().map(String::as_str).find(suits);
    id.ok_or_else(|| FailureKind::ServerError.because("it lists no chat model"))
}
