//! Prohibitions: "silme", "silmeyin", "silinmemeli".

use std::ops::Range;

use super::clause::{clause_start, is_joint, may_end_clause, urges};
use super::nouns::is_object;
use super::spelling::capital;
use super::suffix::ends_with_any;
use super::verbs::{self, Form};
use crate::lang::{Ban, Class, Language, Marker, Words};
use crate::text::{TokenKind, is_capitalized};

/// Whether the word surely forbids an act. "Hata ayıklama" may be a title, and "unutma" is a reminder.
fn is_sure_ban(sentence: Words<'_>, at: usize) -> bool {
    let Some(verb) = may_end_clause(sentence, at).then(|| verbs::parse(sentence.key(at))).flatten() else {
        return false;
    };
    let class = Language::Turkish.entry(&verb.stem).class;
    let has_sign = || {
        (clause_start(sentence, at)..at).any(|before| is_object(sentence.key(before)) || urges(sentence.key(before)))
    };
    !class.contains(Class::NO_BAN)
        && !sentence.is(at.wrapping_sub(1), Class::NO_BAN)
        && sentence.endings(at).is_ban
        && (verb.form != Form::BanOrNoun || class.contains(Class::FORBIDDABLE) || has_sign())
}

/// The position of each word that forbids.
pub(super) fn bans(sentence: Words<'_>) -> impl Iterator<Item = usize> {
    let is_ruled_out = move |at: usize| {
        let word = sentence.endings(at);
        word.is_negated
            && (word.modality == Some(Marker::Required) || (word.is_ban && sentence.is(at, Class::NEGATION)))
    };
    let is_polite = move |at: usize| {
        let mut own = sentence.courtesies().iter().filter(|courtesy| courtesy.tokens.start == at);
        own.any(|courtesy| courtesy.plain_verb.as_ref().is_some_and(|(_, command)| command.endings.is_ban))
    };
    let forbids = move |at: usize| is_sure_ban(sentence, at) || is_ruled_out(at) || sentence.key(at) == "yasaktir";
    let len = if sentence.is_question() { 0 } else { sentence.len() };
    (0..len).filter(move |&at| is_polite(at) || (sentence.is_word(at) && may_end_clause(sentence, at) && forbids(at)))
}

pub(super) fn plain_bans(sentence: Words<'_>) -> Option<Vec<Ban>> {
    let end = sentence.body_len();
    if sentence.is_question() || sentence.end_mark() == ":" || !is_sure_ban(sentence, end.checked_sub(1)?) {
        return None;
    }
    let mut bans: Vec<Ban> = Vec::new();
    let mut start = usize::from(matches!(sentence.key(0), "ve" | "ayrica"));
    for verb in (0..end).filter(|&at| is_sure_ban(sentence, at)) {
        start += (start..verb).take_while(|&at| matches!(sentence.key(at), "," | ";" | "ve" | "ayrica")).count();
        bans.push(Ban { tokens: start..verb + 1, verb, plain_verb: sentence.text(verb).to_owned() });
        start = verb + 1;
    }
    let is_plain = |ban: &Ban| is_unconditional(sentence, ban) && (bans.len() == 1 || stands_alone(sentence, ban));
    bans.iter().all(is_plain).then_some(bans)
}

/// Whether the ban reads the same as an item of a list.
fn is_unconditional(sentence: Words<'_>, ban: &Ban) -> bool {
    let last_joiner = ban.tokens.clone().rfind(|&at| matches!(sentence.key(at), "ve" | "veya" | "ya"));
    (ban.tokens.start..ban.verb).all(|at| {
        let key = sentence.key(at);
        let breaks = sentence.kind(at) == Some(TokenKind::Punctuation)
            && !matches!(key, "/" | "%")
            && !(key == "," && last_joiner.is_some_and(|joiner| joiner > at));
        let ends_clause = is_joint(sentence, at + 1) && verbs::parse(key).is_some();
        let limits = sentence.is(at, Class::SUBORDINATOR | Class::POSTPOSED)
            || matches!(key, "ama" | "fakat" | "ancak" | "kadar" | "sadece" | "yalnizca" | "mumkunse")
            || ends_with_any(key, &["rken", "yken", "DIkcA"]);
        let word = sentence.endings(at);
        let is_first_joint = at == ban.tokens.start && sentence.is(at, Class::CONJUNCTION);
        !(breaks || ends_clause || limits || is_first_joint || word.is_condition || word.is_negated)
    })
}

/// In "Raporda tablo kullanma ve emoji ekleme" the place holds for both bans, and in "Kodu silme ve test etme" the
/// object does.
fn stands_alone(sentence: Words<'_>, ban: &Ban) -> bool {
    let words = ban.tokens.clone().filter(|&at| !sentence.is_courtesy(at)).count();
    let is_compound = sentence.key(ban.verb).starts_with("et");
    let is_last = ban.tokens.end == sentence.body_len();
    let sets_scene = |at: usize| {
        let key = sentence.key(at);
        ends_with_any(key, &["DA", "DAn", "yA", "nA", "lArA"]) || urges(key) || sentence.is(at, Class::PREPOSITION)
    };
    words > 1 + usize::from(is_compound) && (is_last || !(ban.tokens.start..ban.verb).any(sets_scene))
}

/// Each item keeps its own negation, and a full stop shows that "silme" ends a clause.
pub(super) fn ban_item(sentence: Words<'_>, tokens: Range<usize>) -> String {
    let words = sentence.one_line(tokens.clone());
    let first = sentence.text(tokens.start);
    let takes_capital =
        is_capitalized(sentence.text(0)) && sentence.is_word(tokens.start) && !first.contains(char::is_uppercase);
    match words.chars().next().filter(|_| takes_capital) {
        Some(initial) => format!("{}{}.", capital(sentence, tokens.start), &words[initial.len_utf8()..]),
        None => format!("{words}."),
    }
}
