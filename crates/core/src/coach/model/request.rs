//! Tells a rewrite of the prompt from an answer to it.

use super::Rejection;
use super::vocabulary::{Vocabulary, content_words, tokens};
use crate::Intent;
use crate::analysis::{Document, Mood, Sentence};
use crate::coach::details::is_pasted;
use crate::lang::{Aside, Class, Sign, Work};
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
    let needs_request = !intent.is_media()
        && original.language.is_some()
        && candidate.text != original.text.trim()
        && !describes_too(original, candidate);
    let greets = |document: &Document<'_>| {
        document.sentence(0).is_some_and(|first| first.is(0, Class::SALUTATION) || first.plays(0, Aside::Greeting))
    };
    if tokens(candidate).any(is_new_code)
        || (greets(candidate) && !greets(original))
        || (needs_request && (!asks(original, candidate, known) || mostly_states(candidate, known)))
    {
        return Err(Rejection::new(
            "answered",
            "the reply answers the prompt; rewrite it as a request, and do not carry it out",
        ));
    }
    Ok(())
}

/// Whether some sentence asks for work. The answer to a question may be put in commands too, but with other verbs.
fn asks(original: &Document<'_>, candidate: &Document<'_>, known: &Vocabulary<'_>) -> bool {
    let topics: usize = original.sentences().map(|sentence| content_words(sentence).count()).sum();
    let restates = |sentence: Sentence<'_>| {
        2 * content_words(sentence).filter(|&at| known.has_word(sentence.text(at))).count() > topics
    };
    let is_on_subject = |sentence: Sentence<'_>| content_words(sentence).any(|at| known.has_word(sentence.text(at)));
    let only_questions = original.prose().any(Sentence::is_plain_question)
        && original.prose().all(|sentence| sentence.command_verb().is_none());
    candidate.sentences().any(|sentence| {
        let asks_work = |verb: usize| {
            sentence.is(verb, Class::REQUEST | Class::PRODUCING | Class::HANDOVER | Class::EXAMINING)
                || sentence.role::<Work>(verb).is_some()
                || !only_questions
                || (sentence.command_verb() == Some(verb) && !known.has_word(sentence.text(verb)) && restates(sentence))
        };
        // "Would you like more?" closes an answer.
        let is_real_question = sentence.is_question() && (sentence.is(0, Class::QUESTION) || is_on_subject(sentence));
        (sentence.is_label() && (sentence.signals(0, Sign::SectionLabel) || sentence.signals(0, Sign::Briefing)))
            || is_real_question
            || sentence
                .goal_verb()
                .filter(|_| !sentence.is_question())
                .into_iter()
                .chain(sentence.commands().map(|(verb, _)| verb))
                .any(asks_work)
    })
}

/// A draft that only describes what it wants may get a rewrite that does the same, in nearly all of its words.
fn describes_too(original: &Document<'_>, candidate: &Document<'_>) -> bool {
    let written = Vocabulary::of(candidate);
    let words = original.sentences().flat_map(|sentence| content_words(sentence).map(move |at| sentence.text(at)));
    let (kept, lost): (Vec<_>, Vec<_>) = words.partition(|word| written.has_word(word));
    original.prose().all(|sentence| sentence.mood() == Mood::Statement) && kept.len() >= 2 * lost.len().max(2)
}

/// Whether the new sentences tell more than they ask, as when a reply repeats the question and goes on to answer it.
fn mostly_states(candidate: &Document<'_>, known: &Vocabulary<'_>) -> bool {
    let is_new = |sentence: &Sentence<'_>| {
        let new = content_words(*sentence).filter(|&at| !known.has_word(sentence.text(at))).count();
        new > 1 && 2 * new >= content_words(*sentence).count()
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
