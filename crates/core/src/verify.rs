//! A semantic diff for prompts.

use std::fmt;

use serde::Serialize;

use crate::contract::{self, Difference, Repair};
use crate::finding::apply;
use crate::guard::Draft;
use crate::redaction::redacted;
use crate::revision::Revision;
use crate::text::Span;
use crate::{Edit, Language, PromptContract, xml};

/// Settings for [`verify`] and [`contract`](contract()). Start from the default, then set fields.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// The language of the original. By default each sentence is judged on its own.
    pub language: Option<Language>,
}

/// Whether a rewrite asks for the same thing. No verdict proves equal meaning.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
    redacted(Checked::new(&Draft::new(original, options.language), candidate).verification, &[original, candidate])
}

/// Reads what a prompt asks for.
///
/// ```
/// use prompthone_core::{VerifyOptions, contract};
///
/// let asked = contract("Summarise the report. Do not name anyone.", &VerifyOptions::default());
/// assert_eq!(asked.task.as_deref(), Some("Summarise the report."));
/// assert!(asked.facts.iter().any(|fact| fact.kind == "negation"));
/// ```
pub fn contract(text: &str, options: &VerifyOptions) -> PromptContract {
    let draft = Draft::new(text, options.language);
    redacted(draft.contract().summary(&draft.document), &[text])
}

/// A verification, with what `compile` needs beside it.
pub(crate) struct Checked {
    pub(crate) verification: Verification,
    /// The candidate's.
    pub(crate) language: Option<Language>,
    pub(crate) repairs: Vec<Repair>,
}

impl Checked {
    pub(crate) fn new(before: &Draft<'_>, candidate: &str) -> Self {
        let original = &*before.document.text;
        // Tags that the original has too are part of it, and are compared like any protected text.
        let is_wrapped = |_: &Vec<Edit>| {
            xml::unwrapping(original).is_none() || (candidate.contains("&lt;/") && !original.contains("&lt;/"))
        };
        let unwrapping = xml::unwrapping(candidate).filter(is_wrapped).unwrap_or_default();
        let after = read_candidate(before, apply(candidate, &unwrapping));
        let wrapping = Revision::of(unwrapping);
        let comparison = contract::compare((&before.document, before.contract()), (&after.document, after.contract()));

        let mut differences = comparison.differences;
        differences.sort_by_key(|difference| difference.original.as_ref().map_or(usize::MAX, |span| span.start));
        let repairs =
            differences.iter().filter_map(|difference| difference.repair.clone()).map(|repair| match repair {
                Repair::Restore { original, candidate } => {
                    Repair::Restore { original, candidate: wrapping.original_span(candidate) }
                }
                other => other,
            });
        let repairs = repairs.collect();
        let changes = |differences: Vec<Difference>| {
            let changes = differences.into_iter().map(|difference| Change {
                kind: difference.violation.unwrap_or("wording"),
                message: difference.message,
                original: difference.original.map(|span| Passage::of(original, span)),
                candidate: difference.candidate.map(|span| Passage::of(candidate, wrapping.original_span(span))),
            });
            changes.collect::<Vec<_>>()
        };
        let (violations, rewordings): (Vec<_>, Vec<_>) =
            differences.into_iter().partition(|difference| difference.violation.is_some());
        let verdict = match (violations.is_empty(), rewordings.is_empty()) {
            (false, _) => Verdict::Violated,
            (true, false) => Verdict::Unverified,
            (true, true) => Verdict::Preserved,
        };
        let additions = comparison.additions.into_iter().map(|span| after.document.text[span].to_owned()).collect();
        let verification =
            Verification { verdict, violations: changes(violations), rewordings: changes(rewordings), additions };
        Self { verification, language: after.document.language, repairs }
    }
}

/// A language that was set for the original holds for the candidate too, unless that is plainly in another.
fn read_candidate(original: &Draft<'_>, text: String) -> Draft<'static> {
    let detected = Draft::new(text, None);
    let is_alike = || {
        detected.document.language == original.language
            || detected.document.language == Draft::new(&*original.document.text, None).document.language
    };
    if original.language.is_none() {
        return detected;
    }
    let as_set = Draft::new(detected.document.text.to_string(), original.language);
    if is_alike() || !contract::is_translation(original.contract(), as_set.contract()) { as_set } else { detected }
}
