//! Checks the prompts of a run together, so that rules can look across files.

use std::path::PathBuf;

use anyhow::Result;
use prompthone_core::{Edit, Fix, Safety};

use crate::parallel;
use crate::paths::finder::Finder;
use crate::prompt::Prompt;
use crate::results::check::Checked;
use crate::rules::run::{self, Found};

/// A result for each prompt, with the positions of its file. `searched` are the folders that the run was given.
pub fn check(prompts: &[Prompt], searched: &[PathBuf]) -> Vec<Result<Checked>> {
    parallel::map(prompts.iter().zip(run::find(prompts, searched)).collect(), |(prompt, found): (&Prompt, Found)| {
        let finder = Finder::new(prompt.file.source.path(), searched, found.is_portable);
        let mut checked = Checked::in_project(&prompt.text, &prompt.settings, Some(&finder), found)?;
        checked.report.findings.iter_mut().for_each(|finding| prompt.map.place(finding));
        Ok(checked)
    })
}

/// The prompt with its fixes, and the edits that make it: those of `refine`, and those of the other findings that
/// do not cross them.
pub fn fixed(prompt: &Prompt, checked: &Checked) -> (String, Vec<Edit>) {
    let mut edits = prompt.settings.as_reported().refine(&prompt.text).edits;
    let is_wanted =
        |fix: &&Fix| fix.safety == Safety::Safe || (fix.safety == Safety::Unsafe && prompt.settings.unsafe_fixes);
    let findings = checked.report.findings.iter().filter(|finding| !finding.rule.is_pass());
    for fix in findings.filter_map(|finding| finding.fixes.first().filter(is_wanted)) {
        let slot = |edits: &[Edit], edit: &Edit| edits.partition_point(|other| other.end < edit.start);
        if fix.edits.iter().all(|edit| edits.get(slot(&edits, edit)).is_none_or(|next| edit.end < next.start)) {
            fix.edits.iter().for_each(|edit| edits.insert(slot(&edits, edit), edit.clone()));
        }
    }
    let (mut text, mut copied) = (String::new(), 0);
    for edit in &edits {
        text.extend([&prompt.text[copied..edit.start], &edit.replacement]);
        copied = edit.end;
    }
    (text + &prompt.text[copied..], edits)
}

/// Applies the fixes to the files, and gives the prompts as they now are, each with what is left to report.
pub fn fix(prompts: Vec<Prompt>, searched: &[PathBuf]) -> Vec<(Prompt, Result<Checked>)> {
    let revise = |(prompt, checked): (&Prompt, Result<Checked>)| {
        prompt.revised(&checked.map_or_else(|_| prompt.text.to_string(), |checked| fixed(prompt, &checked).0))
    };
    let revised = parallel::map(prompts.iter().zip(check(&prompts, searched)).collect(), revise);
    // Checked first, so that a file is never rewritten by a run that then reports nothing about it.
    let results = check(&revised, searched);
    parallel::map(prompts.into_iter().zip(revised).zip(results).collect(), |((old, new), result)| {
        let result = result.and_then(|checked| Ok(Checked { fixed: old.save(&new.text)?, ..checked }));
        (new, result)
    })
}
