//! Clauses that both prompts have, but not in the same place or as often. Order can carry meaning that no word states.

use rustc_hash::{FxHashMap, FxHashSet};

use super::align::Loose;
use super::compare::{Index, Key, Reading, key};
use super::difference::Difference;
use super::terms::Role;
use super::{Clause, Contract, hash};
use crate::message::say;

/// Takes out the loose clauses that only have another number, or stand under another title or lead-in. Each comes with
/// whether its old title is still there.
pub(super) fn take_rehoused(
    (old, lost): (&Contract, &mut Vec<Loose>),
    (new, gained): (&Contract, &mut Vec<Loose>),
) -> Vec<(Difference, bool)> {
    if lost.is_empty() || gained.is_empty() {
        return Vec::new();
    }
    let words = |contract: &Contract, loose: &Loose| {
        let terms = contract.terms_of(&contract.clauses[loose.clause]).iter();
        terms.filter(|term| term.role != Role::Step).fold(0, |words, term| hash((words, term.id)))
    };
    let mut waiting: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    gained.iter().rev().for_each(|loose| waiting.entry(words(new, loose)).or_default().push(loose.clause));
    let contexts: FxHashSet<u64> = new.clauses.iter().map(|clause| clause.context).collect();
    let (mut taken, mut found) = (FxHashMap::default(), Vec::new());
    let mut gap = None;
    lost.retain_mut(|loose| {
        let own = words(old, loose);
        let Some(twin) = waiting.get_mut(&own).and_then(Vec::pop) else {
            loose.gap = gap.filter(|&(outer, _)| outer == loose.gap).map_or(loose.gap, |(_, inner)| inner);
            return true;
        };
        let (before, after) = (&old.clauses[loose.clause], &new.clauses[twin]);
        let has_left = before.context != after.context && contexts.contains(&before.context);
        let message = if before.context == after.context { say::renumbered() } else { say::rehoused() };
        found.push((Difference::layout(message, Some(before.span()), Some(after.span())), has_left));
        gap = Some((loose.gap, (own, 0)));
        taken.insert(twin, (own, 0));
        false
    });
    gap = None;
    gained.retain_mut(|loose| {
        gap = taken.get(&loose.clause).map(|&inner| (loose.gap, inner)).or(gap);
        loose.gap = gap.filter(|&(outer, _)| outer == loose.gap).map_or(loose.gap, |(_, inner)| inner);
        !taken.contains_key(&loose.clause)
    });
    found
}

/// A ban may move, but not to another task. Any other clause keeps its place among the others.
pub(super) fn moved(old: &Contract, new_index: &Index<'_>) -> Vec<Difference> {
    let mut seen = FxHashSet::default();
    let mut reached = 0;
    let firsts = old.clauses.iter().filter(|clause| seen.insert(key(clause)));
    let differences = firsts.filter_map(|clause| {
        let twin = new_index.get(&key(clause))?;
        let is_moved = if clause.is_ban {
            twin.subject != clause.subject
        } else {
            std::mem::replace(&mut reached, twin.span().start) > twin.span().start
        };
        is_moved.then(|| Difference::layout(say::moved(), Some(clause.span()), Some(twin.span())))
    });
    differences.collect()
}

/// The repeats that `one` has and `other` lacks, where a repeat may be meant.
pub(super) fn lost_repeats((document, one): Reading<'_>, other: &Contract) -> Vec<Difference> {
    let mut left: FxHashMap<Key, usize> = FxHashMap::default();
    other.clauses.iter().for_each(|clause| *left.entry(key(clause)).or_default() += 1);
    let mut last: FxHashMap<Key, &Clause> = FxHashMap::default();
    let mut meant: Vec<&Clause> = Vec::new();
    for clause in &one.clauses {
        let is_idle = |earlier: &Clause| {
            let (Some(first), Some(again)) =
                (document.sentence_at(earlier.span().start), document.sentence_at(clause.span().start))
            else {
                return false;
            };
            earlier.case == clause.case
                && first.is_own()
                && (again.index <= first.index + 1 || !again.is_repeatable_step())
        };
        if last.insert(key(clause), clause).is_none_or(|earlier| !is_idle(earlier)) {
            meant.push(clause);
        }
    }
    let lost = meant.into_iter().filter(|clause| match left.get_mut(&key(clause)) {
        Some(0) => true,
        Some(count) => {
            *count -= 1;
            false
        }
        None => false,
    });
    lost.map(|clause| Difference::layout(say::repeated_in_one(), Some(clause.span()), None)).collect()
}
