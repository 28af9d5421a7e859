//! A run, for a pull request.

use prompthone_lab::testing::Report;
use prompthone_project::text::head;

use super::figures;
use crate::render::markdown::escaped;

const MOST_CASES: usize = 20;
const MOST_CHARACTERS: usize = 200;

pub(super) fn render(report: &Report) -> String {
    let cell = |text: &str| escaped(&head(&text.split_whitespace().collect::<Vec<_>>().join(" "), MOST_CHARACTERS));
    let mut text = "## Prompt test\n\n".to_owned();
    text.extend(figures::gap(report).map(|gap| format!("**Incomplete:** {}\n\n", cell(&gap))));
    text += "| Version | Tokens | Result | Against the first |\n|---|--:|---|---|\n";
    for (at, version) in report.versions.iter().enumerate() {
        let comparison = at.checked_sub(1).and_then(|at| report.comparisons.get(at));
        let against =
            comparison.map(|it| format!("**{}**, {}", it.verdict.name(), figures::difference(it))).unwrap_or_default();
        text +=
            &format!("| {} | {} | {} | {against} |\n", cell(&version.name), version.tokens, figures::passes(version));
    }
    let checks = report.versions.iter().flat_map(|version| version.checks.iter().map(move |check| (version, check)));
    let broken = checks.filter(|(_, check)| check.passed < check.total).map(|(version, check)| {
        format!(
            "| {} | {} | {} of {} |\n",
            cell(&version.name),
            cell(&figures::check_name(check)),
            check.total - check.passed,
            check.total
        )
    });
    let broken: String = broken.collect();
    text.extend((!broken.is_empty()).then(|| format!("\n| Version | Check | Broken |\n|---|---|--:|\n{broken}")));
    if !report.examples.is_empty() {
        let names: String = report.versions.iter().map(|version| format!(" {} |", cell(&version.name))).collect();
        text += &format!("\n| Case |{names}\n|---|{}\n", "---|".repeat(report.versions.len()));
    }
    for case in report.examples.iter().take(MOST_CASES) {
        text += &format!("| {}: {} |", cell(&case.name()), cell(&case.input));
        for reply in case.replies.iter().filter_map(|replies| figures::telling(replies)) {
            let fault = reply.faults.first().map(|fault| format!(" ({})", cell(fault))).unwrap_or_default();
            text += &format!(" **{}** {}{fault} |", figures::outcome(reply), cell(&reply.answer));
        }
        text += "\n";
    }
    let more = report.examples.len().saturating_sub(MOST_CASES) + report.omitted;
    text.extend((more > 0).then(|| format!("\n{more} more cases did not pass.\n")));
    text + &format!("\n{}\n", cell(&figures::spending(report)))
}
