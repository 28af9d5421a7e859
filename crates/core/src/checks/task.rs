//! Finds the piece of work that a prompt asks for, and what its result is called.

use std::ops::Range;

use super::terms::{Kind, Term};
use crate::analysis::{Sentence, Voice};
use crate::lang::{Class, Feature, PartOfSpeech, Sign, Table, Work};

/// A prompt's first order stands among these.
const OPENING_SENTENCES: usize = 8;

/// "Write a title" asks for a piece of work. "Write in French" and "Give two answers" say how to do one.
pub(super) fn is_task(sentence: Sentence<'_>) -> bool {
    let Some((verb, clause)) = sentence.commands().next() else { return false };
    let feature = |at: usize| sentence.noun_role::<Feature>(at).map(|(found, _)| found.value);
    // Whatever its verb, an order that opens a request is its task.
    let opens_request = sentence.index == 0
        && feature(verb).is_none()
        && !sentence.forbids()
        && !sentence.is(verb, Class::COPULA)
        && !sentence.document.gives_standing_instructions();
    let is_work = (opens_request || sentence.is(verb, Class::REQUEST | Class::PRODUCING | Class::HANDOVER))
        && !sentence.has_sign(Sign::Persona);
    match feature(verb) {
        Some(Feature::Classify) => true,
        _ if !is_work || sentence.voice() == Voice::Other => false,
        None | Some(Feature::Arrange) => true,
        Some(Feature::Have | Feature::Say) => {
            let is_first = || {
                !sentence
                    .document
                    .prose()
                    .take(OPENING_SENTENCES)
                    .any(|other| other.index < sentence.index && other.command_verb().is_some())
            };
            let is_new = |at: usize| {
                sentence.is(at, Class::ARTICLE) && !sentence.is_definite(at + 1)
                    || sentence.is_number(at)
                    || sentence.signals(at, Sign::FirstPerson)
            };
            let names_work = match clause.head().and_then(feature) {
                Some(Feature::Whole) => false,
                // "Write a note" does, and "Give a JSON object" does not.
                Some(Feature::Idle) => {
                    sentence.is(verb, Class::PRODUCING) && clause.object().all(|at| feature(at) != Some(Feature::Json))
                }
                _ => true,
            };
            names_work && clause.object().any(is_new) && (sentence.is(verb, Class::PRODUCING) || is_first())
        }
        Some(_) => false,
    }
}

/// The lemmas by which later sentences may name what a task asks for.
pub(super) fn product(task: Sentence<'_>) -> Vec<String> {
    let command = task.commands().next();
    if let Some(result) = command.and_then(|(verb, _)| task.phrase(verb, Table::Results)) {
        return vec![result.value.to_owned()];
    }
    let made = command.filter(|&(verb, _)| task.is(verb, Class::PRODUCING)).map(|(_, clause)| clause.object());
    let Some(mut object) = made.or_else(|| wished_for(task)) else { return Vec::new() };
    if task.is(object.end, Class::CONJUNCTION) {
        // "A short and funny poem" is one thing, and "a title and a poem" are two.
        if task.part_of_speech(object.end - 1) != Some(PartOfSpeech::Adjective) {
            return Vec::new();
        }
        object.end = content_end(task, object.end + 1);
    }
    // Where the verb comes last, the topic stands before the thing: "kediler hakkında bir şiir".
    if task.grammar().verb_comes_last() {
        object.start = object.end.saturating_sub(1).max(object.start);
    }
    object.filter(|&at| task.is_word(at)).map(|at| task.word(at).lemma.into_owned()).collect()
}

/// The "poem" of "I need a poem for my sister".
pub(super) fn wished_for(sentence: Sentence<'_>) -> Option<Range<usize>> {
    let is_wish =
        sentence.signals(0, Sign::FirstPerson) && sentence.is(1, Class::PRODUCING) && sentence.is(2, Class::ARTICLE);
    is_wish.then(|| 3..content_end(sentence, 3))
}

fn content_end(sentence: Sentence<'_>, start: usize) -> usize {
    (start..sentence.len())
        .find(|&at| !sentence.is_word(at) || sentence.is(at, Class::FUNCTION))
        .unwrap_or(sentence.len())
}

/// Whether the task asks for one text. The sizes and forms in a request for a program or for five tweets are theirs.
pub(super) fn makes_prose(task: Sentence<'_>, terms: &[Term<'_>]) -> bool {
    let Some((verb, clause)) = task.commands().next() else { return false };
    let is_many = |pair: &[Term<'_>]| {
        let is_size = matches!(
            pair[1].kind,
            Kind::Is(
                Feature::Word
                    | Feature::Sentence
                    | Feature::Paragraph
                    | Feature::Line
                    | Feature::Section
                    | Feature::Bullet
                    | Feature::Character
            )
        );
        let is_plural = clause.head().is_some_and(|head| task.grammar().may_be_plural(*task, head));
        matches!(pair[0].kind, Kind::Count(count) if count.most > 1)
            && clause.object().contains(&pair[0].at)
            && !is_size
            && is_plural
    };
    let is_pair = task.is(verb, Class::PRODUCING)
        && task.is(clause.object().end, Class::CONJUNCTION)
        && task.is(clause.object().end + 1, Class::ARTICLE);
    let is_artifact = |term: &Term<'_>| {
        term.kind == Kind::Is(Feature::Artifact)
            && (clause.object().contains(&term.at)
                || !task.is(verb, Class::PRODUCING) && task.role::<Work>(verb).is_none())
    };
    !is_pair && !terms.iter().any(is_artifact) && !terms.windows(2).any(is_many)
}
