//! Reports faults without changing the prompt.

use serde::Serialize;

use crate::analysis::Document;
use crate::finding::locate;
use crate::guard::Draft;
use crate::redaction::redacted;
use crate::{Finding, Options, Rule, Score};

/// The result of [`check`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Report {
    /// In order of position.
    pub findings: Vec<Finding>,
    /// How specific the prompt is.
    pub score: Score,
}

/// Runs every chosen rule on the text as it stands.
///
/// ```
/// use prompthone_core::{Options, Rule, Severity, check};
///
/// let report = check("Always use tabs.\nNever use tabs.", &Options::default());
/// let finding = &report.findings[0];
/// assert_eq!((finding.rule, finding.severity), (Rule::Contradiction, Severity::Error));
/// assert_eq!((finding.line, finding.related[0].line), (2, 1));
/// ```
pub fn check(text: &str, options: &Options<'_>) -> Report {
    check_with(text, options, Vec::new(), true)
}

/// With what the rules that need a repository have found in the text. Unless it `is_scored`, the score is zero.
pub fn check_with(text: &str, options: &Options<'_>, mut found: Vec<Finding>, is_scored: bool) -> Report {
    let drops_quibbles = options.instruction_file && !options.strict && !options.unsafe_fixes;
    let options = &Options { drops_quibbles, ..options.clone() };
    let draft = Draft::new(text, options.language);
    found.sort_by_key(|finding| finding.start);
    let mut findings: Vec<Finding> = Vec::new();
    for rule in options.rules.iter() {
        let mut own = found.extract_if(.., |finding| finding.rule == rule).collect();
        draft.directives.filter(rule, &mut own);
        findings.extend(own.into_iter().chain(draft.run(rule, options).findings));
    }
    // An import that is broken is a missing path too, and one finding is enough.
    let imports: Vec<usize> =
        findings.iter().filter(|finding| finding.rule == Rule::BrokenImport).map(|import| import.start + 1).collect();
    findings.retain(|finding| finding.rule != Rule::MissingPath || imports.binary_search(&finding.start).is_err());
    if drops_quibbles {
        findings.retain(|finding| !finding.is_quibble);
    }
    locate(&mut findings, text);
    let score = if is_scored { Score::of(&draft.document) } else { Score::of(&Document::parse("", None)) };
    let quotes_nothing = findings.is_empty() && !is_scored;
    redacted(Report { findings, score }, if quotes_nothing { &[] } else { std::slice::from_ref(&text) })
}
