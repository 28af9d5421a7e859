//! Keeps secrets out of results. Each entry point hands its result through here, so no rule or report has to take care.

use crate::secret::Secrets;
use crate::{
    Change, Compilation, DiffChange, Edit, Enhancement, Finding, Output, PromptContract, Refinement, Report, Score,
    Verification,
};

/// A result that says something of a prompt.
pub trait Quoting {
    /// Hides the secrets in all of it but the versions of the prompt, and the edits that make them.
    fn hide(&mut self, secrets: &Secrets);
}

/// The result without the secrets of the prompts that it is about.
pub fn redacted<T: Quoting>(mut result: T, prompts: &[&str]) -> T {
    if let Some(secrets) = Secrets::of(prompts) {
        result.hide(&secrets);
    }
    result
}

impl Quoting for String {
    fn hide(&mut self, secrets: &Secrets) {
        *self = secrets.hide(self);
    }
}

impl<T: Quoting> Quoting for Option<T> {
    fn hide(&mut self, secrets: &Secrets) {
        self.iter_mut().for_each(|item| item.hide(secrets));
    }
}

impl<T: Quoting> Quoting for Vec<T> {
    fn hide(&mut self, secrets: &Secrets) {
        self.iter_mut().for_each(|item| item.hide(secrets));
    }
}

/// For showing an edit, which then must not be applied.
impl Quoting for Edit {
    fn hide(&mut self, secrets: &Secrets) {
        self.replacement.hide(secrets);
    }
}

impl Quoting for Finding {
    fn hide(&mut self, secrets: &Secrets) {
        self.message.hide(secrets);
        self.args.hide(secrets);
        self.hint.hide(secrets);
        self.coded_hint.hide(secrets);
        self.word.hide(secrets);
        self.related.iter_mut().for_each(|related| related.message.hide(secrets));
        for fix in &mut self.fixes {
            fix.title.hide(secrets);
            fix.edits.hide(secrets);
        }
    }
}

/// With stars in its text, a fix would overwrite the secret for whoever applied it, so such a one is left out.
fn hide_in_findings(findings: &mut [Finding], secrets: &Secrets) {
    for finding in findings {
        finding.fixes.retain(|fix| fix.edits.iter().all(|edit| secrets.hide(&edit.replacement) == edit.replacement));
        finding.hide(secrets);
    }
}

impl Quoting for Score {
    fn hide(&mut self, secrets: &Secrets) {
        self.dimensions.iter_mut().for_each(|dimension| dimension.evidence.hide(secrets));
    }
}

impl Quoting for Report {
    fn hide(&mut self, secrets: &Secrets) {
        let Self { findings, score } = self;
        hide_in_findings(findings, secrets);
        score.hide(secrets);
    }
}

impl Quoting for Refinement {
    fn hide(&mut self, secrets: &Secrets) {
        let Self { refined: _, edits: _, suggestions, score } = self;
        hide_in_findings(suggestions, secrets);
        score.before.hide(secrets);
        score.after.hide(secrets);
    }
}

impl Quoting for Change {
    fn hide(&mut self, secrets: &Secrets) {
        let Self { kind: _, risk: _, message, code: _, args, original, candidate } = self;
        args.hide(secrets);
        message.hide(secrets);
        original.iter_mut().chain(candidate).for_each(|passage| passage.text.hide(secrets));
    }
}

impl Quoting for DiffChange {
    fn hide(&mut self, secrets: &Secrets) {
        let Self { kind: _, message, section, before, after, related } = self;
        section.hide(secrets);
        message.hide(secrets);
        before.iter_mut().chain(after).chain(related).for_each(|passage| passage.text.hide(secrets));
    }
}

impl Quoting for Verification {
    fn hide(&mut self, secrets: &Secrets) {
        let Self { verdict: _, violations, rewordings, additions } = self;
        violations.hide(secrets);
        rewordings.hide(secrets);
        additions.hide(secrets);
    }
}

impl Quoting for PromptContract {
    fn hide(&mut self, secrets: &Secrets) {
        let Self { language: _, task, coverage, constraints, exclusions, deliverables, entities, output, facts } = self;
        let Output { language: _, format, depth, audience } = output;
        [task, format, depth, audience].into_iter().for_each(|text| text.hide(secrets));
        [coverage, constraints, exclusions, deliverables, entities].into_iter().for_each(|list| list.hide(secrets));
        for fact in facts {
            fact.text.hide(secrets);
            fact.governs.hide(secrets);
        }
    }
}

impl Quoting for Compilation {
    fn hide(&mut self, secrets: &Secrets) {
        self.contract.hide(secrets);
        self.notes.hide(secrets);
        self.coded_notes.hide(secrets);
        self.savings.expected_output_estimated_from.hide(secrets);
        for candidate in &mut self.candidates {
            candidate.violations.hide(secrets);
            candidate.rewordings.hide(secrets);
            candidate.additions.hide(secrets);
            candidate.repairs.hide(secrets);
        }
    }
}

impl Quoting for Enhancement {
    fn hide(&mut self, secrets: &Secrets) {
        self.additions.hide(secrets);
    }
}
