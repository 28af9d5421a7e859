//! Where a sentence gives a command.

use std::ops::Range;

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
            sentence.phrase(at, Table::Openers).filter(|opener| matches!(opener.value, "polite" | "want" | "wish"))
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
    // "Build fails on CI", but "fix failed tests" and "report errors to me".
    let reports = matches!(sentence.key(at + 1), "fails" | "works" | "hangs" | "throws" | "broke" | "crashed");
    !reports && !subject_end.is_some_and(|next| sentence.is(next, Class::AUXILIARY))
}

/// Every verb that gives a command: the first, one after "you should" or a comma, and one that "and" joins to those.
pub(crate) fn joined_commands(sentence: Sentence<'_>) -> impl Iterator<Item = usize> {
    let first = command_verb(sentence)
        .or_else(|| sentence.cue("goal").filter(|cue| !sentence.is(cue.start, Class::QUESTION)).map(|cue| cue.end));
    let joined = (1..sentence.len()).filter_map(move |at| {
        let verb = sentence.skip_padding(at);
        let has_object = sentence.is(verb + 1, Class::DETERMINER | Class::PRONOUN) || sentence.key(verb + 1) == "on";
        let is_joined = match sentence.key(at - 1) {
            "and" | "then" => {
                first.is_some_and(|first| first + 1 < at - 1)
                    && (has_object || sentence.is_word(verb + 1) && !sentence.is(verb + 1, Class::FUNCTION))
            }
            "," => has_object,
            _ => false,
        };
        (is_joined && Some(verb) != first).then_some(verb)
    });
    first.into_iter().chain(joined).filter(move |&verb| is_command_at(sentence, verb))
}

/// The verb of a goal that is stated ("I want to migrate"), or the word that asks a question.
pub(in crate::lang) fn stated_goal(sentence: Sentence<'_>) -> Option<usize> {
    let stated = sentence.phrases(Table::Cues).find(|(_, cue)| cue.value == "goal").map(|(_, cue)| cue.end);
    let asks = || sentence.is(0, Class::QUESTION) && sentence.is_question() && sentence.len() > 3;
    stated.filter(|&at| sentence.is(at, Class::VERB)).or_else(|| asks().then_some(0))
}

/// The command with the object that the verb phrase holds, if any: "revert it" for "fix it".
pub(in crate::lang) fn command_like(sentence: Sentence<'_>, verb: Range<usize>, command: &str) -> String {
    let last = verb.end - 1;
    match command {
        "bump version" => "bump the version of".to_owned(),
        _ if sentence.is(last, Class::PRONOUN) && !command.contains(' ') => {
            format!("{command} {}", sentence.text(last))
        }
        _ => command.to_owned(),
    }
}
