//! Clauses that both prompts have, but not in the same place or as often. Order can carry meaning that no word states.

use rustc_hash::{FxHashMap, FxHashSet};

use super::compare::{Index, Key, Reading, key};
use super::difference::Difference;
use super::{Clause, Contract};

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
            std::mem::replace(&mut reached, twin.span.start) > twin.span.start
        };
        let message = "this now stands in another place";
        is_moved.then(|| Difference::rewording(message, Some(clause.span.clone()), Some(twin.span.clone())))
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
                (document.sentence_at(earlier.span.start), document.sentence_at(clause.span.start))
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
    lost.map(|clause| Difference::rewording("only one version repeats this", Some(clause.span.clone()), None)).collect()
}
