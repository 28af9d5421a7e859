//! What `check` has to say about one prompt.

use anyhow::Result;
use prompthone_core::{PathFinder, Report};
use prompthone_tokens::Counter;
use schemars::JsonSchema;
use serde::Serialize;

use crate::counting;
use crate::results::basis::Basis;
use crate::rules::run::Found;
use crate::settings::Settings;
use crate::text::counted;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Report")]
pub struct Checked {
    #[serde(flatten)]
    pub report: Report,
    pub tokens: usize,
    #[serde(flatten)]
    pub basis: Basis,
    /// The limits in the configuration that the prompt breaks.
    pub failed_gates: Vec<FailedGate>,
    /// Whether `--fix` rewrote the file. The findings refer to the new text.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schemars(skip)]
    pub fixed: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct FailedGate {
    #[schemars(extend("enum" = [MAX_TOKENS.name, MIN_SCORE.name]))]
    pub gate: &'static str,
    limit: usize,
    pub message: String,
}

/// A limit on a whole prompt.
pub struct Gate {
    pub name: &'static str,
    pub summary: &'static str,
    pub advice: &'static str,
}

pub const MAX_TOKENS: Gate = Gate {
    name: "max-tokens",
    summary: "The prompt has more tokens than the limit",
    advice: "Shorten the prompt, or raise `max-tokens`.",
};
pub const MIN_SCORE: Gate = Gate {
    name: "min-score",
    summary: "The prompt is less specific than the limit",
    advice: "Make the prompt more specific, or lower `min-score`. `hone refine` shows what would earn more points.",
};

pub const MAX_CONTEXT_TOKENS: Gate = Gate {
    name: "max-context-tokens",
    summary: "An agent always loads more tokens than the limit",
    advice: "Move text into files that load on demand, or raise `max-context-tokens`. `hone context` shows what loads.",
};

pub(crate) fn too_much_context(agent: &str, tokens: usize, limit: usize, counter: &Counter) -> FailedGate {
    let (about, count) = (Basis::from(counter).qualifier(), counted(tokens, "token"));
    let message = format!("{agent} always loads {about}{count} with this file, over the limit of {limit}");
    FailedGate { gate: MAX_CONTEXT_TOKENS.name, limit, message }
}

impl Checked {
    /// For a prompt that belongs to no project, such as a record or a request.
    pub fn new(text: &str, settings: &Settings) -> Result<Self> {
        Self::in_project(text, text, settings, None, Found::default())
    }

    /// The rules read `text`, and the tokens are those of `sent`.
    pub(crate) fn in_project(
        text: &str,
        sent: &str,
        settings: &Settings,
        finder: Option<&dyn PathFinder>,
        found: Found,
    ) -> Result<Self> {
        let report = settings.check(text, finder, found.findings);
        let is_counted = settings.is_measured || settings.max_tokens.is_some();
        let tokens = if is_counted { counting::count(&settings.counter, sent)? } else { 0 };
        let basis = Basis::from(&settings.counter);

        let too_long = settings.max_tokens.filter(|&limit| tokens > limit).map(|limit| {
            let count = counted(tokens, "token");
            let message = format!("the prompt has {}{count}, over the limit of {limit}", basis.qualifier());
            FailedGate { gate: MAX_TOKENS.name, limit, message }
        });
        let score = report.score.total;
        let too_vague = settings.min_score.filter(|&limit| score < limit).map(|limit| {
            let message = format!("the prompt scores {score}, under the minimum of {limit}");
            FailedGate { gate: MIN_SCORE.name, limit: limit.into(), message }
        });
        let failed_gates = too_long.into_iter().chain(too_vague).chain(found.failed_gates).collect();
        Ok(Self { report, tokens, basis, failed_gates, fixed: false })
    }

    pub fn fails(&self, settings: &Settings) -> bool {
        self.report.findings.iter().any(|finding| finding.severity >= settings.fail_on) || !self.failed_gates.is_empty()
    }
}
