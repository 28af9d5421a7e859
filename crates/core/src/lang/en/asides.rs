//! Courtesy anywhere but before a command, and intensifiers.

use std::ops::Range;

use super::commands::is_command_at;
use crate::lang::courtesy::whole_sentence;
use crate::lang::{Aside, Class, Courtesy, Opener, Sign, Words};
use crate::text::{is_capitalized, is_shouted};

pub(super) fn at(sentence: Words<'_>, at: usize) -> Option<Courtesy> {
    if sentence.key(at) == "please" && at + 1 == sentence.body_len() {
        return closing_please(sentence, at);
    }
    if sentence.reads(at, &[",", "please", ","])
        && sentence.is(at + 3, Class::CONJUNCTION)
        && is_command_at(sentence, 0)
    {
        return Some(Courtesy::polite(at..at + 2));
    }
    let aside = sentence.role::<Aside>(at)?;
    let end = sentence.sign_end(aside.end, Sign::Favour).filter(|_| aside.value == Aside::Thanks).unwrap_or(aside.end);
    let comma = usize::from(sentence.key(end) == ",");
    match aside.value {
        Aside::Thanks
            if at > 3 && sentence.key(at - 1) == "," && end == sentence.body_len() && sentence.next().is_none() =>
        {
            let is_quoted = sentence.has(Class::MENTION | Class::SPEECH) || sentence.is_question();
            (!is_quoted).then(|| Courtesy::polite(at - 1..end))
        }
        Aside::Greeting | Aside::Thanks => courtesy(sentence, at, end, aside.value == Aside::Greeting),
        _ if sentence.has(Class::MENTION) => None,
        Aside::Frame if at == 0 && end + 2 < sentence.body_len() && !joins_that_clause(sentence, end) => {
            Some(Courtesy::hedge(0..end))
        }
        Aside::Remark
            if at == 0 && (comma == 1 || sentence.is(end, Class::PRONOUN)) && sentence.is_word(end + comma) =>
        {
            // "Honestly, is it good?" asks for candour.
            let is_plain = matches!(sentence.key(0), "basically" | "essentially") || !sentence.is_question();
            (is_plain && end + comma + 1 < sentence.body_len()).then(|| Courtesy::hedge(0..end + comma))
        }
        Aside::Remark if sentence.key(at) == "basically" && matches!(sentence.key(at.wrapping_sub(1)), "i" | "we") => {
            matches!(sentence.key(end), "need" | "want").then(|| Courtesy::hedge(at..end))
        }
        _ => None,
    }
}

fn joins_that_clause(sentence: Words<'_>, from: usize) -> bool {
    (from..sentence.len()).any(|at| sentence.is(at, Class::CONJUNCTION) && sentence.key(at + 1) == "that")
}

/// "Rename the flag, please", but not "she is hard to please" or "always say please".
fn closing_please(sentence: Words<'_>, at: usize) -> Option<Courtesy> {
    let before = at.checked_sub(1)?;
    if sentence.has(Class::MENTION) || sentence.stands_out(at) {
        return None;
    }
    if sentence.key(before) == "," {
        return (before > 1).then(|| Courtesy::polite(before..at + 1));
    }
    let is_request = is_command_at(sentence, 0) || sentence.role::<Opener>(0).is_some();
    let may_govern = Class::FUNCTION.difference(Class::DETERMINER | Class::PRONOUN) | Class::ARTICLE | Class::ADVERB;
    let governs = sentence.is(before, may_govern)
        || matches!(sentence.key(before), "you" | "they" | "we" | "i" | "pretty" | "add" | "use" | "include" | "write");
    (is_request && !governs && before > 0).then(|| Courtesy::polite(at..at + 1))
}

/// A greeting that opens the prompt, or thanks that close it, beside a real request.
fn courtesy(sentence: Words<'_>, at: usize, end: usize, is_greeting: bool) -> Option<Courtesy> {
    if at > 0 || sentence.block().is_item() {
        return None;
    }
    if is_greeting && sentence.index == 0 && sentence.key(end) == "," && sentence.is_word(end + 1) {
        // "Hello, world" and "Hello, my name is Ada" may be the very text to work on.
        let asks = sentence.role::<Opener>(end + 1).is_some()
            || (sentence.is(end + 1, Class::PRONOUN | Class::REQUEST | Class::QUESTION) && sentence.len() > end + 6);
        return asks.then(|| Courtesy::polite(0..end + 1));
    }
    whole_sentence(sentence, is_greeting).filter(|_| end == sentence.body_len())
}

pub(super) fn intensifiers(sentence: Words<'_>, at: usize) -> Option<Range<usize>> {
    let intensifies = |at: usize| sentence.plays(at, Aside::Intensifier);
    let before = at.checked_sub(1).filter(|&before| sentence.is_word(before) && !intensifies(before))?;
    let goes_on = |at: usize| {
        intensifies(at) || sentence.plays(at, Aside::Degree) || (sentence.key(at) == "," && intensifies(at + 1))
    };
    let end = (at..sentence.len()).find(|&next| !goes_on(next)).filter(|_| !sentence.has(Class::MENTION))?;
    let is_stressed = is_capitalized(sentence.text(at)) && !is_shouted(sentence.text(end));
    let modified = sentence.key(end);
    let is_verb = modified.ends_with('s') && !modified.ends_with("ss") && !modified.ends_with("ous");
    let is_name = is_capitalized(sentence.text(end)) && !is_capitalized(sentence.text(at));
    let modifies =
        sentence.is_word(end) && !sentence.is(end, Class::FUNCTION | Class::ABSOLUTE) && !is_verb && !is_name;
    let is_negated = (0..at).any(|earlier| sentence.is(earlier, Class::NEGATION));
    // "The very idea", "its very nature": after a definite word, "very" may single out a noun.
    let may_single_out = sentence.is(before, Class::DETERMINER)
        && !matches!(sentence.key(before), "a" | "an" | "some")
        && (!sentence.is_word(end + 1) || sentence.is(end + 1, Class::FUNCTION));
    let is_graded =
        matches!(sentence.key(before), "or" | "to" | "from" | "than" | "so" | "even" | "only" | "versus" | "vs")
            || (0..sentence.len()).any(|other| other != end && sentence.key(other) == modified);
    // "Is very unique correct?" asks about the word.
    let is_subject = before == 0 && sentence.is(0, Class::AUXILIARY) && sentence.key(0) != "be";
    let stays = !modifies || is_negated || is_stressed || may_single_out || is_graded || is_subject;
    (!stays && adds_force(sentence, before, end)).then_some(at..end)
}

/// "Really" also means "in fact": in a question, or before most verbs.
fn adds_force(sentence: Words<'_>, before: usize, modified: usize) -> bool {
    if !(before + 1..modified).any(|at| matches!(sentence.key(at), "really" | "truly")) {
        return true;
    }
    let key = sentence.key(modified);
    let is_wish = matches!(sentence.key(before), "i" | "we")
        && matches!(key, "need" | "want" | "like" | "love" | "enjoy" | "appreciate");
    let describes =
        sentence.is(before, Class::COPULA | Class::ARTICLE) && !key.ends_with("ed") && !key.ends_with("ing");
    let is_in_doubt =
        (0..before).any(|at| sentence.is(at, Class::QUESTION) || matches!(sentence.key(at), "if" | "whether"));
    let asks = sentence.is_question() || (sentence.is(0, Class::AUXILIARY) && sentence.key(0) != "be");
    (is_wish || describes) && !is_in_doubt && !asks
}
