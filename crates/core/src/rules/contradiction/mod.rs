mod claims;
mod instruction;
mod limit;
mod screen;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

use super::Definition;
use crate::analysis::{Document, Place, Scopes, Sentence};
use crate::message::say;
use crate::text::Span;
use crate::text::{excerpt, key_of};
use crate::{Finding, Options, Rule, Severity};
pub(crate) use claims::Subject;
use claims::{Claim, Stance};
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

It compares words, not meanings, so it misses a paraphrase. It is silent when the scopes differ: another subject, \
condition, task, step, or a heading that names another topic. Headings such as \"Style\" and \"Rules\" set no scope. \
Text that a prompt hands over, as after \"Summarise this:\", holds no instructions; `hone contract` lists it as material.

`hone check` also compares the files that an agent loads together. A file in a subfolder may depart from the one above \
it, so that is only a warning, and only against an \"always\" or a \"never\".",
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

/// Each claim of the sentences, in order.
fn said<'d>(
    document: &'d Document<'d>,
    scopes: &Scopes<'d>,
    sentences: impl Iterator<Item = (Sentence<'d>, Place)>,
) -> impl Iterator<Item = (Subject, Said)> {
    let product = scopes.first_task.and_then(instruction::product);
    let is_one_request = !document.gives_standing_instructions();
    let sentences = sentences.filter(|(sentence, _)| sentence.len() <= LONGEST_SENTENCE);
    let instructions = sentences.flat_map(|(sentence, place)| {
        let clauses = instruction::clauses(sentence).into_iter();
        clauses.filter_map(move |tokens| Some((Instruction::read(sentence, tokens, place)?, place)))
    });
    instructions.flat_map(move |(instruction, place)| {
        let claims = claims::of(&instruction, place, product.as_deref(), is_one_request).into_iter();
        claims.map(move |Claim { subject, stance, is_about_answer }| {
            let is_absolute = instruction.is_absolute || is_about_answer;
            (subject, Said { stance, span: instruction.span.clone(), place, is_absolute })
        })
    })
}

/// The claims that another of the same prompt may oppose, in order.
fn contested<'d>(document: &'d Document<'d>, scopes: &Scopes<'d>) -> Vec<(Subject, Said)> {
    let all: Vec<_> = scopes.instructions().collect();
    let marks = screen::marked(&all);
    let with_mark = |wanted: bool| all.iter().zip(&marks).filter(move |(_, mark)| **mark == wanted).map(|(it, _)| *it);
    let mut claims: Vec<_> = said(document, scopes, with_mark(true)).collect();
    let bans = screen::Bans::of(&claims);
    let opposed = with_mark(false).filter(|&(sentence, place)| bans.may_oppose(sentence, place, scopes));
    let unmarked: Vec<_> = said(document, scopes, opposed).collect();
    claims.extend(unmarked);
    claims.sort_by_key(|(_, said)| said.span.start);
    claims
}

fn find(document: &Document<'_>, _: &Options<'_>) -> Vec<Finding> {
    if !may_conflict(document) {
        return Vec::new();
    }
    let scopes = Scopes::read(document);
    conflicts(document, &scopes, contested(document, &scopes))
}

/// Tasks are costly to tell apart, and can only part two claims or drop one. So there is no conflict unless there is
/// one without them.
fn may_conflict(document: &Document<'_>) -> bool {
    let scopes = Scopes::read_as_one_task(document);
    let claims = contested(document, &scopes);
    let mut earlier: FxHashMap<(usize, &Subject), Vec<&Said>> = FxHashMap::default();
    claims.iter().any(|(subject, said)| {
        let others = earlier.entry((said.place.case, subject)).or_default();
        let is_opposed = others.len() > MOST_COMPARED || others.iter().any(|other| conflict(other, said, &scopes));
        others.push(said);
        is_opposed
    })
}

fn conflicts(document: &Document<'_>, scopes: &Scopes<'_>, claims: Vec<(Subject, Said)>) -> Vec<Finding> {
    let mut earlier: FxHashMap<(usize, Subject), Vec<Said>> = FxHashMap::default();
    let mut findings: Vec<Finding> = Vec::new();
    for (subject, said) in claims {
        let others = earlier.entry((said.place.case, subject)).or_default();
        let opposed = others.iter().rev().take(MOST_COMPARED).find(|other| conflict(other, &said, scopes));
        let is_new = findings.last().is_none_or(|last| last.start != said.span.start);
        findings.extend(opposed.filter(|_| is_new).map(|other| report(&document.text, other, &said)));
        others.push(said);
    }
    findings
}

/// A claim that holds under no condition, and so can be set against another file.
pub(crate) struct Standing {
    stance: Stance,
    pub(crate) span: Span,
    pub(crate) is_absolute: bool,
    /// The key of its topic's title, unless that heads the whole file.
    topic: Option<String>,
}

impl Standing {
    pub(crate) fn conflicts_with(&self, other: &Self) -> bool {
        let rules_over = |one: &Self| one.is_absolute && one.topic.is_none();
        (self.topic == other.topic || rules_over(self) || rules_over(other)) && self.stance.excludes(&other.stance)
    }
}

pub(crate) fn standing_claims(document: &Document<'_>) -> Vec<(Subject, Standing)> {
    let scopes = Scopes::read(document);
    let last = document.sentences().next_back().map_or(0, |last| last.span().start);
    let all = said(document, &scopes, scopes.instructions());
    let standing = all.filter(|(_, said)| said.place.case == 0 && said.place.step == 0);
    let claim = |(subject, Said { stance, span, place, is_absolute })| {
        let is_of_file = |&(title, ruled): &(usize, &Span)| title <= 1 && ruled.contains(&last);
        let title =
            scopes.titles(place).find(|title| !is_of_file(title)).and_then(|(title, _)| document.sentence(title));
        let topic = title.map(|title| key_of(title.source_of(0..title.len())));
        (subject, Standing { stance, span, is_absolute, topic })
    };
    standing.map(claim).collect()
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
