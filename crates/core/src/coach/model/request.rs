//! Tells a rewrite of the prompt from an answer to it.

use super::Rejection;
use super::vocabulary::{Vocabulary, content_words, tokens};
use crate::Intent;
use crate::analysis::{Document, Sentence};
use crate::coach::details::is_pasted;
use crate::lang::Class;
use crate::text::Protection;

pub(super) fn check(
    original: &Document<'_>,
    candidate: &Document<'_>,
    intent: Intent,
    known: &Vocabulary<'_>,
) -> Result<(), Rejection> {
    let is_new_code = |(sentence, at): (Sentence<'_>, usize)| {
        // Fencing the draft's own code adds no line of code.
        let is_new_line = |line: &str| !line.trim_start().starts_with("```") && !known.has_word(line);
        matches!(sentence.protection(at), Some(Protection::Fence | Protection::Code))
            && is_pasted(sentence, at)
            && sentence.text(at).lines().any(is_new_line)
    };
    // A description is a whole prompt for an image or sound model.
    let needs_request = !intent.is_media() && original.language.is_some() && candidate.text != original.text.trim();
    if tokens(candidate).any(is_new_code)
        || (needs_request && (!asks(original, candidate, known) || mostly_states(candidate, known)))
    {
        return Err(Rejection::new(
            "answered",
            "the reply answers the prompt; rewrite it as a request, and do not carry it out",
        ));
    }
    Ok(())
}

/// Whether some sentence asks for work on the draft's subject. Advice is put in commands too, but with other verbs.
fn asks(original: &Document<'_>, candidate: &Document<'_>, known: &Vocabulary<'_>) -> bool {
    let has_subject = original.sentences().any(|sentence| content_words(sentence).next().is_some());
    let only_questions = original.prose().any(Sentence::is_plain_question)
        && original.prose().all(|sentence| sentence.command_verb().is_none());
    candidate.sentences().any(|sentence| {
        let asks_work = |verb: usize| {
            sentence.is(verb, Class::REQUEST | Class::PRODUCING | Class::HANDOVER | Class::EXAMINING)
                || (!only_questions && known.has_word(sentence.text(verb)))
        };
        let is_on_subject =
            |sentence: Sentence<'_>| content_words(sentence).any(|at| known.has_word(sentence.text(at)));
        let introduces = || sentence.next().is_some_and(is_on_subject) && sentence.end_mark() == ":";
        (sentence.is_question()
            || sentence.goal_verb().into_iter().chain(sentence.commands().map(|(verb, _)| verb)).any(asks_work))
            && (!has_subject
                || is_on_subject(sentence)
                || introduces()
                || known.has_literal(sentence.source_of(0..sentence.len())))
    })
}

/// Whether the new sentences tell more than they ask, as when a reply repeats the question and goes on to answer it.
fn mostly_states(candidate: &Document<'_>, known: &Vocabulary<'_>) -> bool {
    let is_new = |sentence: &Sentence<'_>| {
        content_words(*sentence).filter(|&at| !known.has_word(sentence.text(at))).nth(1).is_some()
    };
    let (statements, others): (Vec<_>, Vec<_>) =
        candidate.prose().filter(is_new).partition(|&sentence| states_fact(sentence));
    statements.len() > others.len()
}

/// A plain statement about the world, and not about the writer, the model or the answer.
fn states_fact(sentence: Sentence<'_>) -> bool {
    sentence.grammar().asserts(*sentence)
        && !sentence.is_question()
        && sentence.goal_verb().is_none()
        && !sentence.forbids()
        && !sentence.has(Class::GENERIC | Class::READER | Class::PERSONAL)
        && !sentence.instructs()
}
