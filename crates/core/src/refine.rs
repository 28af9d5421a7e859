//! Runs the passes in order, each on the last one's output.

use serde::Serialize;

use crate::finding::{apply, locate};
use crate::guard::{Draft, Pass, compatible_edits};
use crate::redaction::redacted;
use crate::revision::Revision;
use crate::{Edit, Finding, Fix, Options, Rule, Safety, Score};

/// One fix can uncover another, so the passes repeat until they settle. Real prompts need two rounds at most.
const MOST_ROUNDS: usize = 10;

/// The result of [`refine`]. Every offset refers to the original text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Refinement {
    /// The prompt with the edits applied.
    pub refined: String,
    /// In order, without overlap.
    pub edits: Vec<Edit>,
    /// The findings that are left to the user.
    pub suggestions: Vec<Finding>,
    /// How specific the prompt was, and is.
    pub score: ScoreChange,
}

/// The scores of the original and of the result.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ScoreChange {
    /// Of the original.
    pub before: Score,
    /// Of the result.
    pub after: Score,
}

/// Applies every safe fix, and the unsafe ones if the options say so. Refining the result changes nothing.
///
/// ```
/// use prompthone_core::{Options, Rule, refine};
///
/// let mut options = Options::default();
/// options.rules = options.rules.without(Rule::MissingFormat);
/// let result = refine("Please run `please build`.", &options);
/// assert_eq!(result.refined, "Run `please build`.");
/// assert_eq!((result.edits[0].rule, result.edits[0].start), (Rule::Filler, 0));
/// ```
pub fn refine(text: &str, options: &Options<'_>) -> Refinement {
    let mut run = Run::start(text, options);
    let rules: Vec<Rule> = options.rules.passes().collect();
    let mut unchanged = 0;
    for &rule in rules.iter().cycle().take(MOST_ROUNDS * rules.len()) {
        let Pass { findings, fixed } = run.draft.run_and_forget(rule, options);
        let applies = |fix: &&Fix| fix.safety == Safety::Safe || (options.unsafe_fixes && fix.safety == Safety::Unsafe);
        let chosen = findings.iter().filter(|finding| finding.fixes.len() == 1).flat_map(|finding| &finding.fixes);
        let edits = compatible_edits(chosen.filter(applies));
        if edits.is_empty() {
            run.left.extend(findings);
            unchanged += 1;
        } else {
            run.advance(&edits, fixed);
            unchanged = 0;
        }
        if unchanged == rules.len() {
            break;
        }
    }
    run.finish()
}

/// Lets the caller decide on each finding that has a safe or unsafe fix.
///
/// `choose` is given the text as the earlier passes left it, and a finding in that text. It returns an index into
/// the finding's fixes, or `None` to skip it.
///
/// ```
/// use prompthone_core::{Options, refine_interactively};
///
/// let mut first_of_each = |_: &str, _: &_| Some(0);
/// let result = refine_interactively("Please handle the form input.", &Options::default(), &mut first_of_each);
/// assert_eq!(result.refined, "Validate the form input.");
/// ```
pub fn refine_interactively(
    text: &str,
    options: &Options<'_>,
    choose: &mut dyn FnMut(&str, &Finding) -> Option<usize>,
) -> Refinement {
    let mut run = Run::start(text, options);
    for rule in options.rules.passes() {
        let mut pass = run.draft.run(rule, options);
        let current = &run.draft.document.text;
        locate(&mut pass.findings, current);
        let can_apply = |fix: &&Fix| fix.safety != Safety::Display;
        let offered = pass.findings.iter().filter(|finding| finding.fixes.iter().any(|fix| can_apply(&fix)));
        let edits = compatible_edits(
            offered.filter_map(|finding| finding.fixes.get(choose(current, finding)?)).filter(can_apply),
        );
        if !edits.is_empty() {
            run.advance(&edits, pass.fixed);
        }
    }
    run.left = options.rules.passes().flat_map(|rule| run.draft.run(rule, options).findings).collect();
    run.finish()
}

struct Run<'t> {
    original: &'t str,
    score_before: Score,
    draft: Draft<'t>,
    revision: Revision,
    /// What the passes since the last change found in the draft.
    left: Vec<Finding>,
    /// The text that `missing-format` added.
    hint: Option<String>,
}

impl<'t> Run<'t> {
    fn start(original: &'t str, options: &Options<'_>) -> Self {
        let draft = Draft::new(original, options.language);
        Self {
            original,
            score_before: Score::of(&draft.document),
            draft,
            revision: Revision::default(),
            left: Vec::new(),
            hint: None,
        }
    }

    /// Applies the edits chosen from a pass. `guarded` spares parsing the result, if it is what they make.
    fn advance(&mut self, edits: &[&Edit], guarded: Option<Draft<'static>>) {
        if let Some(hint) = edits.iter().find(|edit| edit.rule == Rule::MissingFormat) {
            self.hint = Some(hint.replacement.clone());
        }
        self.revision.extend(&self.draft.document.text, edits);
        let text = apply(&self.draft.document.text, edits.iter().copied());
        let guarded = guarded.filter(|draft| draft.document.text == text);
        self.draft = guarded.unwrap_or_else(|| Draft::new(text, self.draft.language));
        self.left.clear();
    }

    fn finish(self) -> Refinement {
        let Self { original, score_before, draft, revision, left: mut suggestions, hint } = self;
        let refined = &draft.document.text;
        for finding in &mut suggestions {
            let span = revision.original_span(finding.start..finding.end);
            (finding.start, finding.end) = (span.start, span.end);
            finding.fixes.retain_mut(|fix| {
                revision.original_edits(refined, &fix.edits).map(|edits| fix.edits = edits).is_some()
            });
        }
        locate(&mut suggestions, original);
        let mut edits = revision.into_edits();
        let hint = hint.and_then(|hint| split_off_hint(edits.last_mut()?, &hint));
        edits.extend(hint);
        let after = if edits.is_empty() { score_before.clone() } else { Score::of(&draft.document) };
        let score = ScoreChange { before: score_before, after };
        redacted(Refinement { refined: draft.document.into_text(), edits, suggestions, score }, &[original])
    }
}

/// Edits that touch are folded into the first, which would put an added hint down to the rule that ended the prompt.
fn split_off_hint(last: &mut Edit, hint: &str) -> Option<Edit> {
    let kept =
        last.replacement.strip_suffix(hint).filter(|_| last.rule != Rule::MissingFormat && last.start < last.end);
    last.replacement.truncate(kept?.len());
    Some(Edit::new(Rule::MissingFormat, last.end..last.end, hint))
}
