//! The errors and warnings of `check` that an edit brought or mended.

use std::collections::HashMap;

use prompthone_core::{Finding, Rule, Severity};
use prompthone_project::checking;
use prompthone_project::prompt::Prompt;

use super::FileDiff;
use super::account::Row;

/// For each label.
const MOST_ROWS: usize = 5;
const OF_OTHER_FILES: [Rule; 3] = [Rule::MissingPath, Rule::MissingCommand, Rule::BrokenImport];

/// The rows of each file. Both versions are set against today's tree.
pub(super) fn rows(files: &[Option<&FileDiff>]) -> Vec<Vec<Row>> {
    let [old, new] = [0, 1].map(|side| {
        let versions = || files.iter().map(|file| file.filter(|file| !file.deleted)?.versions[side].as_ref());
        let prompts: Vec<Prompt> = versions().flatten().cloned().collect();
        let mut results = checking::check(&prompts, &[]).into_iter();
        let mut findings = |_| Some(results.next()?.ok()?.report.findings);
        versions().map(|version| version.and_then(&mut findings).unwrap_or_default()).collect::<Vec<_>>()
    });
    let of_file = |(file, findings): (&Option<&FileDiff>, [Vec<Finding>; 2])| {
        let rows =
            [(1, "new finding", "line"), (0, "mended", "old line")].into_iter().flat_map(|(side, label, place)| {
                let mut own = only_in(&findings[side], &findings[1 - side]);
                own.retain(|finding| !file.is_some_and(|file| is_path_of_both(finding, file, side)));
                // The same commit may well have removed what it names, so the old text need not have been at fault.
                own.retain(|finding| side == 1 || !OF_OTHER_FILES.contains(&finding.rule));
                // The old text was judged at the new path.
                own.retain(|_| side == 1 || file.is_none_or(|file| file.renamed_from.is_none()));
                described(own, place).map(move |row| (label, row))
            });
        rows.collect()
    };
    files.iter().zip(old.into_iter().zip(new).map(<[_; 2]>::from)).map(of_file).collect()
}

/// An edit elsewhere can tip the evidence for a path that both versions name, and does nothing to the path.
fn is_path_of_both(finding: &Finding, file: &FileDiff, side: usize) -> bool {
    let path = file.versions[side].as_ref().and_then(|prompt| prompt.file.text.get(finding.start..finding.end));
    let other = file.texts()[1 - side];
    let stands_alone =
        |(at, path): (usize, &str)| !other[..at].ends_with('/') && !other[at + path.len()..].starts_with(['/', '-']);
    finding.rule == Rule::MissingPath && path.is_some_and(|path| other.match_indices(path).any(stands_alone))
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
