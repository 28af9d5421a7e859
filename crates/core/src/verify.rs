//! A semantic diff for prompts.

use std::fmt;

use serde::Serialize;

use crate::contract::{self, Aim, Comparison, Difference, Repair, Risk};
use crate::finding::apply;
use crate::guard::Draft;
use crate::message::{Arguments, Message};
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
    /// No hard fact is shown to have changed, but the wording differs.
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
    /// The places where the wording differs and no hard fact does, the riskiest first.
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
    /// Why a rewording deserves a look: `opposite`, `roles`, `verb`, `fact`, `replaced`, `dropped` or `added`.
    pub risk: Option<&'static str>,
    /// How it changed.
    pub message: String,
    /// Names the wording of `message`, for a client that has its own.
    pub code: &'static str,
    /// What that wording leaves open.
    pub args: Arguments,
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
    /// The very words that differ.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "schema", schemars(default))]
    pub marks: Vec<Mark>,
}

/// Some words of a prompt.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Mark {
    /// Their first byte in the prompt.
    pub start: usize,
    /// The byte after their last.
    pub end: usize,
}

impl Passage {
    /// The original's and the candidate's.
    pub(crate) fn of_both(texts: [&str; 2], difference: &Difference) -> [Option<Self>; 2] {
        let spans = [&difference.original, &difference.candidate];
        [0, 1].map(|side| {
            let span = spans[side].clone()?;
            let marks = difference.marks[side].iter().filter(|mark| span.start <= mark.start && mark.end <= span.end);
            let marks = marks.map(|mark| Mark { start: mark.start, end: mark.end }).collect();
            Some(Self { marks, ..Self::of(texts[side], span) })
        })
    }

    pub(crate) fn of(text: &str, span: Span) -> Self {
        const MOST_CHARACTERS: usize = 400;
        let whole = &text[span.clone()];
        let text = whole
            .char_indices()
            .nth(MOST_CHARACTERS)
            .map_or_else(|| whole.to_owned(), |(end, _)| format!("{}…", &whole[..end]));
        Self { text, start: span.start, end: span.end, marks: Vec::new() }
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
        let (Comparison { mut differences, additions, .. }, language) = compare(before, candidate, Aim::Verify);
        differences.sort_by_key(|difference| {
            let place = difference.original.as_ref().map_or(usize::MAX, |span| span.start);
            (difference.violation.is_none(), difference.risk.is_none(), difference.risk, place)
        });
        let change = |difference: &Difference| {
            let [original, candidate] = Passage::of_both([&before.document.text, candidate], difference);
            let (kind, risk) = (difference.violation.unwrap_or("wording"), difference.risk.map(Risk::name));
            let Message { english, coded } = difference.message.clone();
            Change { kind, risk, message: english, code: coded.code, args: coded.args, original, candidate }
        };
        let (violations, rewordings) = differences.split_at(differences.partition_point(|it| it.violation.is_some()));
        let verdict = match (violations, rewordings) {
            ([], []) => Verdict::Preserved,
            ([], _) => Verdict::Unverified,
            _ => Verdict::Violated,
        };
        let verification = Verification {
            verdict,
            violations: violations.iter().map(change).collect(),
            rewordings: rewordings.iter().map(change).collect(),
            additions: additions.into_iter().map(|span| candidate[span].to_owned()).collect(),
        };
        Self { verification, language, repairs: differences.into_iter().filter_map(|it| it.repair).collect() }
    }
}

/// How the candidate differs, without the tags that `compile` wraps a prompt in, and what language it is in.
pub(crate) fn compare(before: &Draft<'_>, candidate: &str, aim: Aim) -> (Comparison, Option<Language>) {
    let original = &*before.document.text;
    // Tags that the original has too are part of it, and are compared like any protected text.
    let is_wrapped = |_: &Vec<Edit>| {
        xml::unwrapping(original).is_none() || (candidate.contains("&lt;/") && !original.contains("&lt;/"))
    };
    let unwrapping = xml::unwrapping(candidate).filter(is_wrapped).unwrap_or_default();
    let after = read_candidate(before, apply(candidate, &unwrapping));
    let readings = [before, &after].map(|draft| (&draft.document, draft.contract()));
    let mut comparison = contract::compare_openly(readings[0], readings[1], before.language, aim);

    let wrapping = Revision::of(unwrapping);
    let place = |span: &mut Span| *span = wrapping.original_span(span.clone());
    comparison.additions.iter_mut().for_each(place);
    for difference in &mut comparison.differences {
        difference.candidate.iter_mut().chain(&mut difference.related).chain(&mut difference.marks[1]).for_each(place);
        if let Some(Repair::Restore { candidate, .. }) = &mut difference.repair {
            place(candidate);
        }
    }
    (comparison, after.document.language)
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
