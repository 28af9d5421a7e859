//! What `check` has to say about one prompt.

use std::borrow::Cow;

use anyhow::Result;
use prompthone_core::internal::hide_secrets;
use prompthone_core::{PathFinder, Report};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::batch::Prompt;
use crate::counting;
use crate::render::text::counted;
use crate::render::tokens::Basis;
use crate::settings::Settings;
use crate::status::Status;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Report")]
pub(crate) struct Outcome {
    #[serde(flatten)]
    pub(crate) report: Report,
    pub(crate) tokens: usize,
    #[serde(flatten)]
    pub(crate) basis: Basis,
    /// The limits in the configuration that the prompt breaks.
    pub(crate) failed_gates: Vec<FailedGate>,
    /// What `--fix` wrote, and the findings refer to.
    #[serde(rename = "fixed", skip_serializing_if = "Option::is_none", serialize_with = "as_true")]
    #[schemars(skip)]
    pub(crate) fixed_text: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct FailedGate {
    #[schemars(extend("enum" = [MAX_TOKENS.name, MIN_SCORE.name]))]
    pub(crate) gate: &'static str,
    limit: usize,
    pub(crate) message: String,
}

/// A limit on a whole prompt.
pub(crate) struct Gate {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) advice: &'static str,
}

pub(crate) const MAX_TOKENS: Gate = Gate {
    name: "max-tokens",
    summary: "The prompt has more tokens than the limit",
    advice: "Shorten the prompt, or raise `max-tokens`.",
};
pub(crate) const MIN_SCORE: Gate = Gate {
    name: "min-score",
    summary: "The prompt is less specific than the limit",
    advice: "Make the prompt more specific, or lower `min-score`. `hone refine` shows what would earn more points.",
};

impl Outcome {
    /// For a prompt that belongs to no project, such as a record or a request.
    pub(crate) fn new(text: &str, settings: &Settings) -> Result<Self> {
        Self::in_project(text, settings, None)
    }

    pub(crate) fn in_project(text: &str, settings: &Settings, finder: Option<&dyn PathFinder>) -> Result<Self> {
        let report = settings.check(text, finder);
        let (tokens, basis) = (counting::count(&settings.counter, text)?, Basis::from(&settings.counter));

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
        let failed_gates = too_long.into_iter().chain(too_vague).collect();
        Ok(Self { report, tokens, basis, failed_gates, fixed_text: None })
    }

    pub(crate) fn of_fixed(self, text: String) -> Self {
        Self { fixed_text: Some(text), ..self }
    }

    pub(crate) fn status(&self, settings: &Settings) -> Status {
        let has_fault = self.report.findings.iter().any(|finding| finding.severity >= settings.fail_on);
        if has_fault || !self.failed_gates.is_empty() { Status::Failed } else { Status::Fine }
    }

    /// The text that the findings refer to. It is for measuring, and may hold secrets.
    pub(crate) fn checked_text<'a>(&'a self, prompt: &'a Prompt) -> &'a str {
        self.fixed_text.as_ref().unwrap_or(&prompt.text)
    }

    /// The same text, fit to be shown.
    pub(crate) fn shown_text<'a>(&'a self, prompt: &'a Prompt) -> Cow<'a, str> {
        hide_secrets(self.checked_text(prompt))
    }
}

fn as_true<S: Serializer>(_: &Option<String>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(true)
}
