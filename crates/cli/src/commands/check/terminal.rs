//! The formats for people: `full`, `concise` and `--diff`.

use anyhow::Result;
use prompthone_core::internal::{hide_secrets, redacted};
use prompthone_core::{Refinement, Severity};

use super::problem::{self, Problem};
use crate::batch::{Prompt, Results};
use crate::output;
use crate::render::style::{BAD, CAUTION, NOTE, STRONG};
use crate::render::text::{is_obeyed, visible_lines};
use crate::render::{diagnostic, diff};
use crate::results::check::Outcome;

pub(super) fn print_full(results: &Results<Outcome>) -> Result<()> {
    results.successes().try_for_each(|(prompt, outcome)| {
        let (name, text) = (prompt.source.name(), outcome.shown_text(prompt));
        let findings = outcome.report.findings.iter().map(|finding| diagnostic::with_fixes(&name, &text, finding));
        let gates = outcome.failed_gates.iter().map(|failed| diagnostic::of_file(&name, failed.gate, &failed.message));
        findings.chain(gates).try_for_each(|shown| output::print_styled(&format!("{shown}\n\n")))
    })
}

pub(super) fn print_concise(results: &Results<Outcome>) -> Result<()> {
    results
        .successes()
        .try_for_each(|(prompt, outcome)| output::print_styled(&lines(prompt, problem::list(prompt, outcome))))
}

/// Standard output holds only the patch, so whatever fails the run is told beside it.
pub(super) fn print_diffs(results: &Results<Outcome>) -> Result<()> {
    for (prompt, outcome) in results.successes() {
        print_diff(prompt)?;
        let failing = problem::list(prompt, outcome).filter(|problem| problem.severity >= prompt.settings.fail_on);
        output::tell(lines(prompt, failing));
    }
    Ok(())
}

fn print_diff(prompt: &Prompt) -> Result<()> {
    let (name, old) = (prompt.source.name(), &prompt.text);
    let Refinement { refined: new, edits, .. } = prompt.settings.refine(old);
    let exact = diff::unified(&name, old, &new, &edits);
    let mut shown =
        diff::unified(&name, &hide_secrets(old), &redacted(hide_secrets(&new).into_owned(), &[old]), &edits);
    if shown.lines().any(|line| line.contains(is_obeyed)) {
        shown = visible_lines(&shown);
    }
    if shown != exact {
        output::warn(format_args!("{name}: the diff hides a secret or a control character, so it will not apply"));
    }
    if !exact.is_empty() {
        prompt.warn_if_unpatchable();
    }
    output::print_patch(&shown)
}

fn lines<'a>(prompt: &Prompt, problems: impl Iterator<Item = Problem<'a>>) -> String {
    let file = prompt.source.name();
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
