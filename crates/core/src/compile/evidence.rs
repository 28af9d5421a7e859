//! What the trust in a candidate rests on.

use serde::Serialize;

/// How a candidate was checked.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Evidence {
    /// `read` by rule, `tested` on cases, or `judged` by a model.
    pub kind: &'static str,
    /// The model that answered the cases, or that judged.
    pub model: Option<String>,
    /// How it fared on the cases.
    pub test: Option<Trial>,
}

/// A candidate against the original, on the same cases.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Trial {
    /// `better`, `no-worse`, `worse` or `inconclusive`.
    pub verdict: &'static str,
    /// How many were run.
    pub cases: usize,
    /// By the candidate.
    pub passed: usize,
    /// By the original.
    pub original_passed: usize,
    /// The calls of either that failed or were cut off.
    pub unanswered: usize,
    /// In percentage points.
    pub difference: f64,
    /// Its lower one-sided 95% bound.
    pub low: f64,
    /// Its upper one.
    pub high: f64,
    /// About how many more cases would settle an `inconclusive` verdict.
    pub more_cases: Option<usize>,
}

impl Evidence {
    pub(super) const READ: Self = Self { kind: "read", model: None, test: None };

    #[doc(hidden)]
    pub fn tested(model: String, trial: Trial) -> Self {
        Self { kind: "tested", model: Some(model), test: Some(trial) }
    }

    #[doc(hidden)]
    pub fn judged(model: String) -> Self {
        Self { kind: "judged", model: Some(model), test: None }
    }

    #[doc(hidden)]
    pub fn shows_no_loss(&self) -> bool {
        self.test.as_ref().is_some_and(|trial| matches!(trial.verdict, "better" | "no-worse"))
    }

    pub(super) fn shows_loss(&self) -> bool {
        self.test.as_ref().is_some_and(|trial| trial.verdict == "worse")
    }

    pub(super) fn is_judged(&self) -> bool {
        self.kind == "judged"
    }
}
