//! What a comparison finds.

use crate::text::Span;

/// One place where two prompts do not plainly say the same.
#[derive(Debug, Clone)]
pub(crate) struct Difference {
    /// The kind of hard fact that changed. `None` where only the wording differs.
    pub(crate) violation: Option<&'static str>,
    pub(crate) message: String,
    pub(crate) original: Option<Span>,
    pub(crate) candidate: Option<Span>,
    pub(crate) repair: Option<Repair>,
}

/// A way to mend a violation that needs no judgement.
#[derive(Debug, Clone)]
pub(crate) enum Repair {
    /// Put bytes of the original in the place of bytes of the candidate. An empty place gets a block of its own.
    Restore { original: Span, candidate: Span },
    /// Ask for an answer in this language.
    NameLanguage(&'static str),
}

impl Difference {
    pub(super) fn violation(
        kind: &'static str,
        message: String,
        original: Option<Span>,
        candidate: Option<Span>,
    ) -> Self {
        Self { violation: Some(kind), message, original, candidate, repair: None }
    }

    pub(super) fn rewording(message: impl Into<String>, original: Option<Span>, candidate: Option<Span>) -> Self {
        Self { violation: None, message: message.into(), original, candidate, repair: None }
    }
}

/// A violation within a pair of clauses.
#[derive(Debug, Clone)]
pub(super) struct Fault {
    pub(super) kind: &'static str,
    pub(super) message: String,
    pub(super) repair: Option<Repair>,
}

impl Fault {
    pub(super) fn new(kind: &'static str, message: String) -> Self {
        Self { kind, message, repair: None }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Comparison {
    pub(crate) differences: Vec<Difference>,
    /// Lines of the candidate that the original lacks, but that fit what it asks for.
    pub(crate) additions: Vec<Span>,
}
