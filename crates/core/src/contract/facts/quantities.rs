//! Numbers, with their units and bounds.

use std::cmp::Ordering;
use std::ops::Range;

use super::{has_moved, replacement};
use crate::contract::compare::Aim;
use crate::contract::cues::Cue;
use crate::contract::difference::Difference;
use crate::contract::pairing::View;
use crate::contract::pool::{Pool, Word};
use crate::contract::terms::{Role, Sense};
use crate::diff::DiffKind;
use crate::lang::Marker;

/// A term, with the bound, number and unit that it forms a quantity with.
fn quantity(pool: &Pool<'_>, at: usize) -> Range<usize> {
    let clause = pool.clause_around(at);
    let is_part = |place: &usize| clause.contains(place) && pool.words[*place].role.fact_kind() == Some("number");
    let start = (at.saturating_sub(2)..at).rev().take_while(is_part).last().unwrap_or(at);
    start..(at + 1..at + 3).take_while(is_part).last().unwrap_or(at) + 1
}

fn fault(view: View<'_, '_>, at: usize, twin: Option<usize>) -> Difference {
    view.fault("number", DiffKind::Changed, quantity(view.own, at), twin.map(|twin| quantity(view.other, twin)))
}

pub(super) fn number(view: View<'_, '_>, at: usize) -> Option<Difference> {
    let word = view.word(at);
    if let Some(twin) = usurper(view, at) {
        let with_counted = |pool: &Pool<'_>, at: usize| at..counted(pool, at).unwrap_or(at) + 1;
        return Some(view.fault(
            "number",
            DiffKind::Changed,
            with_counted(view.own, at),
            Some(with_counted(view.other, twin)),
        ));
    }
    if !word.has(Cue::SURPLUS) || has_moved(view, at) || (view.aim == Aim::Improve && !word.has(Cue::ABSENT)) {
        return None;
    }
    let is_one = |word: &Word<'_>| word.sense == Sense::NumberWord(1);
    let counts_the_same = |&twin: &usize| {
        let is_loose = is_one(word) || is_one(&view.other.words[twin]);
        !is_loose
            || view.sole_edit(at..at + 1).is_some()
            || view.overlap(at + 1..view.own.words.len().min(at + 2), twin + 1..twin + 2) > 0
    };
    let twin = replacement(view, at).filter(counts_the_same);
    let is_said_otherwise =
        || !word.has(Cue::ABSENT) || word.has(Cue::LOOSE) || view.other_gains(|other| other.has(Cue::COUNTS));
    (twin.is_some() || !is_said_otherwise()).then(|| fault(view, at, twin))
}

/// The word right after a number.
fn counted(pool: &Pool<'_>, number: usize) -> Option<usize> {
    let is_counted =
        |word: &Word<'_>| word.informs() && word.role != Role::Number && !word.follows_comma() && !word.has(Cue::OPENS);
    pool.words.get(number + 1).filter(|word| is_counted(word)).map(|_| number + 1)
}

/// Another number of this prompt that now counts what only this one did: "10 questions" became "4 questions".
fn usurper(view: View<'_, '_>, at: usize) -> Option<usize> {
    let numbers_before = |pool: &Pool<'_>, word: &Word<'_>| -> Vec<usize> {
        let numbers = pool.twins(word).filter_map(|thing| thing.checked_sub(1));
        numbers.filter(|&number| pool.words[number].role == Role::Number && counted(pool, number).is_some()).collect()
    };
    let (word, twins) = (view.word(at), numbers_before(view.other, view.word(counted(view.own, at)?)));
    let &[twin] = &twins[..] else { return None };
    let other = &view.other.words[twin];
    let has_traded = other.id != word.id && !other.has(Cue::ABSENT) && !word.has(Cue::ABSENT);
    (has_traded && word.informs() && other.informs() && numbers_before(view.own, &view.other.words[twin + 1]) == [at])
        .then_some(twin)
}

/// The number that a unit or a bound belongs to, and its twins in the other prompt.
fn twins_of_number(view: View<'_, '_>, at: usize) -> Vec<usize> {
    let mut numbers = quantity(view.own, at).filter(|&place| view.word(place).role == Role::Number);
    numbers.next().map(|number| view.other.twins(view.word(number)).collect()).unwrap_or_default()
}

fn part_of(pool: &Pool<'_>, number: usize, role: Role) -> Option<usize> {
    quantity(pool, number).find(|&place| pool.words[place].role == role)
}

pub(super) fn unit(view: View<'_, '_>, at: usize) -> Option<Difference> {
    let numbers = twins_of_number(view, at);
    let units: Vec<_> = numbers.iter().map(|&number| part_of(view.other, number, Role::Unit)).collect();
    if units.iter().flatten().any(|&unit| view.other.words[unit].id == view.word(at).id) {
        return None;
    }
    let is_shown = units.iter().all(Option::is_some) || view.sole_edit(at..at + 1).is_some();
    numbers.first().filter(|_| is_shown).map(|&number| fault(view, at, Some(number)))
}

/// Whether a bound sets a floor, a ceiling or neither. "Do not use more than 3" sets a ceiling.
fn direction(word: &Word<'_>) -> Ordering {
    let stated = match word.sense {
        Sense::Marker(Marker::AtLeast | Marker::MoreThan) => Ordering::Greater,
        Sense::Marker(Marker::AtMost | Marker::LessThan) => Ordering::Less,
        _ => Ordering::Equal,
    };
    let is_strict = word.is(Marker::MoreThan) || word.is(Marker::LessThan);
    if word.has(Cue::NEGATED) && is_strict { stated.reverse() } else { stated }
}

pub(super) fn bound(view: View<'_, '_>, at: usize) -> Option<Difference> {
    let (word, numbers) = (view.word(at), twins_of_number(view, at));
    if view.sole_edit(at..at + 1).is_some_and(|stand_ins| {
        !stand_ins.iter().any(|it| it.role == Role::Link && it.has(Cue::LIMITS) || it.has(Cue::BANS))
    }) {
        let is_turned = view.mirrored().other_gains(|own| own.has(Cue::BANS));
        return (!is_turned).then(|| fault(view, at, numbers.first().copied().or_else(|| replacement(view, at))));
    }
    let &number = numbers.first().filter(|_| direction(word) != Ordering::Equal)?;
    let mut bounds = numbers.iter().filter_map(|&number| part_of(view.other, number, Role::Bound)).peekable();
    let is_shown = if bounds.peek().is_some() {
        let is_other_way = |twin: &Word<'_>| {
            twin.id != word.id && direction(twin) != direction(word) && twin.has(Cue::NEGATED) == word.has(Cue::NEGATED)
        };
        bounds.all(|bound| is_other_way(&view.other.words[bound]))
    } else {
        let is_taken =
            |place: usize| view.other.words[place].role == Role::Bound && quantity(view.other, place).len() > 1;
        let may_bound = |place: usize| view.other.words[place].has(Cue::LIMITS | Cue::NEGATED) && !is_taken(place);
        !numbers.iter().any(|&number| view.other.clause_around(number).any(may_bound))
    };
    is_shown.then(|| fault(view, at, Some(number)))
}
