//! The end of a run: the totals, then each prompt's tokens and score, or for a big run the count of each rule.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

use prompthone_core::{Finding, Safety, Severity};
use prompthone_project::files::kind;
use prompthone_project::prompt::Prompt;
use prompthone_project::results::check::Checked;
use prompthone_project::source::Source;
use prompthone_project::text::{counted, visible};

use crate::batch::Results;
use crate::render::style::{CAUTION, GOOD, STRONG};
use crate::render::text::widest;
use crate::render::{score, tokens};

const MAX_UNREAD_NAMES: usize = 3;
pub(super) const MAX_LISTED_PROMPTS: usize = 12;

/// `known` findings were left out for being in the baseline.
pub(super) fn render(results: &Results<Checked>, unread: &[PathBuf], known: usize, is_big: bool) -> String {
    if results.successes().next().is_none() {
        return not_read(unread);
    }
    let tally = tally(results, unread.is_empty() && !results.has_gaps && results.failures().next().is_none());
    let known = if known > 0 { format!(" The baseline holds {known} more.") } else { String::new() };
    let details = if is_big { by_rule(results) } else { table(results) };
    format!("{}{tally}{}{known}\n{details}{}", fixed(results), remedy(results), not_read(unread),)
}

fn by_rule(results: &Results<Checked>) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    findings(results).for_each(|(_, finding)| *counts.entry(finding.rule.name()).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let width = widest(counts.iter().map(|(_, count)| count.to_string()));
    let rows: String = counts.iter().map(|(rule, count)| format!("  {count:>width$}  {rule}\n")).collect();
    format!("{rows}Checked {}.\n", what_was_checked(results))
}

fn what_was_checked(results: &Results<Checked>) -> String {
    let files = counted(results.by_file().len(), "file");
    if results.successes().all(|(prompt, _)| prompt.name().is_none()) {
        return files;
    }
    format!("{} in {files}", counted(results.successes().count(), "prompt"))
}

fn not_read(files: &[PathBuf]) -> String {
    if files.is_empty() {
        return String::new();
    }
    let names: Vec<String> = files.iter().take(MAX_UNREAD_NAMES).map(|file| visible(&file.to_string_lossy())).collect();
    let rest = match files.len() - names.len() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    format!("{CAUTION}Not checked:{CAUTION:#} {}{rest}. A search does not read this kind of file.\n", names.join(", "))
}

fn fixed(results: &Results<Checked>) -> String {
    match results.by_file().iter().filter(|file| file.iter().any(|(_, checked)| checked.fixed)).count() {
        0 => String::new(),
        files => format!("Fixed {}. ", counted(files, "file")),
    }
}

fn findings(results: &Results<Checked>) -> impl Iterator<Item = (&Prompt, &Finding)> {
    results.successes().flat_map(|(prompt, checked)| checked.report.findings.iter().map(move |found| (prompt, found)))
}

fn tally(results: &Results<Checked>, has_read_all: bool) -> String {
    let of = |severity| findings(results).filter(|(_, finding)| finding.severity == severity).count();
    let gates = results.successes().map(|(_, checked)| checked.failed_gates.len()).sum();
    let counts = [
        (of(Severity::Error), "error"),
        (of(Severity::Warning), "warning"),
        (of(Severity::Advice), "advice finding"),
        (gates, "failed gate"),
    ];
    let parts: Vec<String> =
        counts.into_iter().filter(|(number, _)| *number > 0).map(|(number, noun)| counted(number, noun)).collect();
    if !parts.is_empty() {
        format!("{STRONG}{}.{STRONG:#}", parts.join(", "))
    } else if has_read_all {
        format!("{GOOD}No findings.{GOOD:#}")
    } else {
        format!("{STRONG}Nothing found in the {} checked.{STRONG:#}", counted(results.successes().count(), "prompt"))
    }
}

fn remedy(results: &Results<Checked>) -> String {
    let (mut at_once, mut on_request, mut are_writable) = (0, 0, true);
    let is_writable =
        |source: &Source| !source.is_stdin() && source.path().is_some_and(|path| kind::ensure_writable(path).is_ok());
    for (prompt, finding) in findings(results) {
        // Among several fixes only the user can choose.
        match finding.fixes.as_slice() {
            [fix] if fix.safety == Safety::Unsafe && !prompt.settings.unsafe_fixes => on_request += 1,
            [fix] if fix.safety != Safety::Display => at_once += 1,
            _ => continue,
        }
        are_writable = are_writable && is_writable(&prompt.file.source);
    }
    let command = if are_writable { "hone check --fix" } else { "hone refine" };
    match (at_once, on_request) {
        (0, 0) => String::new(),
        (_, 0) => format!(" `{command}` fixes {at_once}."),
        (0, _) => format!(" `{command} --unsafe-fixes` fixes {on_request}."),
        _ => format!(" `{command}` fixes {at_once}, and {on_request} more with `--unsafe-fixes`."),
    }
}

fn table(results: &Results<Checked>) -> String {
    let tokens = |checked: &Checked| format!("{}{}", checked.basis.qualifier(), counted(checked.tokens, "token"));
    let name_width = widest(results.successes().map(|(prompt, _)| prompt.label()));
    let tokens_width = widest(results.successes().map(|(_, checked)| tokens(checked)));
    let row = |(prompt, checked): &(Prompt, Checked)| {
        let (name, tokens, score) = (prompt.label(), tokens(checked), score::total(&checked.report.score));
        let fixed = if checked.fixed { "  fixed" } else { "" };
        format!("{name:name_width$}  {tokens:>tokens_width$} {}  score {score}{fixed}\n", tokens::label(&checked.basis))
    };
    results.successes().map(row).collect()
}
