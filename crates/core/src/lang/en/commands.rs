//! Where a sentence gives a command.

use std::ops::Range;

use super::bans;
use super::forms::lemma;
use crate::lang::{Aside, Class, Courtesy, Language, Opener, Order, PartOfSpeech, Polarity, Referring, Sign, Words};
use crate::text::{TokenKind, is_program};

/// The most words between a verb and the head of its object.
const OBJECT_REACH: usize = 7;

/// How far into a sentence an opening phrase or condition may run.
const LONGEST_PREAMBLE: usize = 30;

pub(super) fn orders(sentence: Words<'_>) -> Vec<Order> {
    let commands =
        commands(sentence).filter(|&verb| sentence.key(verb) != "avoid" || bans::order_at(sentence, verb).is_none());
    let mut orders: Vec<Order> =
        commands.map(|verb| Order { start: verb, verb: Some(verb), polarity: Polarity::Positive }).collect();
    if sentence.has(Class::NEGATION) && !sentence.is_question() {
        orders.extend((0..sentence.len()).filter_map(|at| bans::order_at(sentence, at)));
        orders.sort_by_key(|order| order.start);
    }
    orders
}

pub(super) fn first_command(sentence: Words<'_>) -> Option<usize> {
    let has_preamble = sentence.is(0, Class::SUBORDINATOR | Class::PREPOSITION)
        || sentence.key(0).ends_with("ing")
        || sentence.key(0) == "given";
    let after_commas =
        (1..sentence.len().min(LONGEST_PREAMBLE)).filter(|&at| has_preamble && sentence.key(at - 1) == ",");
    // "Please" vouches for a verb that no list knows.
    let is_vouched_for = |at: usize| {
        let ends_here =
            |courtesy: &Courtesy| courtesy.tokens.end == at && sentence.role::<Opener>(courtesy.tokens.start).is_some();
        sentence.courtesies().iter().any(ends_here) && verb_evidence(sentence, at) == Evidence::Possible
    };
    let mut starts = [0].into_iter().chain(after_commas).map(|start| skip_lead(sentence, start));
    starts.find(|&at| is_command_at(sentence, at) || is_vouched_for(at))
}

/// Passes over connectives, courtesy and adverbs.
fn skip_lead(sentence: Words<'_>, mut at: usize) -> usize {
    loop {
        if sentence.is_courtesy(at) {
            at = sentence.skip_courtesy(at);
        } else if let Some(opener) = sentence
            .role::<Opener>(at)
            .filter(|opener| matches!(opener.value, Opener::Polite | Opener::Want | Opener::Wish))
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

/// How far a word's own spelling, and the word after it, show it to be the plain form of a verb.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    None,
    /// Nothing speaks against it.
    Possible,
    Sure,
}

pub(super) fn verb_evidence(sentence: Words<'_>, at: usize) -> Evidence {
    if sentence.is(at, Class::VERB) {
        return Evidence::Sure;
    }
    let (key, entry) = (sentence.key(at), sentence.entry(at));
    let is_inflected = || lemma(key) != key || ["ed", "ly", "ing"].iter().any(|ending| key.ends_with(ending));
    let is_other_word = sentence.is(at, Class::FUNCTION | Class::CONNECTIVE | Class::ADVERB | Class::FINITE)
        || sentence.role::<Opener>(at).is_some()
        || sentence.role::<Aside>(at).is_some();
    if !sentence.is_word(at) || is_other_word || sentence.language().is_none() {
        return Evidence::None;
    }
    // "Book a flight" and "back up the table", but not "even the best".
    let has_particle = sentence.referring(at + 1) == Some(Referring::Particle);
    let object = at + 1 + usize::from(has_particle);
    let takes_object = (sentence.is(object, Class::ARTICLE)
        || matches!(sentence.key(object), "it" | "them" | "my" | "all" | "each" | "every"))
        && (has_particle || entry.usual_part != Some(PartOfSpeech::Adverb));
    let is_derived = || {
        let base = ["re", "de", "un", "pre", "auto"].iter().find_map(|prefix| key.strip_prefix(prefix));
        ["ize", "ify", "ise"].iter().any(|ending| key.ends_with(ending))
            || base.is_some_and(|base| {
                takes_object && Language::English.entry(base.trim_start_matches('-')).can_be(PartOfSpeech::Verb)
            })
    };
    match entry.usual_part {
        Some(_) if !entry.can_be(PartOfSpeech::Verb) => Evidence::None,
        Some(_) if takes_object => Evidence::Sure,
        Some(_) => Evidence::Possible,
        None if is_inflected() || is_program(key) => Evidence::None,
        None if is_derived() => Evidence::Sure,
        None => Evidence::Possible,
    }
}

/// Whether the word gives a command here. "Test results are missing" and "Update: done" start with nouns.
pub(super) fn is_command_at(sentence: Words<'_>, at: usize) -> bool {
    if verb_evidence(sentence, at) != Evidence::Sure || matches!(sentence.key(at + 1), ":" | "of" | "=" | "/") {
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
fn commands(sentence: Words<'_>) -> impl Iterator<Item = usize> {
    let command = first_command(sentence);
    let first = command.or_else(|| {
        sentence.find_sign(Sign::Goal).filter(|cue| !sentence.is(cue.start, Class::QUESTION)).map(|cue| cue.end)
    });
    let joined = (1..sentence.len()).filter_map(move |at| {
        let joint = Some(sentence.key(at - 1)).filter(|joint| matches!(*joint, "and" | "then" | "," | ";"))?;
        let verb = sentence.skip_courtesy(at);
        let has_object = sentence.is(verb + 1, Class::DETERMINER | Class::PRONOUN) || sentence.key(verb + 1) == "on";
        let is_joined = match joint {
            "and" | "then" => {
                first.is_some_and(|first| first + 1 < at - 1)
                    && (has_object || sentence.is_word(verb + 1) && !sentence.is(verb + 1, Class::FUNCTION))
            }
            _ => has_object,
        };
        (is_joined && Some(verb) != first).then_some(verb)
    });
    first.into_iter().chain(joined).filter(move |&verb| Some(verb) == command || is_command_at(sentence, verb))
}

/// The verb of a goal that is stated ("I want to migrate"), or the word that asks a question.
pub(super) fn stated_goal(sentence: Words<'_>) -> Option<usize> {
    let stated = sentence.find_sign(Sign::Goal).map(|goal| goal.end);
    let asks = || sentence.is(0, Class::QUESTION) && sentence.is_question() && sentence.len() > 3;
    stated.filter(|&at| verb_evidence(sentence, at) == Evidence::Sure).or_else(|| asks().then_some(0))
}

/// The command with the object that the verb phrase holds, if any: "revert it" for "fix it".
pub(super) fn command_like(sentence: Words<'_>, verb: Range<usize>, command: &str) -> String {
    let last = verb.end - 1;
    match command {
        "bump version" => "bump the version of".to_owned(),
        _ if sentence.is(last, Class::PRONOUN) && !command.contains(' ') => {
            format!("{command} {}", sentence.text(last))
        }
        _ => command.to_owned(),
    }
}

pub(super) fn object(sentence: Words<'_>, verb: usize) -> Range<usize> {
    let has_particle = sentence.referring(verb + 1) == Some(Referring::Particle);
    let start = verb + 1 + usize::from(has_particle || matches!(sentence.key(verb + 1), "me" | "us"));
    let belongs = |&at: &usize| {
        let may_open = at == start && sentence.is(at, Class::DETERMINER | Class::PRONOUN);
        sentence.kind(at) != Some(TokenKind::Punctuation) && (may_open || !sentence.is(at, Class::FUNCTION))
    };
    start..start + (start..sentence.len().min(start + OBJECT_REACH)).take_while(belongs).count()
}

/// A negation before a joint may govern both sides, so it keeps them whole.
pub(super) fn joints(sentence: Words<'_>) -> Vec<Range<usize>> {
    let Some(verb) = first_command(sentence).filter(|_| !sentence.is(0, Class::PREPOSITION)) else { return Vec::new() };
    let joint = |at: usize| {
        let next = || sentence.skip_courtesy(at + 1);
        let starts_ban = || bans::ban_at(sentence, next()).is_some();
        let starts_command =
            || is_command_at(sentence, next()) && sentence.is(next() + 1, Class::DETERMINER | Class::PRONOUN);
        let joins = match sentence.key(at) {
            ";" => true,
            "," => starts_ban(),
            "and" | "but" => starts_command() || starts_ban(),
            _ => false,
        };
        joins.then(|| at..next())
    };
    let reach = (verb + 1..sentence.len())
        .take_while(|&at| !sentence.is(at, Class::NEGATION) || bans::ban_at(sentence, at).is_some());
    reach.filter_map(joint).collect()
}

/// A verb alone may be part of a name: "the U.S. Open".
pub(super) fn opens_sentence(next: Words<'_>, follows_name: bool) -> bool {
    let is_command =
        |verb: usize| verb > 0 || !follows_name || next.is(verb + 1, Class::FUNCTION) || next.key(0) == "be";
    next.is(0, Class::FUNCTION | Class::ADVERB) || first_command(next).is_some_and(is_command)
}
