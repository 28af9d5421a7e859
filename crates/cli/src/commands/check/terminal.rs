//! The formats for people: `full`, `concise` and `--diff`.

use anyhow::{Context, Result};
use prompthone_core::Severity;
use prompthone_core::internal::{hide_secrets, redacted};
use prompthone_project::checking;
use prompthone_project::prompt::Prompt;
use prompthone_project::results::check::Checked;
use prompthone_project::rewriting::Rewritten;
use prompthone_project::text::{is_obeyed, visible_lines};

use super::problem::{self, Problem};
use crate::batch::Results;
use crate::output;
use crate::prompt_output::warn_if_unpatchable;
use crate::render::style::{BAD, CAUTION, NOTE, STRONG};
use crate::render::{diagnostic, diff};

pub(super) fn print_full(results: &Results<Checked>) -> Result<()> {
    let mut faulty = results.successes().filter(|(prompt, checked)| problem::list(prompt, checked).next().is_some());
    faulty.try_for_each(|(prompt, checked)| {
        let (name, text) = (prompt.file.source.name(), prompt.file.without_secrets());
        let findings = checked.report.findings.iter().map(|finding| diagnostic::with_fixes(&name, text, finding));
        let gates = checked
            .failed_gates
            .iter()
            .map(|failed| diagnostic::of_file(&prompt.label(), failed.gate, &failed.message));
        findings.chain(gates).try_for_each(|shown| output::print_styled(&format!("{shown}\n\n")))
    })
}

pub(super) fn print_concise(results: &Results<Checked>) -> Result<()> {
    results
        .successes()
        .try_for_each(|(prompt, checked)| output::print_styled(&lines(prompt, problem::list(prompt, checked))))
}

/// Standard output holds only the patch, so whatever fails the run is told beside it.
pub(super) fn print_diffs(results: &Results<Checked>) -> Result<()> {
    for file in results.by_file() {
        let changes: Vec<_> = file.iter().map(|(prompt, checked)| checking::fixed(prompt, checked)).collect();
        let changes: Vec<_> = file.iter().map(|(prompt, _)| prompt).zip(&changes).collect();
        let first = &file[0].0;
        match Rewritten::new(&changes).with_context(|| first.file.source.name()) {
            Ok(rewritten) => print_diff(first, &rewritten)?,
            Err(error) => output::warn(format_args!("{error:#}")),
        }
        for (prompt, checked) in file {
            let failing = problem::list(prompt, checked).filter(|problem| problem.severity >= prompt.settings.fail_on);
            output::tell(lines(prompt, failing));
        }
    }
    Ok(())
}

fn print_diff(prompt: &Prompt, Rewritten { new, edits, .. }: &Rewritten) -> Result<()> {
    let (name, old, new) = (prompt.file.source.name(), &*prompt.file.text, &*new.text);
    let exact = diff::unified(&name, old, new, edits);
    let mut shown = diff::unified(&name, &hide_secrets(old), &redacted(hide_secrets(new).into_owned(), &[old]), edits);
    if shown.lines().any(|line| line.contains(is_obeyed)) {
        shown = visible_lines(&shown);
    }
    if shown != exact {
        output::warn(format_args!("{name}: the diff hides a secret or a control character, so it will not apply"));
    }
    if !exact.is_empty() {
        warn_if_unpatchable(prompt);
    }
    output::print_patch(&shown)
}

fn lines<'a>(prompt: &Prompt, problems: impl Iterator<Item = Problem<'a>>) -> String {
    let file = prompt.file.source.name();
    let line = |problem: Problem| {
        let Problem { name, severity, region, .. } = &problem;
        let style = match severity {
            Severity::Error => BAD,
            Severity::Warning => CAUTION,
            _ => NOTE,
        };
        let place = format!("{STRONG}{file}{STRONG:#}:{}:{}", region.line, region.column);
        format!("{place}: {style}{severity}[{name}]{style:#} {}\n", problem.in_one_line())
    };
    problems.map(line).collect()
}
