//! When "this", "that" and "it" stand for something.

use super::commands::first_command;
use crate::lang::{Class, Referring, Words};
use crate::text::{TokenKind, is_shouted};

/// How far after "it" the clause that it stands in for may start.
const EXTRAPOSITION_REACH: usize = 9;

/// A longer sentence that says "it is" is a statement with a content of its own, not a terse order.
const LONGEST_TERSE_SENTENCE: usize = 20;

/// Whether the word is a pronoun here, and not a determiner, a relative, a conjunction or "IT".
pub(super) fn stands_alone(sentence: Words<'_>, at: usize, role: Referring) -> bool {
    let before = at.wrapping_sub(1);
    if role == Referring::Pronoun {
        let is_all_shouted = || {
            [before, at + 1]
                .into_iter()
                .filter(|&near| sentence.is_word(near))
                .all(|near| !sentence.text(near).contains(char::is_lowercase))
        };
        return !is_shouted(sentence.text(at)) || is_all_shouted();
    }
    let opens_clause = !sentence.is_word(before)
        && sentence.protection(before).is_none()
        && sentence.kind(before) != Some(TokenKind::Number)
        && sentence.key(before) != ")"
        || sentence.is(before, Class::CONJUNCTION | Class::CONNECTIVE | Class::SUBORDINATOR | Class::QUESTION)
        || matches!(sentence.referring(before), Some(Referring::Chatter | Referring::Saying));
    match sentence.key(at) {
        "that" => that_stands_alone(sentence, at, opens_clause),
        "this" | "these" | "those" => no_noun_follows(sentence, at),
        _ => opens_clause,
    }
}

fn ends_phrase(sentence: Words<'_>, at: usize) -> bool {
    sentence.kind(at).is_none_or(|kind| kind == TokenKind::Punctuation)
        || sentence.is(at, Class::FUNCTION | Class::CONJUNCTION)
}

/// A verb with a tense, judged by its ending where it is not listed. A singular noun is what "this" would take.
fn is_finite(sentence: Words<'_>, at: usize) -> bool {
    let key = sentence.key(at);
    let is_third_person = key.ends_with('s')
        && !["ss", "us", "is", "ics", "'s", "series", "news"].iter().any(|ending| key.ends_with(ending));
    let is_past = key.ends_with("ed") && ends_phrase(sentence, at + 1);
    sentence.is(at, Class::AUXILIARY | Class::FINITE) || (is_singular(sentence, at - 1) && is_third_person) || is_past
}

fn is_singular(sentence: Words<'_>, demonstrative: usize) -> bool {
    !matches!(sentence.key(demonstrative), "these" | "those")
}

fn no_noun_follows(sentence: Words<'_>, at: usize) -> bool {
    let next = at + 1;
    let key = sentence.key(next);
    if !sentence.is_word(next) {
        return sentence.kind(next).is_none_or(|kind| kind == TokenKind::Punctuation)
            && !matches!(key, "$" | "#" | "(")
            || sentence.protection(next).is_some()
                && ends_phrase(sentence, next + 1)
                && sentence.text(next).starts_with(['"', '`'])
                && sentence.is(at.wrapping_sub(1), Class::VERB);
    }
    if matches!(key, "one" | "ones" | "other" | "few" | "many" | "much" | "most" | "very" | "same" | "last")
        || (matches!(key, "first" | "next" | "second") && !ends_phrase(sentence, next + 1))
    {
        return false;
    }
    let is_adverb = sentence.is(next, Class::ADVERB | Class::CONNECTIVE)
        || matches!(sentence.referring(next), Some(Referring::Chatter | Referring::Particle));
    let is_last = ends_phrase(sentence, next + 1);
    let describes = is_last
        && (matches!(sentence.referring(next), Some(Referring::Quality | Referring::Praise))
            || key.ends_with("ly") && !matches!(key, "family" | "reply" | "assembly"));
    let is_caused =
        sentence.key(at.wrapping_sub(1)) == "make" && matches!(key, "work" | "pass" | "compile" | "run" | "happen");
    // In "will this work?" the word after it is the question's verb; in "will this fix work?" it is not.
    let is_asked = sentence.is(at.wrapping_sub(1), Class::AUXILIARY)
        && !sentence.is(at - 1, Class::COPULA)
        && (at == 1 || sentence.is(at - 2, Class::QUESTION))
        && (sentence.is_question() || sentence.key(at - 1) != "do");
    let is_verb = is_asked
        && (is_last
            || sentence.is(next, Class::VERB)
                && !sentence.is(next + 1, Class::VERB)
                && !sentence.is(next + 2, Class::DETERMINER));
    let is_plural_verb =
        !is_singular(sentence, at) && (sentence.is(next, Class::COPULA) || sentence.is(next, Class::VERB) && is_last);
    sentence.is(next, Class::FUNCTION)
        || is_adverb
        || is_finite(sentence, next)
        || (describes && key != "work")
        || is_caused
        || is_verb
        || is_plural_verb
}

fn that_stands_alone(sentence: Words<'_>, at: usize, opens_clause: bool) -> bool {
    let (before, next) = (at.wrapping_sub(1), at + 1);
    let takes_clause = sentence.referring(before) == Some(Referring::Saying);
    if !sentence.is_word(next) {
        return no_noun_follows(sentence, at) && !(takes_clause && matches!(sentence.key(next), "," | ":"));
    }
    // In "ensure that tests are fast", the plural is the subject of a clause.
    if takes_clause
        && !sentence.is(next, Class::AUXILIARY | Class::FINITE)
        && sentence.is(next + 1, Class::AUXILIARY | Class::VERB)
    {
        return false;
    }
    let verb =
        next + usize::from(sentence.is(next, Class::ADVERB) || sentence.referring(next) == Some(Referring::Chatter));
    let starts_question = sentence.is(before, Class::AUXILIARY) && (at == 1 || sentence.is(at - 2, Class::QUESTION));
    if is_finite(sentence, next) || (verb > next && sentence.is(verb, Class::AUXILIARY | Class::FINITE)) {
        // After a noun it is a relative: "a function that takes a list".
        return opens_clause
            || starts_question
            || (sentence.is(before, Class::PREPOSITION) && sentence.is(next, Class::AUXILIARY));
    }
    if starts_question {
        return no_noun_follows(sentence, at)
            || (at == 1 && sentence.is(before, Class::COPULA) && ends_phrase(sentence, next + 1));
    }
    let follows_noun = sentence.is(at.wrapping_sub(2), Class::DETERMINER) && sentence.key(at - 2) != "that";
    let is_object = sentence.is(before, Class::PREPOSITION)
        || (sentence.is(before, Class::VERB) && !follows_noun)
        || matches!(sentence.key(before), "did" | "does" | "doing" | "done" | "all" | "like" | "want" | "need");
    let opens_own_clause =
        sentence.is(next, Class::PRONOUN | Class::DETERMINER) && !sentence.is(before, Class::PREPOSITION);
    is_object && !takes_clause && !opens_own_clause && no_noun_follows(sentence, at)
}

/// A dummy "it" ("is it possible to", "it seems that"), "this is my plan", or "those who".
pub(super) fn is_self_explaining(sentence: Words<'_>, at: usize) -> bool {
    let key = sentence.key(at);
    if matches!(key, "this" | "these") {
        return sentence.is(at + 1, Class::COPULA)
            && (sentence.is(at + 2, Class::DETERMINER) || sentence.is(at + 2, Class::QUESTION))
            && !sentence.is_question();
    }
    if key == "those" {
        return matches!(sentence.key(at + 1), "who" | "that" | "which" | "of" | "with");
    }
    if !matches!(key, "it" | "it's" | "it'd" | "it'll") {
        return false;
    }
    let clause = (at + 1..sentence.len().min(at + EXTRAPOSITION_REACH))
        .take_while(|&next| sentence.kind(next) != Some(TokenKind::Punctuation));
    let verb = clause
        .clone()
        .find(|&next| {
            !sentence.is(next, Class::AUXILIARY | Class::ADVERB | Class::NEGATION)
                && sentence.referring(next) != Some(Referring::Chatter)
                || sentence.key(next) == "like"
        })
        .unwrap_or(at);
    let is_linked = key == "it's"
        || (at.saturating_sub(1)..verb).any(|link| sentence.is(link, Class::COPULA))
        || matches!(sentence.key(at.wrapping_sub(1)), "make" | "makes" | "made" | "find" | "found" | "appreciate");
    let opens_clause = |next: usize| {
        matches!(sentence.key(next), "that" | "if" | "whether" | "how" | "why" | "when")
            || (sentence.key(next) == "to"
                && sentence.is_word(next + 1)
                && !sentence.is(next + 1, Class::DETERMINER | Class::PRONOUN))
    };
    let has_clause = clause.clone().any(|next| next >= verb && opens_clause(next));
    let is_action = (sentence.key(verb).ends_with("ing")
        && !matches!(sentence.key(verb), "interesting" | "amazing" | "surprising" | "annoying"))
        || matches!(sentence.key(verb), "supposed" | "set" | "used" | "meant" | "able" | "broken" | "slow");
    match sentence.key(verb) {
        "seems" | "seem" | "seemed" | "appears" | "looks" | "sounds" | "feels" => {
            has_clause
                || matches!(sentence.key(verb + 1), "like" | "as")
                || sentence.is(verb + 1, Class::PRONOUN | Class::DETERMINER)
        }
        "takes" | "take" | "took" | "helps" | "help" | "matter" | "matters" | "hurt" | "cost" | "costs" | "make"
        | "makes" | "made" | "pays" | "occurred" | "remains" => has_clause,
        "sunny" | "cloudy" | "windy" | "late" | "rains" | "raining" | "rain" | "snowing" | "snows" | "worth"
        | "time" | "comes" => true,
        "so" => sentence.key(at.wrapping_sub(1)) == "make",
        _ => {
            is_linked
                && !is_action
                && (has_clause
                    || sentence.len() > LONGEST_TERSE_SENTENCE
                    || sentence.kind(verb) == Some(TokenKind::Number))
        }
    }
}

/// Whether a content word is a noun, as far as its neighbours tell.
pub(super) fn names_a_thing(sentence: Words<'_>, at: usize) -> bool {
    let before = at.wrapping_sub(1);
    let is_determined = sentence.is(before, Class::DETERMINER)
        && sentence.key(before) != "no"
        && (sentence.referring(before) != Some(Referring::Demonstrative)
            || !stands_alone(sentence, before, Referring::Demonstrative));
    let takes_pronoun = matches!(sentence.referring(at + 1), Some(Referring::Pronoun | Referring::Demonstrative))
        && sentence.key(at + 1) != "that";
    let is_verb = sentence.is(at, Class::VERB | Class::FINITE | Class::COPULA)
        || sentence.is(before, Class::PRONOUN | Class::AUXILIARY) && !sentence.is(before, Class::COPULA)
        || (at == 0 && sentence.is(1, Class::DETERMINER));
    let follows_verb = sentence.is(before, Class::VERB) && !sentence.is(at, Class::VERB);
    // In "what language is it in?" the language is the answer, not the thing.
    let is_listed = sentence.referring(at).is_some()
        || sentence.is_courtesy(at)
        || matches!(sentence.key(before), "what" | "which");
    is_determined || (!is_listed && (follows_verb || !(is_verb || takes_pronoun || sentence.is(before, Class::COPULA))))
}

/// Whether more words say which "something" is meant, or it is no request for a thing at all.
pub(super) fn is_narrowed(sentence: Words<'_>, at: usize) -> bool {
    let (before, next) = (at.wrapping_sub(1), at + 1);
    let is_modified_after = sentence.kind(next).is_some_and(|kind| kind != TokenKind::Punctuation)
        && !sentence.is(next, Class::CONJUNCTION | Class::AUXILIARY | Class::FINITE)
        && !matches!(
            sentence.referring(next),
            Some(Referring::Chatter | Referring::Particle | Referring::Quality | Referring::Praise)
        )
        && !matches!(sentence.key(next), "now" | "else")
        || sentence.key(next) == "like";
    let is_modified_before = sentence.key(at) == "stuff" && !sentence.is(before, Class::FUNCTION | Class::VERB);
    let is_hypothetical = (0..at).any(|earlier| sentence.is(earlier, Class::NEGATION | Class::SUBORDINATOR));
    let is_asked_about = sentence.is_question() && first_command(sentence).is_none();
    is_modified_after || is_modified_before || is_hypothetical || is_asked_about
}
