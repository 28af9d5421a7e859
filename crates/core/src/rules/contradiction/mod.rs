mod claims;
mod instruction;
mod limit;

use rustc_hash::FxHashMap;

use super::Definition;
use crate::analysis::{Document, Place, Scopes};
use crate::message::say;
use crate::text::Span;
use crate::text::excerpt;
use crate::{Finding, Options, Rule, Severity};
use claims::{Claim, Stance, Subject};
use instruction::Instruction;

pub(crate) const DEFINITION: Definition = Definition {
    name: "contradiction",
    alias: None,
    severity: Severity::Error,
    summary: "Two instructions that cannot both hold",
    explanation: "\
A model given both follows one of them at random. The rule finds a thing that is both asked for and forbidden, limits \
that no number meets, two languages or formats for one answer, rival conventions (tabs and spaces), and preferences \
that reverse each other. It shows both places.

It compares words, not meanings, so it misses a paraphrase, and it reads one file at a time. It is silent when the scopes differ: another subject, \
condition, task, step, or a heading that names another topic. Headings such as \"Style\" and \"Rules\" set no scope. \
Text that a prompt hands over, as after \"Summarise this:\", holds no instructions; `hone contract` lists it as material.",
    example: (
        "Answer in at most 100 words. Give examples. Write at least 300 words.",
        "Answer in at most 100 words. Give examples.",
    ),
    find,
};

/// A claim is compared with this many earlier ones on its subject, which keeps the time linear.
const MOST_COMPARED: usize = 32;
/// Reading a clause also reads its whole sentence; no real one is this long.
const LONGEST_SENTENCE: usize = 400;

struct Said {
    stance: Stance,
    span: Span,
    place: Place,
    is_absolute: bool,
}

fn find(document: &Document<'_>, _: &Options<'_>) -> Vec<Finding> {
    let scopes = Scopes::read(document);
    let product = scopes.first_task.and_then(instruction::product);
    let is_one_request = !document.gives_standing_instructions();
    let mut earlier: FxHashMap<(usize, Subject), Vec<Said>> = FxHashMap::default();
    let mut findings: Vec<Finding> = Vec::new();
    for (sentence, place) in scopes.instructions().filter(|(sentence, _)| sentence.len() <= LONGEST_SENTENCE) {
        for tokens in instruction::clauses(sentence) {
            let Some(instruction) = Instruction::read(sentence, tokens, place) else { continue };
            for Claim { subject, stance, is_about_answer } in
                claims::of(&instruction, place, product.as_deref(), is_one_request)
            {
                let is_absolute = instruction.is_absolute || is_about_answer;
                let said = Said { stance, span: instruction.span.clone(), place, is_absolute };
                let others = earlier.entry((place.case, subject)).or_default();
                let opposed = others.iter().rev().take(MOST_COMPARED).find(|other| conflict(other, &said, &scopes));
                let is_new = findings.last().is_none_or(|last| last.start != said.span.start);
                findings.extend(opposed.filter(|_| is_new).map(|other| report(&document.text, other, &said)));
                others.push(said);
            }
        }
    }
    findings
}

fn conflict(first: &Said, second: &Said, scopes: &Scopes<'_>) -> bool {
    let (here, there) = (first.place, second.place);
    let is_same_moment = here.task == there.task && (here.step == there.step || first.stance.is_limit());
    // A topic may well depart from a plain default, but not from "always" or "never".
    let rules_over = |one: &Said, other: &Said| one.is_absolute && scopes.topic_covers(one.place, &other.span);
    let meet = (here.topic == there.topic && is_same_moment) || rules_over(first, second) || rules_over(second, first);
    meet && first.stance.excludes(&second.stance)
}

fn report(text: &str, first: &Said, second: &Said) -> Finding {
    let finding = |message| Finding::new(Rule::Contradiction, second.span.clone(), message);
    if first.span == second.span {
        return finding(say::impossible_limits()).with_hint(say::correct_one());
    }
    finding(say::contradiction(excerpt(&text[first.span.clone()])))
        .with_related(first.span.clone(), "the other instruction")
        .with_hint(say::remove_one())
}
