//! A tested compilation as a page.

use maud::{Markup, html};
use prompthone_core::internal::hide_secrets;
use prompthone_core::{Candidate, Compilation};
use prompthone_lab::testing::{Pruning, Sentence, Status};
use prompthone_project::text::{visible, visible_lines};

use super::tested::Tested;
use super::{candidates, pruning, savings};
use crate::render::html::page;

/// The plot's frame within its picture.
const LEFT: f64 = 50.0;
const RIGHT: f64 = 560.0;
const TOP: f64 = 30.0;
const BOTTOM: f64 = 250.0;

pub(super) fn render(Tested { compiled, testing, .. }: &Tested, prompt: &str) -> String {
    let compilation = &compiled.compilation;
    let body = html! {
        p.faint { (visible(&pruning::spending(testing))) }
        @if let Some(cause) = &testing.stopped { p.panel.medium { "Incomplete: " (visible(cause)) } }
        div.panel {
            p { strong { "Recommended: " (visible(&compilation.selected)) } }
            p { (visible(&compilation.fidelity)) }
            @for warning in &compilation.warnings { p { (visible(&warning.message)) } }
            @for note in &compilation.notes { p.note { (visible(note)) } }
        }
        h2 { "Tokens against pass rate" }
        div.panel { (plot(compilation)) (table(compilation)) }
        @if let Some(pruning) = &testing.pruning { (marked(pruning, prompt)) }
        h2 { "The recommended prompt" }
        div.panel.text dir="auto" { (visible_lines(&hide_secrets(&compilation.prompt))) }
    };
    page("Prompt compilation", body)
}

/// In percent. The original has the rate from the largest trial.
fn pass_rate(candidate: &Candidate, compilation: &Compilation) -> Option<f64> {
    let largest = || compilation.candidates.iter().filter_map(|it| it.evidence.test.as_ref()).max_by_key(|it| it.cases);
    let (passed, cases) = match &candidate.evidence.test {
        Some(trial) => (trial.passed, trial.cases),
        None => largest().filter(|_| candidate.name == "original").map(|trial| (trial.original_passed, trial.cases))?,
    };
    Some(100.0 * passed as f64 / cases.max(1) as f64)
}

fn plot(compilation: &Compilation) -> Markup {
    let most = compilation.candidates.iter().map(|candidate| candidate.tokens).max().unwrap_or_default().max(1);
    let x = |tokens: usize| (LEFT + (RIGHT - LEFT) * tokens as f64 / most as f64).round();
    let y = |rate: f64| (BOTTOM - (BOTTOM - TOP) * rate / 100.0).round();
    // A candidate that was not run has no rate, and stands in a row of its own.
    let untested = BOTTOM + 24.0;
    html! {
        svg viewBox="0 0 620 335" role="img" aria-label="Each candidate's tokens against its pass rate; the table has the figures" {
            @for rate in [0.0, 25.0, 50.0, 75.0, 100.0] {
                line x1=(LEFT) x2=(RIGHT) y1=(y(rate)) y2=(y(rate)) {}
                text x=(LEFT - 6.0) y=(y(rate) + 4.0) text-anchor="end" { (rate) "%" }
            }
            text x=(LEFT - 6.0) y=(untested + 4.0) text-anchor="end" { "not run" }
            @for tokens in [0, most / 2, most] { text x=(x(tokens)) y="325" text-anchor="middle" { (tokens) " tokens" } }
            @for (number, candidate) in compilation.candidates.iter().enumerate() {
                @let (left, top) = (x(candidate.tokens), pass_rate(candidate, compilation).map_or(untested, y));
                g.chosen[candidate.name == compilation.selected] {
                    circle cx=(left) cy=(top) r="6" {}
                    // Neighbours take turns above and below.
                    text.name x=(left) y=(top + if number % 2 == 0 { -11.0 } else { 20.0 }) text-anchor="middle" { (visible(&candidate.name)) }
                }
            }
        }
    }
}

fn table(compilation: &Compilation) -> Markup {
    html! {
        table {
            tr { th { "Candidate" } th { "Tokens" } th { "Saving" } th { "Verdict" } th { "Evidence" } }
            @for candidate in &compilation.candidates {
                tr {
                    th scope="row" { (visible(&candidate.name)) }
                    td { (candidate.tokens) }
                    td { (savings::percent(candidate.saving_rate)) }
                    td { (candidate.verdict) }
                    td { (visible(&candidates::evidence(&candidate.evidence))) }
                }
            }
        }
    }
}

fn marked(pruning: &Pruning, prompt: &str) -> Markup {
    let text = hide_secrets(prompt);
    let mut read_until = 0;
    let mut gap_before = |sentence: &Sentence| {
        text.get(std::mem::replace(&mut read_until, sentence.end)..sentence.start).unwrap_or("\n")
    };
    let name = |status: Status| match status {
        Status::Needed => "needed",
        Status::Cut => "cut",
        Status::Untested => "untested",
    };
    html! {
        h2 { "Each sentence" }
        p.legend { span.needed { "needed: cases were lost without it" } span.cut { "cut" } span.untested { "untested: kept, though no case was shown to need it" } }
        div.panel.text.marked dir="auto" {
            @for sentence in &pruning.sentences {
                (visible_lines(gap_before(sentence)))
                @let reason = sentence.kept.map(|kept| format!(", never pruned: {}", kept.name())).unwrap_or_default();
                span.(name(sentence.status)) title={ (name(sentence.status)) (reason) } { (visible_lines(&sentence.text)) }
            }
        }
    }
}
