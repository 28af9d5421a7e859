//! Why a model's reply was not taken.

use std::fmt;

/// Why a model's reply was not taken. Its message may quote the prompt, and tells the model what to mend.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rejection {
    kind: &'static str,
    reason: String,
}

impl Rejection {
    pub(super) fn new(kind: &'static str, reason: impl Into<String>) -> Self {
        Self { kind, reason: reason.into() }
    }

    /// Fit for a log, since it holds no text of the prompt: `cut-off`, `malformed`, `answered`, `language`,
    /// `changed-fact`, `lost-answer`, `foreign` or `invented`.
    pub fn kind(&self) -> &'static str {
        self.kind
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.reason)
    }
}

impl std::error::Error for Rejection {}
