//! Holds every safe fix to the Contract. One that fails is graded unsafe.

use std::cell::OnceCell;

use crate::analysis::Document;
use crate::contract::{self, Aim, Contract};
use crate::directive::Directives;
use crate::finding::apply;
use crate::revision::Revision;
use crate::text::Span;
use crate::{Edit, Finding, Fix, Language, Options, Rule, Safety};

/// Each attempt parses the whole prompt, so their number is bounded; after the last, no fix of the pass is safe.
const ATTEMPTS: usize = 4;

/// From this many bytes on, memory matters more than reading some sentences twice.
const LARGE_TEXT: usize = 1 << 20;

/// One revision of a prompt. Its Contract is read only if a fix needs it.
pub(crate) struct Draft<'t> {
    pub(crate) document: Document<'t>,
    contract: OnceCell<Contract>,
    pub(crate) directives: Directives,
    pub(crate) language: Option<Language>,
}

/// The findings of one rule, and the result of applying their safe fixes, if there are any.
pub(crate) struct Pass {
    pub(crate) findings: Vec<Finding>,
    pub(crate) fixed: Option<Draft<'static>>,
}

impl<'t> Draft<'t> {
    pub(crate) fn new(text: impl Into<std::borrow::Cow<'t, str>>, language: Option<Language>) -> Self {
        let document = Document::parse(text, language);
        Self { directives: Directives::read(&document), document, contract: OnceCell::new(), language }
    }

    pub(crate) fn contract(&self) -> &Contract {
        self.contract.get_or_init(|| Contract::read(&self.document))
    }

    /// The prompt as a model should get it.
    pub(crate) fn without_directives(&self) -> String {
        self.directives.strip(&self.document.text).into_owned()
    }

    pub(crate) fn run(&self, rule: Rule, options: &Options<'_>) -> Pass {
        let findings = self.find(rule, options);
        // The other rules mend faults, which may well change what the prompt says.
        if rule.is_pass() { self.guarded(findings) } else { Pass { findings, fixed: None } }
    }

    /// As `run`, but a large draft first drops what the rule has read, and reads it again if asked.
    pub(crate) fn run_and_forget(&mut self, rule: Rule, options: &Options<'_>) -> Pass {
        let findings = self.find(rule, options);
        let has_fix = findings.iter().flat_map(|finding| &finding.fixes).any(|fix| fix.safety == Safety::Safe);
        if has_fix && self.document.text.len() >= LARGE_TEXT {
            self.document.forget_clauses();
        }
        self.guarded(findings)
    }

    /// Settles the usual case without ever holding both documents and both Contracts.
    fn is_plainly_kept_by(&self, text: &str) -> bool {
        let fixed = Document::parse(text, self.language);
        let (language, new) = (fixed.language, Contract::read(&fixed));
        drop(fixed);
        language == self.document.language
            && contract::is_plainly_kept((&self.document, &Contract::read(&self.document)), (text, &new))
    }

    fn find(&self, rule: Rule, options: &Options<'_>) -> Vec<Finding> {
        if self.document.quotes_itself && rule.is_pass() {
            return Vec::new();
        }
        let mut findings = (rule.definition().find)(&self.document, options);
        self.directives.filter(rule, &mut findings);
        findings
    }

    fn guarded(&self, mut findings: Vec<Finding>) -> Pass {
        let fixed = self.guard(findings.iter_mut().flat_map(|finding| &mut finding.fixes).collect());
        Pass { findings, fixed }
    }

    pub(crate) fn guard(&self, mut fixes: Vec<&mut Fix>) -> Option<Draft<'static>> {
        fixes.sort_by_key(|fix| fix.span().start);
        for _ in 0..ATTEMPTS {
            fixes.retain(|fix| fix.safety == Safety::Safe);
            let edits = compatible_edits(fixes.iter().map(|fix| &**fix));
            if edits.is_empty() {
                return None;
            }
            let text = apply(&self.document.text, edits.iter().copied());
            if text.len() >= LARGE_TEXT && self.is_plainly_kept_by(&text) {
                return Some(Draft::new(text, self.language));
            }
            let fixed = Draft::new(text, self.language);
            let comparison =
                contract::compare((&self.document, self.contract()), (&fixed.document, fixed.contract()), Aim::Verify);
            if comparison.differences.is_empty() {
                return Some(fixed);
            }
            let revision = Revision::of(edits.into_iter().cloned().collect());
            for difference in comparison.differences {
                let in_original = difference.candidate.map(|span| revision.original_span(span));
                if let Some(span) = difference.original.or(in_original) {
                    demote_culprits(&mut fixes, span);
                }
            }
        }
        fixes.into_iter().for_each(|fix| fix.safety = Safety::Unsafe);
        None
    }
}

/// Blames the fixes that touch a difference, or else the nearest one before it.
fn demote_culprits(fixes: &mut [&mut Fix], difference: Span) {
    let before_end = fixes.partition_point(|fix| fix.span().start <= difference.end).max(1);
    let Some(candidates) = fixes.get_mut(..before_end) else { return };
    let touching = candidates.iter().rev().take_while(|fix| fix.span().end >= difference.start).count();
    candidates.iter_mut().rev().take(touching.max(1)).for_each(|fix| fix.safety = Safety::Unsafe);
}

/// The edits of as many fixes as do not overlap, in order. The others wait for the next round.
pub(crate) fn compatible_edits<'f>(fixes: impl Iterator<Item = &'f Fix>) -> Vec<&'f Edit> {
    let mut taken: std::collections::BTreeMap<(usize, usize), &Edit> = std::collections::BTreeMap::new();
    for fix in fixes {
        let is_free = |edit: &Edit| {
            let before = taken.range(..(edit.end.max(edit.start + 1), 0)).next_back();
            before.is_none_or(|(&(start, end), _)| end <= edit.start && start < edit.start)
        };
        if fix.edits.iter().all(is_free) {
            taken.extend(fix.edits.iter().map(|edit| ((edit.start, edit.end), edit)));
        }
    }
    taken.into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fix_that_loses_a_fact_is_demoted_and_the_others_apply() {
        let draft = Draft::new("Please add tests. Do not push. Please be brief.", None);
        let cut =
            |span| Fix { title: String::new(), safety: Safety::Safe, edits: vec![Edit::new(Rule::Filler, span, "")] };
        let mut fixes = [cut(0..7), cut(18..25), cut(31..38)];
        let fixed = draft.guard(fixes.iter_mut().collect()).unwrap();
        assert_eq!(fixed.document.text, "add tests. Do not push. be brief.");
        assert_eq!(fixes.map(|fix| fix.safety), [Safety::Safe, Safety::Unsafe, Safety::Safe]);
    }

    #[test]
    fn a_large_prompt_is_guarded_as_a_small_one_is() {
        let draft = Draft::new("Please add tests. Do not push.", None);
        assert!(draft.is_plainly_kept_by("Add tests. Do not push."));
        for harmed in ["Add tests. Push.", "Add tests.", "Add tests. Do not\u{200b} push."] {
            assert!(!draft.is_plainly_kept_by(harmed), "{harmed}");
        }
    }

    /// A wrong rule, which takes these words for filler wherever they stand and calls each cut safe.
    fn cut_by_spelling(text: &str) -> Vec<Fix> {
        let found = ["just ", "very ", "please ", "simply "].into_iter().flat_map(|word| text.match_indices(word));
        let edits = found.map(|(at, word)| vec![Edit::new(Rule::Filler, at..at + word.len(), "")]);
        edits.map(|edits| Fix { title: String::new(), safety: Safety::Safe, edits }).collect()
    }

    #[test]
    fn a_rule_that_misjudges_a_word_is_stopped() {
        for text in [
            "Return just the code.",
            "Keep the very first line.",
            "Write ads that please the client.",
            "Do not simply repeat the question.",
        ] {
            let mut fixes = cut_by_spelling(text);
            assert!(Draft::new(text, None).guard(fixes.iter_mut().collect()).is_none(), "{text}");
            assert_eq!(fixes[0].safety, Safety::Unsafe, "{text}");
        }
        let text = "Add tests, and please keep them short.";
        let fixed = Draft::new(text, None).guard(cut_by_spelling(text).iter_mut().collect()).unwrap();
        assert_eq!(fixed.document.text, "Add tests, and keep them short.");
    }
}
