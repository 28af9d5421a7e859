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
}

/// A violation within a pair of clauses: its kind and its message.
pub(super) type Fault = (&'static str, String);

#[derive(Debug, Default)]
pub(crate) struct Comparison {
    pub(crate) differences: Vec<Difference>,
    /// Lines of the candidate that the original lacks, but that fit what it asks for.
    pub(crate) additions: Vec<Span>,
}
