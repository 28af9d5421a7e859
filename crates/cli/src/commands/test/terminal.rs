//! A run, for people.

use prompthone_lab::testing::{CaseResult, Forecast, Report, Verdict, VersionResult};
use prompthone_project::text::{counted, head, quoted, visible};

use super::figures;
use crate::render::style::{BAD, CAUTION, FAINT, GOOD, STRONG};
use crate::render::text::widest;

const MOST_CHECKS: usize = 8;
const MOST_CASES: usize = 5;

pub(super) fn verdicts(report: &Report) -> String {
    let names: Vec<String> = report.versions.iter().map(|version| visible(&version.name)).collect();
    let width = widest(names.iter());
    let mut text = String::new();
    for (version, name) in report.versions.iter().zip(&names) {
        let tokens = counted(version.tokens, "token");
        text += &format!("{STRONG}{name:width$}{STRONG:#}  {}  {FAINT}{tokens}{FAINT:#}\n", figures::passes(version));
    }
    for comparison in &report.comparisons {
        let style = match comparison.verdict {
            Verdict::Better | Verdict::NoWorse => GOOD,
            Verdict::Worse => BAD,
            Verdict::Inconclusive => CAUTION,
        };
        let (name, verdict) = (visible(&comparison.name), comparison.verdict.name());
        text +=
            &format!("{name} against {}: {style}{verdict}{style:#}, {}\n", names[0], figures::difference(comparison));
    }
    text
}

pub(super) fn render(report: &Report) -> String {
    let mut text = verdicts(report);
    text.extend(report.versions.iter().map(broken));
    if !report.examples.is_empty() {
        text += &format!("\n{STRONG}Cases{STRONG:#}\n");
        text.extend(report.examples.iter().take(MOST_CASES).map(|case| example(case, report)));
        let more = report.examples.len().saturating_sub(MOST_CASES) + report.omitted;
        text.extend(
            (more > 0)
                .then(|| format!("  {FAINT}and {more} more; `--report FILE.html` shows them side by side{FAINT:#}\n")),
        );
    }
    let unchecked = report.versions.iter().map(|version| version.unchecked.len()).max().unwrap_or_default();
    text += "\n";
    text.extend((unchecked > 0).then(|| {
        format!("{FAINT}{} not checked; --judge has the model judge them{FAINT:#}\n", counted(unchecked, "instruction"))
    }));
    text + &format!("{FAINT}{}{FAINT:#}\n", visible(&figures::spending(report)))
}

fn broken(version: &VersionResult) -> String {
    let mut checks: Vec<_> = version.checks.iter().filter(|check| check.passed < check.total).collect();
    checks.sort_by_key(|check| std::cmp::Reverse(check.total - check.passed));
    let rows = checks.iter().take(MOST_CHECKS).map(|check| {
        format!("  {} of {}  {}\n", check.total - check.passed, check.total, head(&figures::check_name(check), 100))
    });
    let rows: String = rows.collect();
    if rows.is_empty() {
        rows
    } else {
        format!("\n{STRONG}Broken most in {}{STRONG:#}\n{rows}", visible(&version.name))
    }
}

fn example(case: &CaseResult, report: &Report) -> String {
    let mut text = format!("  {}  {}\n", visible(&case.name()), quoted(&case.input));
    for (version, reply) in
        report.versions.iter().zip(case.replies.iter().filter_map(|replies| figures::telling(replies)))
    {
        let style = reply.passed.map_or(CAUTION, |passed| if passed { GOOD } else { BAD });
        let name = if report.versions.len() > 1 { format!("{} ", visible(&version.name)) } else { String::new() };
        let answer = if reply.answer.is_empty() { String::new() } else { format!(" {}", quoted(&reply.answer)) };
        let fault =
            reply.faults.first().map(|fault| format!(" {FAINT}({}){FAINT:#}", head(fault, 100))).unwrap_or_default();
        text += &format!("    {name}{style}{}{style:#}{answer}{fault}\n", figures::outcome(reply));
    }
    text
}

pub(super) fn forecast(forecast: &Forecast, max_calls: usize) -> String {
    let Forecast { model, calls, judge_calls, cached, input_tokens, max_output_tokens, .. } = forecast;
    let to = model.as_ref().map(|model| format!(" to {}", visible(model))).unwrap_or_default();
    let judged =
        if *judge_calls > 0 { format!(", of which up to {judge_calls} are the judge's") } else { String::new() };
    let over = if *calls > max_calls {
        format!("The run would stop after {max_calls}; --max-calls raises that.\n")
    } else {
        String::new()
    };
    format!(
        "{}{to}{judged}; {} cached\n{} in, and at most {max_output_tokens} out for each answer\n{over}",
        counted(*calls, "call"),
        counted(*cached, "answer"),
        counted(*input_tokens, "token")
    )
}
