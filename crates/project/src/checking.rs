//! Checks the prompts of a run together. Here every prompt and every report is at hand, for rules across files.

use std::path::PathBuf;

use anyhow::Result;

use crate::parallel;
use crate::paths::finder::Finder;
use crate::prompt::Prompt;
use crate::results::check::Checked;

/// A result for each prompt, with the positions of its file. `searched` are the folders that the run was given.
pub fn check(prompts: &[Prompt], searched: &[PathBuf]) -> Vec<Result<Checked>> {
    parallel::map(prompts.iter().collect(), |prompt: &Prompt| {
        let finder = Finder::new(prompt.file.source.path(), searched);
        let mut checked = Checked::in_project(&prompt.text, &prompt.settings, Some(&finder))?;
        checked.report.findings.iter_mut().for_each(|finding| prompt.map.place(finding));
        Ok(checked)
    })
}

/// Applies the fixes to the files, and gives the prompts as they now are, each with what is left to report.
pub fn fix(prompts: Vec<Prompt>, searched: &[PathBuf]) -> Vec<(Prompt, Result<Checked>)> {
    let revise = |prompt: &Prompt| prompt.revised(&prompt.settings.refine(&prompt.text).refined);
    let revised = parallel::map(prompts.iter().collect(), revise);
    // Checked first, so that a file is never rewritten by a run that then reports nothing about it.
    let results = check(&revised, searched);
    parallel::map(prompts.into_iter().zip(revised).zip(results).collect(), |((old, new), result)| {
        let result = result.and_then(|checked| Ok(Checked { fixed: old.save(&new.text)?, ..checked }));
        (new, result)
    })
}
