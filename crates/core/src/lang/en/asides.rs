//! Padding anywhere but before a command: greetings, thanks, intensifiers, remarks and open list ends.

use super::is_command_at;
use crate::lang::courtesy::whole_sentence;
use crate::lang::{Class, Padding, PaddingKind, Sentence, Table};
use crate::text::{TokenKind, is_capitalized, is_shouted};

pub(super) fn at(sentence: Sentence<'_>, at: usize) -> Option<Padding> {
    if sentence.key(at) == "please" && at + 1 == sentence.body_len() {
        return closing_please(sentence, at);
    }
    if sentence.reads(at, &[",", "please", ","])
        && sentence.is(at + 3, Class::CONJUNCTION)
        && is_command_at(sentence, 0)
    {
        return Some(Padding::safe(at..at + 2, PaddingKind::Politeness));
    }
    let aside = sentence.phrase(at, Table::Asides)?;
    let end = aside.end;
    let comma = usize::from(sentence.key(end) == ",");
    match aside.value {
        "thanks"
            if at > 3 && sentence.key(at - 1) == "," && end == sentence.body_len() && sentence.next().is_none() =>
        {
            let is_quoted = sentence.has(Class::MENTION | Class::SPEECH) || sentence.is_question();
            (!is_quoted).then(|| Padding::safe(at - 1..end, PaddingKind::Politeness))
        }
        "greeting" | "thanks" => courtesy(sentence, at, end, aside.value == "greeting"),
        _ if sentence.has(Class::MENTION) && aside.value != "open-end" => None,
        "frame" if at == 0 && end + 2 < sentence.body_len() && !joins_that_clause(sentence, end) => {
            Some(Padding::safe(0..end, PaddingKind::Hedge))
        }
        "remark" if at == 0 && (comma == 1 || sentence.is(end, Class::PRONOUN)) && sentence.is_word(end + comma) => {
            // "Honestly, is it good?" asks for candour.
            let is_plain = matches!(sentence.key(0), "basically" | "essentially") || !sentence.is_question();
            (is_plain && end + comma + 1 < sentence.body_len())
                .then(|| Padding::safe(0..end + comma, PaddingKind::Hedge))
        }
        "remark" if sentence.key(at) == "basically" && matches!(sentence.key(at.wrapping_sub(1)), "i" | "we") => {
            matches!(sentence.key(end), "need" | "want").then(|| Padding::safe(at..end, PaddingKind::Hedge))
        }
        "intensifier" | "degree" => intensifier(sentence, at),
        // After numbers it continues a series, and a bare "etc" may be the folder.
        "open-end"
            if at > 1 && sentence.kind(at - 2) != Some(TokenKind::Number) && !sentence.is(at - 1, Class::FUNCTION) =>
        {
            Some(Padding::open_end(sentence, at..end))
        }
        _ => None,
    }
}

fn joins_that_clause(sentence: Sentence<'_>, from: usize) -> bool {
    (from..sentence.len()).any(|at| sentence.is(at, Class::CONJUNCTION) && sentence.key(at + 1) == "that")
}

/// "Rename the flag, please", but not "she is hard to please" or "always say please".
fn closing_please(sentence: Sentence<'_>, at: usize) -> Option<Padding> {
    let before = at.checked_sub(1)?;
    if sentence.has(Class::MENTION) || sentence.stands_out(at) {
        return None;
    }
    if sentence.key(before) == "," {
        return (before > 1).then(|| Padding::safe(before..at + 1, PaddingKind::Politeness));
    }
    let is_request = is_command_at(sentence, 0) || sentence.phrase(0, Table::Openers).is_some();
    let may_govern = Class::FUNCTION.difference(Class::DETERMINER | Class::PRONOUN) | Class::ARTICLE | Class::ADVERB;
    let governs = sentence.is(before, may_govern)
        || matches!(sentence.key(before), "you" | "they" | "we" | "i" | "pretty" | "add" | "use" | "include" | "write");
    (is_request && !governs && before > 0).then(|| Padding::safe(at..at + 1, PaddingKind::Politeness))
}

/// A greeting that opens the prompt, or thanks that close it, beside a real request.
fn courtesy(sentence: Sentence<'_>, at: usize, end: usize, is_greeting: bool) -> Option<Padding> {
    if at > 0 || sentence.block().is_item() {
        return None;
    }
    if is_greeting && sentence.index == 0 && sentence.key(end) == "," && sentence.is_word(end + 1) {
        // "Hello, world" and "Hello, my name is Ada" may be the very text to work on.
        let asks = sentence.phrase(end + 1, Table::Openers).is_some()
            || (sentence.is(end + 1, Class::PRONOUN | Class::REQUEST | Class::QUESTION) && sentence.len() > end + 6);
        return asks.then(|| Padding::safe(0..end + 1, PaddingKind::Politeness));
    }
    whole_sentence(sentence, is_greeting).filter(|_| end == sentence.body_len())
}

fn intensifier(sentence: Sentence<'_>, at: usize) -> Option<Padding> {
    let role = |at: usize| sentence.phrase(at, Table::Asides).map_or("", |aside| aside.value);
    let before = at.checked_sub(1).filter(|&before| sentence.is_word(before) && role(before) != "intensifier")?;
    let is_doubling = |at: usize| sentence.key(at) == "," && role(at + 1) == "intensifier";
    let end =
        (at..sentence.len()).find(|&next| !matches!(role(next), "intensifier" | "degree") && !is_doubling(next))?;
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
    if !modifies
        || is_negated
        || is_stressed
        || may_single_out
        || is_graded
        || is_subject
        || !adds_force(sentence, before, end)
    {
        return None;
    }
    let is_safe = (at..end).all(|word| role(word) != "degree") && stresses_instruction(sentence, before, end);
    Some(Padding { is_safe, ..Padding::safe(at..end, PaddingKind::Intensifier) })
}

/// "Be very careful", "read it very carefully", "it is very important to". Anywhere else the word grades a thing.
fn stresses_instruction(sentence: Sentence<'_>, before: usize, modified: usize) -> bool {
    // The padding is still being found, so a command is known only by its verb.
    let opens_order = |verb: usize| {
        is_command_at(sentence, verb) && (0..verb).all(|at| !sentence.is(at, Class::SUBORDINATOR | Class::QUESTION))
    };
    sentence.is(modified, Class::GRADED)
        && match sentence.key(modified) {
            "important" => {
                sentence.key(0).starts_with("it") && before <= 1 && matches!(sentence.key(modified + 1), "to" | "that")
            }
            _ if sentence.is(modified, Class::ADVERB) => (0..=before).take(3).any(opens_order),
            _ => {
                sentence.key(before) == "be"
                    && (before == 0
                        || sentence.key(before - 1) == "please"
                        || sentence.is(before - 1, Class::CONNECTIVE | Class::ADVERB))
            }
        }
}

/// "Really" also means "in fact": in a question, or before most verbs.
fn adds_force(sentence: Sentence<'_>, before: usize, modified: usize) -> bool {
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
