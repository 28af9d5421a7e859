//! The errors and warnings of `check` that an edit brought or mended.

use std::collections::HashMap;

use prompthone_core::{Finding, Rule, Severity};
use prompthone_project::checking;
use prompthone_project::prompt::Prompt;

use super::FileDiff;

/// For each label.
const MOST_ROWS: usize = 5;

/// The rows of each file. Both versions are set against today's tree, so an edit that follows a move mends a path.
pub(super) fn rows(files: &[Option<&FileDiff>]) -> Vec<Vec<(&'static str, String)>> {
    let [old, new] = [0, 1].map(|side| {
        let versions = || files.iter().map(|file| file.filter(|file| !file.deleted)?.versions[side].as_ref());
        let prompts: Vec<Prompt> = versions().flatten().cloned().collect();
        let mut results = checking::check(&prompts, &[]).into_iter();
        let mut findings = |_| Some(results.next()?.ok()?.report.findings);
        versions().map(|version| version.and_then(&mut findings).unwrap_or_default()).collect::<Vec<_>>()
    });
    let of_file = |(old, new): (&Vec<Finding>, &Vec<Finding>)| {
        let brought = described(only_in(new, old), "line").map(|row| ("new finding", row));
        brought.chain(described(only_in(old, new), "old line").map(|row| ("mended", row))).collect()
    };
    old.iter().zip(&new).map(of_file).collect()
}

/// A message may count bytes or name a line, which any edit moves.
fn identity(finding: &Finding) -> (Rule, String) {
    let words = finding.message.chars().filter(|letter| !letter.is_ascii_digit());
    (finding.rule, words.collect())
}

fn only_in<'f>(own: &'f [Finding], others: &[Finding]) -> Vec<&'f Finding> {
    let mut known: HashMap<(Rule, String), isize> = HashMap::new();
    others.iter().for_each(|finding| *known.entry(identity(finding)).or_default() += 1);
    let mut is_own = |finding: &&Finding| {
        let left = known.entry(identity(finding)).or_default();
        *left -= 1;
        *left < 0
    };
    own.iter().filter(|finding| finding.severity != Severity::Advice && is_own(finding)).collect()
}

fn described(findings: Vec<&Finding>, place: &str) -> impl Iterator<Item = String> {
    let rest = findings.len().checked_sub(MOST_ROWS).filter(|&rest| rest > 0).map(|rest| format!("and {rest} more"));
    let row = move |finding: &Finding| format!("{place} {}: {} [{}]", finding.line, finding.message, finding.rule);
    findings.into_iter().take(MOST_ROWS).map(row).chain(rest)
}
