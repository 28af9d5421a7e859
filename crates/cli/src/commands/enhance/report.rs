//! What the coach says about a draft, laid out for reading.

use prompthone_core::Enhancement;
use prompthone_project::text::{head, visible};

use crate::render::list::section;
use crate::render::style::{ADDED, BAD, CAUTION, FAINT, GOOD, STRONG};
use crate::render::text::widest;

const MAX_ITEMS: usize = 10;
const MAX_ITEM_CHARS: usize = 200;
const BEST_SCORE: u8 = 5;

pub(super) fn render(enhancement: &Enhancement) -> String {
    let Enhancement { intent, task, tier, scores, source, additions, .. } = enhancement;
    let added = |line: &String| format!("  {ADDED}+{ADDED:#} {}\n", head(line, MAX_ITEM_CHARS));
    [
        format!(
            "\n{STRONG}{intent}{STRONG:#} prompt, {STRONG}{:.1}{STRONG:#} of {BEST_SCORE} {FAINT}({}, tier {tier}, {}){FAINT:#}\n",
            scores.overall,
            task.to_string().replace('_', " "),
            visible(source)
        ),
        meter("specificity", scores.specificity),
        meter("context", scores.context),
        meter("format", scores.format),
        section("Added", additions, MAX_ITEMS, added),
        questions(enhancement),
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

fn questions(enhancement: &Enhancement) -> String {
    let stock = enhancement.questions.iter().map(|question| (question.key, question.text, question.choices));
    let own = enhancement.model_questions.iter().map(|question| (&*question.key, &*question.text, &[][..]));
    let questions: Vec<_> = if own.len() > 0 { own.collect() } else { stock.collect() };
    let Some(&(first, ..)) = questions.first() else {
        return if enhancement.ready { format!("\n{GOOD}Ready to send.{GOOD:#}\n") } else { String::new() };
    };
    let width = widest(questions.iter().map(|&(key, ..)| key));
    let list = section("Worth answering", &questions, MAX_ITEMS, |(key, text, choices)| {
        let choices =
            if choices.is_empty() { String::new() } else { format!(" {FAINT}{}{FAINT:#}", choices.join(" · ")) };
        format!("  {key:width$}  {}{choices}\n", visible(text))
    });
    let flag = if first.contains([' ', '\'']) { format!("\"{first}=…\"") } else { format!("{first}=…") };
    format!("{list}\n{FAINT}Answer with -i, or with --answer {flag}{FAINT:#}\n")
}
