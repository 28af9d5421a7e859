//! Where a sentence gives a command. The verb comes last in its clause.

use std::ops::Range;

use super::bans::bans;
use super::clause::{ends_clause, follows_determiner, form, is_joint};
use super::nouns::is_object;
use super::requests::is_plural;
use super::spelling::{lacks_diacritics, plural};
use super::suffix::{ends_with_any, is_any};
use super::verbs::{Form, is_listed};
use crate::lang::{Class, Marker, Order, Polarity, Sign, Words};
use crate::text::key_of;

pub(super) fn orders(sentence: Words<'_>) -> Vec<Order> {
    let mut verbs: Vec<(usize, Polarity)> = commands(sentence).map(|verb| (verb, Polarity::Positive)).collect();
    verbs.extend(bans(sentence).map(|verb| (verb, Polarity::Negative)));
    verbs.sort_by_key(|&(verb, _)| verb);
    let mut start = 0;
    let order = |(verb, polarity)| Order { start: std::mem::replace(&mut start, verb + 1), verb: Some(verb), polarity };
    verbs.into_iter().map(order).collect()
}

/// Each verb carries its own negation, so only a contrast needs splitting: "şunu sil ama bunu silme".
pub(super) fn joints(sentence: Words<'_>) -> Vec<Range<usize>> {
    let is_joint = |at: usize| matches!(sentence.key(at), "," | ";" | "ama" | "fakat" | "ancak");
    let follows_verb = |at: usize| {
        !sentence.is_courtesy(at - 1) && (sentence.is(at - 1, Class::VERB) || sentence.endings(at - 1).is_ban)
    };
    let joints: Vec<_> = (2..sentence.body_len())
        .filter(|&at| is_joint(at) && follows_verb(at) && !sentence.is_courtesy(at))
        .map(|at| at..at + 1 + usize::from(is_joint(at + 1)))
        .collect();
    if joints.is_empty() || bans(sentence).next().is_none() { Vec::new() } else { joints }
}

/// The verbs of the commands, polite ones too, in order.
pub(super) fn commands(sentence: Words<'_>) -> impl Iterator<Item = usize> {
    let is_polite = move |at: usize| {
        let mut own = sentence.courtesies().iter().filter(|courtesy| courtesy.tokens.start == at);
        own.any(|courtesy| courtesy.plain_verb.as_ref().is_some_and(|(_, command)| !command.endings.is_ban))
    };
    let closes = move |at: usize| is_polite(at) || (ends_clause(sentence, at) && is_command(sentence, at));
    // Before a joint, "yaz" may be the summer; a later command or ban shows that clauses are joined.
    let last =
        (0..sentence.body_len()).rfind(|&at| closes(at) || (ends_clause(sentence, at) && sentence.endings(at).is_ban));
    let is_joined =
        move |at: usize| is_joint(sentence, at + 1) && sentence.is(at, Class::VERB) && is_command(sentence, at);
    last.into_iter().flat_map(move |last| (0..=last).filter(move |&at| closes(at) || is_joined(at)))
}

/// Whether the word has the form of a plain command, and nothing makes a noun of it.
pub(super) fn is_command(sentence: Words<'_>, at: usize) -> bool {
    let key = sentence.key(at);
    if !sentence.is_word(at) || sentence.is(at, Class::FUNCTION) {
        return false;
    }
    match form(sentence, at) {
        Some(Form::PluralCommand) => !follows_determiner(sentence, at),
        Some(Form::Command) if is_listed(key) => sentence.is(at, Class::VERB),
        // Any noun makes a verb with -lA, but "hızla" and "makale" end so too.
        Some(Form::Command) => {
            ends_with_any(key, &["lAstIr", "lAndIr"])
                || (ends_with_any(key, &["lA"]) && is_object(sentence.key(at.wrapping_sub(1))) && !key.ends_with("yla"))
        }
        _ => false,
    }
}

/// A command of the word lists, in the register and the spelling of the verb at a position.
pub(super) fn command_like(sentence: Words<'_>, verb: usize, command: &str) -> String {
    let is_undotted = lacks_diacritics(sentence);
    let command = if is_plural(sentence, verb) { plural(command, is_undotted) } else { command.to_owned() };
    if is_undotted { key_of(&command) } else { command }
}

/// "Bir öğretmen gibi davran", "Kıdemli bir mimarsın".
pub(super) fn sets_role(sentence: Words<'_>) -> bool {
    let last = sentence.body_len().wrapping_sub(1);
    let says_you_are = ends_with_any(sentence.key(last), &["sIn", "sInIz"])
        && form(sentence, last).is_none_or(|form| form == Form::PluralCommand)
        && !sentence.has(Class::QUESTION);
    says_you_are || (0..sentence.len()).any(|at| ["davran", "rolun"].iter().any(|it| sentence.key(at).starts_with(it)))
}

/// The verb of a goal that is stated ("taşımak istiyorum"), or the word that asks a question.
pub(super) fn stated_goal(sentence: Words<'_>) -> Option<usize> {
    let mut verbs = sentence.signs(Sign::Goal).map(|goal| goal.start.wrapping_sub(1));
    let stated = verbs.find(|&verb| ends_with_any(sentence.key(verb), &["mAk", "mAm", "mAmIz", "mAn", "mAnIz"]));
    let asks = |&at: &usize| sentence.is(at, Class::QUESTION) && !sentence.key(at).starts_with('m');
    let asked = || (0..sentence.len()).find(asks).filter(|_| sentence.is_question() && sentence.len() > 3);
    stated.or_else(asked)
}

/// Whether the word says what the model or its work must do. "Yapmam gerek" is the writer's own duty.
pub(super) fn binds(sentence: Words<'_>, at: usize) -> bool {
    let key = sentence.key(at);
    let is_own =
        ends_with_any(sentence.key(at.wrapping_sub(1)), &["mAm", "mAmIz"]) || ends_with_any(key, &["yIm", "yIz"]);
    let is_marked = sentence.is_marker(at, Marker::Required);
    let has_ending = || key.contains("mal") || key.contains("mel");
    !is_own
        && (is_marked
            || is_any(key, &["olsIn"])
            || (has_ending() && sentence.endings(at).modality == Some(Marker::Required)))
}
