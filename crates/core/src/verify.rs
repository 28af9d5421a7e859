//! A semantic diff for prompts.

use std::fmt;

use serde::Serialize;

use crate::Language;
use crate::contract::{self, Difference};
use crate::guard::Draft;
use crate::text::Span;

/// Settings for [`verify`]. Start from the default, then set fields.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// The language of the original. By default each sentence is judged on its own.
    pub language: Option<Language>,
}

/// Whether a rewrite asks for the same thing. No verdict proves equal meaning.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// Every fact and content word is accounted for, in its role.
    Preserved,
    /// The hard facts hold, but the wording differs beyond what can be checked.
    Unverified,
    /// A hard fact changed, or a whole instruction came or went.
    Violated,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Preserved => "preserved",
            Self::Unverified => "unverified",
            Self::Violated => "violated",
        })
    }
}

/// The result of [`verify`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The worst that was found.
    pub verdict: Verdict,
    /// The hard facts and instructions that changed.
    pub violations: Vec<Change>,
    /// The places where the wording differs and no hard fact does.
    pub rewordings: Vec<Change>,
    /// Added lines that fit what the original asks for, and so do not count against the candidate.
    pub additions: Vec<String>,
}

/// One place where the two prompts differ.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// What changed, such as `number` or `negation`; `wording` for a rewording.
    pub kind: &'static str,
    /// How it changed.
    pub message: String,
    /// The clauses in the original; `None` for an addition.
    pub original: Option<Passage>,
    /// The clauses in the candidate; `None` for an omission.
    pub candidate: Option<Passage>,
}

/// A part of a prompt.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Passage {
    /// Its text; a long one is cut short and ends in `…`.
    pub text: String,
    /// Its first byte.
    pub start: usize,
    /// The byte after its last.
    pub end: usize,
}

impl Passage {
    pub(crate) fn of(text: &str, span: Span) -> Self {
        const MOST_CHARACTERS: usize = 400;
        let whole = &text[span.clone()];
        let text = whole
            .char_indices()
            .nth(MOST_CHARACTERS)
            .map_or_else(|| whole.to_owned(), |(end, _)| format!("{}…", &whole[..end]));
        Self { text, start: span.start, end: span.end }
    }
}

/// Checks a rewrite against what the original asks for.
///
/// ```
/// use prompthone_core::{Verdict, VerifyOptions, verify};
///
/// let result = verify("List at least 3 risks.", "List 3 risks.", &VerifyOptions::default());
/// assert_eq!(result.verdict, Verdict::Violated);
/// assert_eq!(result.violations[0].message, r#""at least 3" became "3""#);
/// ```
pub fn verify(original: &str, candidate: &str, options: &VerifyOptions) -> Verification {
    let (before, after) = (Draft::new(original, options.language), Draft::new(candidate, options.language));
    let comparison = contract::compare((&before.document, before.contract()), (&after.document, after.contract()));
    let change = |difference: Difference| Change {
        kind: difference.violation.unwrap_or("wording"),
        message: difference.message,
        original: difference.original.map(|span| Passage::of(original, span)),
        candidate: difference.candidate.map(|span| Passage::of(candidate, span)),
    };
    let (rewordings, violations): (Vec<_>, Vec<_>) =
        comparison.differences.into_iter().map(change).partition(|change| change.kind == "wording");
    let verdict = match (violations.is_empty(), rewordings.is_empty()) {
        (false, _) => Verdict::Violated,
        (true, false) => Verdict::Unverified,
        (true, true) => Verdict::Preserved,
    };
    let additions = comparison.additions.into_iter().map(|span| candidate[span].to_owned()).collect();
    Verification { verdict, violations, rewordings, additions }
}
