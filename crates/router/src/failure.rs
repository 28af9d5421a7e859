//! Why an attempt gave no answer.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

/// Why an attempt gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// What went wrong. Safe to log.
    pub kind: FailureKind,
    /// The provider's words or the check's, or empty. It holds no key, but may quote the request.
    pub detail: String,
    /// How long the provider asked to be left alone.
    pub(crate) wait: Option<Duration>,
}

/// The kinds of [`Failure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FailureKind {
    /// The key's variable is not set, so nothing was sent.
    MissingKey,
    /// The model is cooling down, so nothing was sent.
    CoolingDown,
    /// The provider does not accept the key.
    BadKey,
    /// The key may not use this model.
    Forbidden,
    /// The account has no credit left, or has reached its spend cap.
    NoCredit,
    /// The provider serves this account nothing, as for its region or its standing.
    AccountRefused,
    /// The provider has no such model, or has retired it.
    UnknownModel,
    /// Too many requests.
    RateLimited,
    /// The provider failed, or is overloaded.
    ServerError,
    /// The connection could not be made, or broke.
    Unreachable,
    /// The model's timeout passed.
    Timeout,
    /// The time for the whole request passed.
    Deadline,
    /// The provider pointed elsewhere, which is never followed.
    Redirected,
    /// The reply is not in the wire format, or is too large.
    Malformed,
    /// The provider does not take this request, for its size or its shape.
    BadRequest,
    /// The model or a filter declined to answer.
    Declined,
    /// The reply is cut off or empty.
    CutOff,
    /// The caller's check turned the reply down.
    Rejected,
}

impl FailureKind {
    /// Whether the provider's other models would fail alike.
    pub(crate) fn is_account_wide(self) -> bool {
        matches!(self, Self::BadKey | Self::NoCredit | Self::AccountRefused)
    }

    pub(crate) fn because(self, detail: impl Into<String>) -> Failure {
        Failure { kind: self, detail: detail.into(), wait: None }
    }
}

impl From<FailureKind> for Failure {
    fn from(kind: FailureKind) -> Self {
        kind.because("")
    }
}

impl fmt::Display for FailureKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::MissingKey => "no key",
            Self::CoolingDown => "cooling down",
            Self::BadKey => "the key was refused",
            Self::Forbidden => "access denied",
            Self::NoCredit => "out of credit",
            Self::AccountRefused => "the account was refused",
            Self::UnknownModel => "unknown or retired model",
            Self::RateLimited => "rate limited",
            Self::ServerError => "server error",
            Self::Unreachable => "unreachable",
            Self::Timeout => "timed out",
            Self::Deadline => "the overall deadline passed",
            Self::Redirected => "redirected, which is never followed",
            Self::Malformed => "unreadable reply",
            Self::BadRequest => "the request was refused",
            Self::Declined => "declined to answer",
            Self::CutOff => "the reply was cut off or empty",
            Self::Rejected => "the reply was rejected",
        })
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.detail.is_empty() {
            self.kind.fmt(formatter)
        } else {
            write!(formatter, "{}: {}", self.kind, self.detail)
        }
    }
}

impl std::error::Error for Failure {}
