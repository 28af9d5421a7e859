//! The replies that tell how the server and its models are doing.

use prompthone_router::{FailureKind, ModelState};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub(super) struct Health {
    #[schemars(extend("enum" = [Self::UP.status]))]
    status: &'static str,
    version: &'static str,
}

impl Health {
    pub(super) const UP: Self = Self { status: "ok", version: env!("CARGO_PKG_VERSION") };
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Models")]
pub(super) struct ModelList {
    /// In the order in which they are tried.
    pub(super) models: Vec<ModelHealth>,
}

// The router's own type may change in any release, and these fields may not.
#[derive(Serialize, JsonSchema)]
pub(super) struct ModelHealth {
    provider: String,
    /// `None` while the provider's list has not been read.
    id: Option<String>,
    /// From 1 to 3.
    tier: u8,
    #[schemars(with = "String", extend("enum" = STATES))]
    state: ModelState,
    /// What is left of the cooldown.
    cooldown_ms: u64,
    /// The share of faults in recent calls, once there are enough of them.
    failure_rate: Option<f64>,
    /// Calls that have ended, in any way.
    calls: u64,
    /// Calls that gave no answer, rejected replies included.
    failures: u64,
    /// Replies that the engine turned down.
    rejected: u64,
    /// The tokens that the provider reported.
    billed_tokens: u64,
    #[schemars(with = "Option<String>")]
    last_failure: Option<FailureKind>,
}

const STATES: [ModelState; 4] =
    [ModelState::Ready, ModelState::CoolingDown, ModelState::Probing, ModelState::MissingKey];

impl From<prompthone_router::ModelHealth> for ModelHealth {
    fn from(model: prompthone_router::ModelHealth) -> Self {
        Self {
            provider: model.provider,
            id: model.id,
            tier: model.tier,
            state: model.state,
            cooldown_ms: model.cooldown_ms,
            failure_rate: model.failure_rate,
            calls: model.calls,
            failures: model.failures,
            rejected: model.rejected,
            billed_tokens: model.billed_tokens,
            last_failure: model.last_failure,
        }
    }
}
