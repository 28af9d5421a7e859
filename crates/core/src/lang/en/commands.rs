//! Where a sentence gives a command.

use crate::lang::{Class, Sentence, Table};

/// How far into a sentence an opening phrase or condition may run.
const LONGEST_PREAMBLE: usize = 30;

pub(in crate::lang) fn command_verb(sentence: Sentence<'_>) -> Option<usize> {
    let has_preamble = sentence.is(0, Class::SUBORDINATOR | Class::PREPOSITION)
        || sentence.key(0).ends_with("ing")
        || sentence.key(0) == "given";
    let after_commas =
        (1..sentence.len().min(LONGEST_PREAMBLE)).filter(|&at| has_preamble && sentence.key(at - 1) == ",");
    [0].into_iter().chain(after_commas).map(|start| skip_lead(sentence, start)).find(|&at| is_command_at(sentence, at))
}

/// Passes over connectives, courtesy and adverbs.
fn skip_lead(sentence: Sentence<'_>, mut at: usize) -> usize {
    loop {
        if sentence.is_padding(at) {
            at = sentence.skip_padding(at);
        } else if let Some(opener) =
            sentence.phrase(at, Table::Openers).filter(|opener| matches!(opener.value, "polite" | "want"))
        {
            at = opener.end;
        } else if (sentence.is(at, Class::CONNECTIVE | Class::ADVERB) && sentence.key(at) != "never")
            || (at > 0 && sentence.key(at) == ",")
        {
            at += 1;
        } else {
            return at;
        }
    }
}

/// Whether the word is a verb here. "Test results are missing" and "Update: done" start with nouns.
pub(crate) fn is_command_at(sentence: Sentence<'_>, at: usize) -> bool {
    if !sentence.is(at, Class::VERB) || matches!(sentence.key(at + 1), ":" | "of" | "=" | "/") {
        return false;
    }
    if sentence.key(at) == "do" {
        return !matches!(sentence.key(at + 1), "not" | "you" | "i" | "we" | "they") && !sentence.is_question();
    }
    // "Work on the parser is done": the subject may hold one prepositional phrase.
    let phrase = usize::from(sentence.key(at + 1) == "on" && sentence.is(at + 2, Class::ARTICLE));
    let from = at + 1 + 2 * phrase;
    let subject_end = (from..from + 3).find(|&next| !sentence.is_word(next) || sentence.is(next, Class::FUNCTION));
    !subject_end.is_some_and(|next| sentence.is(next, Class::AUXILIARY))
}

/// The verbs of a command: the first, and each one that "and" or "then" joins to it.
pub(crate) fn joined_commands(sentence: Sentence<'_>) -> impl Iterator<Item = usize> {
    let first = command_verb(sentence);
    let is_joined = move |&at: &usize| {
        matches!(sentence.key(at - 1), "and" | "then")
            && is_command_at(sentence, at)
            && (sentence.is(at + 1, Class::DETERMINER | Class::PRONOUN) || sentence.key(at + 1) == "on")
    };
    first.into_iter().flat_map(move |first| [first].into_iter().chain((first + 1..sentence.len()).filter(is_joined)))
}
