//! What the coach says about a draft, laid out for reading.

use prompthone_core::{Enhancement, Question};
use prompthone_project::text::{head, visible};

use crate::render::list::section;
use crate::render::style::{ADDED, BAD, CAUTION, FAINT, GOOD, STRONG};
use crate::render::text::widest;

const MAX_ITEMS: usize = 10;
const MAX_ITEM_CHARS: usize = 200;
const BEST_SCORE: u8 = 5;

pub(super) fn render(enhancement: &Enhancement) -> String {
    let Enhancement { intent, tier, scores, source, additions, .. } = enhancement;
    let added = |line: &String| format!("  {ADDED}+{ADDED:#} {}\n", head(line, MAX_ITEM_CHARS));
    [
        format!(
            "\n{STRONG}{intent}{STRONG:#} prompt, {STRONG}{:.1}{STRONG:#} of {BEST_SCORE} {FAINT}(tier {tier}, {}){FAINT:#}\n",
            scores.overall,
            visible(source)
        ),
        meter("specificity", scores.specificity),
        meter("context", scores.context),
        meter("format", scores.format),
        section("Added", additions, MAX_ITEMS, added),
        questions(&enhancement.questions),
    ]
    .concat()
}

fn meter(name: &str, score: u8) -> String {
    let style = match score {
        ..=1 => BAD,
        2..=3 => CAUTION,
        _ => GOOD,
    };
    let (earned, left) = ("●".repeat(score.into()), "○".repeat(BEST_SCORE.saturating_sub(score).into()));
    format!("  {name:11}  {style}{earned}{style:#}{FAINT}{left}{FAINT:#}  {score}\n")
}

fn questions(questions: &[Question]) -> String {
    let Some(first) = questions.first() else { return String::new() };
    let width = widest(questions.iter().map(|question| question.key));
    let list = section("Worth answering", questions, MAX_ITEMS, |Question { key, text, choices, .. }| {
        format!("  {key:width$}  {text} {FAINT}{}{FAINT:#}\n", choices.join(" · "))
    });
    format!("{list}\n{FAINT}Answer with -i, or with --answer {}=…{FAINT:#}\n", first.key)
}
