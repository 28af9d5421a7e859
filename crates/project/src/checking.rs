//! Checks the prompts of a run together, so that rules can look across files.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use prompthone_core::{Edit, Finding, Fix, RuleSet, Safety};

use crate::parallel;
use crate::paths::finder::Finder;
use crate::paths::place::Links;
use crate::paths::runtime;
use crate::prompt::Prompt;
use crate::results::check::Checked;
use crate::rewriting::{self, Change, Rewritten};
use crate::rules::run::{self, Found};

/// A result for each prompt, with the positions of its file. `searched` are the folders that the run was given.
pub fn check(prompts: &[Prompt], searched: &[PathBuf]) -> Vec<Result<Checked>> {
    let links = Links::default();
    let check = |(prompt, found): (&Prompt, Found)| {
        let finder = Finder::new(&prompt.file, searched, found.is_portable, &links);
        let mut checked = Checked::in_project(&prompt.text, &prompt.as_sent(), &prompt.settings, Some(&finder), found)?;
        checked.report.findings.iter_mut().for_each(|finding| prompt.place(finding));
        checked.report.findings.retain(|finding| prompt.settings.shows(finding));
        Ok(checked)
    };
    let mut results = parallel::map(prompts.iter().zip(run::find(prompts, searched)).collect(), check);
    let reports = prompts.iter().zip(&mut results);
    runtime::clear(reports.filter_map(|(prompt, result)| Some((prompt, &mut result.as_mut().ok()?.report.findings))));
    results
}

/// The fixes of `refine`, and those of the other findings that do not cross them.
pub fn fixed(prompt: &Prompt, checked: &Checked) -> Change {
    if prompt.string.is_none() {
        return fixed_with(prompt, &checked.report.findings);
    }
    // The result's own fixes are in the file's offsets and quoting, and there is none if the prompt is left alone.
    if checked.report.findings.iter().all(|finding| finding.fixes.is_empty()) {
        return Change::none(prompt);
    }
    fixed_with(prompt, &prompt.settings.check(&prompt.text, None, Vec::new()).findings)
}

fn fixed_with(prompt: &Prompt, findings: &[Finding]) -> Change {
    let (settings, is_string) = (&prompt.settings, prompt.string.is_some());
    let (refinement, refined) = rewriting::refine(prompt, &settings.as_reported());
    let mut edits = refinement.edits;
    // Where one edit of a pass cannot be written in the string, its other fixes are made one by one.
    let has_run: RuleSet = edits.iter().map(|edit| edit.rule).collect();
    let is_left = |finding: &&Finding| {
        !finding.rule.is_pass() || (is_string && finding.fixes.len() == 1 && !has_run.contains(finding.rule))
    };
    let is_wanted = |fix: &&Fix| {
        (fix.safety == Safety::Safe || (fix.safety == Safety::Unsafe && settings.unsafe_fixes))
            && prompt.spell(&fix.edits).is_some()
    };
    for fix in findings.iter().filter(is_left).filter_map(|finding| finding.fixes.first().filter(is_wanted)) {
        let slot = |edits: &[Edit], edit: &Edit| edits.partition_point(|other| other.end < edit.start);
        if fix.edits.iter().all(|edit| edits.get(slot(&edits, edit)).is_none_or(|next| edit.end < next.start)) {
            fix.edits.iter().for_each(|edit| edits.insert(slot(&edits, edit), edit.clone()));
        }
    }
    Change::new(prompt, &edits).unwrap_or(refined)
}

/// Applies the fixes to the files, and gives the prompts as they now are, each with what is left to report.
pub fn fix(prompts: Vec<Prompt>, searched: &[PathBuf]) -> Vec<(Prompt, Result<Checked>)> {
    let change = |(prompt, checked): (&Prompt, Result<Checked>)| {
        checked.map_or_else(|_| Change::none(prompt), |checked| fixed(prompt, &checked))
    };
    let changes = parallel::map(prompts.iter().zip(check(&prompts, searched)).collect(), change);
    let changes: Vec<(&Prompt, &Change)> = prompts.iter().zip(&changes).collect();
    let files: Vec<_> = changes.chunk_by(|one, next| one.0.shares_file_with(next.0)).collect();
    let rewritten = parallel::map(files.clone(), Rewritten::new);
    let revised = files.iter().zip(&rewritten).flat_map(|(changes, rewritten)| match rewritten {
        Ok(rewritten) => rewritten.prompts.clone(),
        Err(_) => changes.iter().map(|&(prompt, _)| prompt.clone()).collect(),
    });
    let revised: Vec<Prompt> = revised.collect();
    // Checked first, so that a file is never rewritten by a run that then reports nothing about it.
    let mut results = check(&revised, searched).into_iter();
    let results = files.iter().map(|changes| results.by_ref().take(changes.len()).collect());
    let saved = parallel::map(files.iter().zip(rewritten).zip(results).collect(), |((changes, rewritten), results)| {
        save(changes, rewritten, results)
    });
    revised.into_iter().zip(saved.into_iter().flatten()).collect()
}

/// If the file is not saved, that is the result of each of its prompts.
fn save(
    changes: &[(&Prompt, &Change)],
    file: Result<Rewritten>,
    results: Vec<Result<Checked>>,
) -> Vec<Result<Checked>> {
    let saved = results.into_iter().collect::<Result<Vec<_>>>().and_then(|results| Ok((file?.save()?, results)));
    match saved {
        Ok((is_saved, results)) => (results.into_iter().zip(changes))
            .map(|(checked, (_, change))| Ok(Checked { fixed: is_saved && !change.edits.is_empty(), ..checked }))
            .collect(),
        Err(error) => changes.iter().map(|_| Err(anyhow!("{error:#}"))).collect(),
    }
}
