//! Reports faults without changing the prompt.

use serde::Serialize;

use crate::finding::locate;
use crate::guard::Draft;
use crate::redaction::redacted;
use crate::{Finding, Options, Score};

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
    let draft = Draft::new(text, options.language);
    let mut findings: Vec<Finding> = options.rules.iter().flat_map(|rule| draft.run(rule, options).findings).collect();
    if options.instruction_file && !options.strict && !options.unsafe_fixes {
        findings.retain(|finding| !finding.is_quibble);
    }
    locate(&mut findings, text);
    redacted(Report { findings, score: Score::of(&draft.document) }, &[text])
}
