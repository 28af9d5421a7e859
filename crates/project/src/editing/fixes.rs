//! The fixes that an editor may apply. As for `check --fix`, code and data must parse as before.

use prompthone_core::{Edit, Finding, Fix, Safety};

use super::OpenFile;
use crate::checking;
use crate::prompt::Prompt;
use crate::results::check::Checked;
use crate::rewriting::{Change, Rewritten};

impl OpenFile {
    /// Without those that rest on a guess.
    pub fn fixes<'f>(&self, finding: &'f Finding) -> Vec<&'f Fix> {
        let mut fixes: Vec<&Fix> = finding.fixes.iter().filter(|fix| fix.safety != Safety::Display).collect();
        if let Some(prompt) = self.prompt_with(finding).filter(|prompt| prompt.string.is_some() && !fixes.is_empty()) {
            let changes = changes_for(prompt, finding);
            let is_sound = |change| Rewritten::new(&[(prompt, change)]).is_ok();
            fixes.retain(|fix| changes.iter().find(|change| change.edits == fix.edits).is_some_and(is_sound));
        }
        fixes
    }

    /// What `check --fix` would change, without the unsafe fixes even if the settings allow them.
    pub fn safe_edits(&self) -> &[Edit] {
        self.safe_edits.get_or_init(|| {
            let fixable = || self.results.iter().filter(|(_, checked)| !checked.report.findings.is_empty());
            let changes: Vec<Change> = fixable().map(safe_change).collect();
            let changes: Vec<_> = fixable().map(|(prompt, _)| prompt).zip(&changes).collect();
            Rewritten::new(&changes).map(|file| file.edits).unwrap_or_default()
        })
    }
}

/// A finding's fixes are in the file's quoting, so what each makes of the string is worked out again.
fn changes_for(prompt: &Prompt, finding: &Finding) -> Vec<Change> {
    let is_same =
        |own: &&Finding| own.rule == finding.rule && prompt.in_file(own.start..own.end).start == finding.start;
    let own = prompt.settings.check(&prompt.text, None, Vec::new()).findings;
    own.iter().filter(is_same).flat_map(|own| &own.fixes).filter_map(|fix| Change::new(prompt, &fix.edits)).collect()
}

fn safe_change((prompt, checked): &(Prompt, Checked)) -> Change {
    let mut prompt = prompt.clone();
    prompt.settings.unsafe_fixes = false;
    checking::fixed(&prompt, checked)
}
