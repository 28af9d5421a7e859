//! The wording that every report shares.

use prompthone_lab::testing::{Comparison, Obedience, Reply, Report, Verdict, VersionResult};
use prompthone_project::text::counted;

/// In percent.
pub(super) fn rate(passed: usize, total: usize) -> f64 {
    100.0 * passed as f64 / total.max(1) as f64
}

pub(super) fn passes(version: &VersionResult) -> String {
    let VersionResult { passed, total, unanswered, low, high, .. } = *version;
    let figures = match total {
        0 => "no answers".to_owned(),
        _ => format!("{passed} of {total} passed, {:.0}% ({low:.0} to {high:.0})", rate(passed, total)),
    };
    if unanswered > 0 { format!("{figures}, {unanswered} not graded") } else { figures }
}

pub(super) fn difference(comparison: &Comparison) -> String {
    let Comparison { verdict, difference, low, high, paired, more_cases, .. } = *comparison;
    let figures = format!("{difference:+.1} points ({low:+.1} to {high:+.1}) on {}", counted(paired, "case"));
    match more_cases.filter(|_| verdict == Verdict::Inconclusive) {
        Some(more) => format!("{figures}; about {more} more would settle it"),
        None => figures,
    }
}

pub(super) fn spending(report: &Report) -> String {
    format!(
        "{}, {}: {}, {} from the cache",
        report.model,
        counted(report.cases, "case"),
        counted(report.calls, "call"),
        counted(report.cached, "answer")
    )
}

pub(super) fn check_name(check: &Obedience) -> String {
    let notes = [(check.judged, " (judged)"), (check.start == check.end, " (asked by another version)")];
    notes.into_iter().filter(|(applies, _)| *applies).fold(check.expected.clone(), |name, (_, note)| name + note)
}

pub(super) fn outcome(reply: &Reply) -> &'static str {
    reply.passed.map_or("not graded", |passed| if passed { "passed" } else { "failed" })
}

/// Of a version's repeats, the one most worth reading.
pub(super) fn telling(replies: &[Reply]) -> Option<&Reply> {
    replies.iter().min_by_key(|reply| reply.passed)
}

/// Why the figures do not cover every case.
pub(super) fn gap(report: &Report) -> Option<String> {
    if let Some(cause) = &report.stopped {
        return Some(format!("the run stopped early: {cause}"));
    }
    let unanswered: usize = report.versions.iter().map(|version| version.unanswered).sum();
    let replies = report.examples.iter().flat_map(|case| case.replies.iter().flatten());
    let cause = replies.filter(|reply| reply.passed.is_none()).find_map(|reply| reply.faults.first());
    let cause = cause.map(|cause| format!(", such as: {cause}")).unwrap_or_default();
    (unanswered > 0).then(|| format!("{} gave nothing to grade{cause}", counted(unanswered, "call")))
}
