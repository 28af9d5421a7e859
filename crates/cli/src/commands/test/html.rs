//! A run as a page.

use maud::{Markup, html};
use prompthone_core::internal::hide_secrets;
use prompthone_lab::testing::{CaseResult, Obedience, Report, Version, VersionResult};
use prompthone_project::text::{counted, visible, visible_lines};

use super::figures;
use crate::render::html::page;

pub(super) fn render(report: &Report, versions: &[Version]) -> String {
    let body = html! {
        p.faint { (visible(&figures::spending(report))) }
        @if let Some(gap) = figures::gap(report) { p.panel.medium { "Incomplete: " (visible(&gap)) } }
        (rates(report))
        h2 { "How often each line was obeyed" }
        p.legend {
            span.high { "95% or more" } span.medium { "70% or more" } span.low { "less" } span { "not checked" }
        }
        div.sides { @for (result, version) in report.versions.iter().zip(versions) { (prompt(result, version)) } }
        @for (differs, title) in [(true, "Cases where the versions differ"), (false, "Cases that did not pass")] {
            @let cases: Vec<_> = report.examples.iter().filter(|case| case.differs() == differs).collect();
            @if !cases.is_empty() { h2 { (title) } }
            @for case in cases { (example(case, report)) }
        }
        @if report.omitted > 0 { p.faint { (counted(report.omitted, "more case")) " did not pass. The JUnit report has every case." } }
    };
    page("Prompt test", body)
}

fn rates(report: &Report) -> Markup {
    html! {
        h2 { "Pass rates" }
        div.panel {
            @for version in &report.versions {
                @let rate = figures::rate(version.passed, version.total);
                div.rate {
                    div { strong { (visible(&version.name)) } " " span.faint { (counted(version.tokens, "token")) } br; (figures::passes(version)) }
                    div.plot role="img" aria-label=(figures::passes(version)) {
                        div.interval style=(format!("left:{}%;width:{:.2}%", version.low, version.high - version.low)) {}
                        @if version.total > 0 { div.point style=(format!("left:{rate:.2}%")) {} }
                    }
                }
            }
            div.rate aria-hidden="true" { div {} div.axis { @for tick in [0, 25, 50, 75, 100] { span { (tick) "%" } } } }
            @for comparison in &report.comparisons {
                p { (visible(&comparison.name)) " against the first: " strong.verdict.(comparison.verdict.name()) { (comparison.verdict.name()) } ", " (figures::difference(comparison)) }
            }
            p.faint { "Each end of a bar is a one-sided 95% bound. The margin is " (report.margin) " points." }
        }
    }
}

fn prompt(result: &VersionResult, version: &Version) -> Markup {
    // Stars keep every offset.
    let text = hide_secrets(&version.text);
    let lines = text.split_inclusive('\n').scan(0, |end, line| {
        let start = std::mem::replace(end, *end + line.len());
        let covers = |check: &&Obedience| check.start < *end && start < check.end;
        Some((line, result.checks.iter().filter(covers).collect::<Vec<_>>(), *end - line.len()))
    });
    let note =
        |check: &Obedience| format!("{}: {} of {}", visible(&figures::check_name(check)), check.passed, check.total);
    html! {
        section.panel {
            h3 { (visible(&result.name)) }
            @for (line, checks, start) in lines {
                @let least = checks.iter().map(|check| figures::rate(check.passed, check.total)).reduce(f64::min);
                div.line.(least.map_or("plain", band)) {
                    div.text dir="auto" { (visible(line.trim_end())) }
                    @for check in checks.iter().filter(|check| check.start >= start) { div.note { (note(check)) } }
                }
            }
            @for check in result.checks.iter().filter(|check| check.start == check.end) {
                div.line.(band(figures::rate(check.passed, check.total))) { div.note { (note(check)) } }
            }
        }
    }
}

fn band(rate: f64) -> &'static str {
    match rate {
        95.0.. => "high",
        70.0.. => "medium",
        _ => "low",
    }
}

fn example(case: &CaseResult, report: &Report) -> Markup {
    html! {
        section.panel {
            h3 { (visible(&case.name())) }
            div.text dir="auto" { (visible_lines(&case.input)) }
            div.sides {
                @for (version, reply) in report.versions.iter().zip(case.replies.iter().filter_map(|replies| figures::telling(replies))) {
                    div.answer.(reply.passed.map_or("medium", |passed| if passed { "high" } else { "low" })) {
                        div { strong { (visible(&version.name)) } ": " (figures::outcome(reply)) }
                        div.text dir="auto" { (visible_lines(&reply.answer)) }
                        @for fault in &reply.faults { div.note { (visible(fault)) } }
                    }
                }
            }
        }
    }
}
