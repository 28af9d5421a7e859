//! The units that both texts have in the same order, found as a patience diff finds lines.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::units::Unit;

/// Each round reads every unit at most once.
const ROUNDS: usize = 4;

/// The places of each such unit in the old text and in the new, in order.
pub(super) fn in_order(old: &[Unit], new: &[Unit]) -> Vec<(usize, usize)> {
    let mut kept = Vec::new();
    search([old, new], 0..old.len(), 0..new.len(), ROUNDS, &mut kept);
    kept.sort_unstable();
    kept
}

fn search(
    units: [&[Unit]; 2],
    mut was: Range<usize>,
    mut is: Range<usize>,
    rounds: usize,
    kept: &mut Vec<(usize, usize)>,
) {
    let is_same = |&(at, twin): &(usize, usize)| units[0][at].meaning == units[1][twin].meaning;
    let count = kept.len();
    kept.extend(was.clone().zip(is.clone()).take_while(is_same));
    (was.start, is.start) = (was.start + kept.len() - count, is.start + kept.len() - count);
    let count = kept.len();
    kept.extend(was.clone().rev().zip(is.clone().rev()).take_while(is_same));
    (was.end, is.end) = (was.end + count - kept.len(), is.end + count - kept.len());
    if rounds == 0 || was.is_empty() || is.is_empty() {
        return;
    }
    let (old_soles, new_soles) = (soles(units[0], was.clone()), soles(units[1], is.clone()));
    let twin = |at: usize| old_soles[&units[0][at].meaning].zip(*new_soles.get(&units[0][at].meaning)?);
    let anchors = longest_rising(&was.clone().filter_map(twin).collect::<Vec<_>>());
    for (at, twin) in anchors {
        search(units, was.start..at, is.start..twin, rounds - 1, kept);
        kept.push((at, twin));
        (was.start, is.start) = (at + 1, twin + 1);
    }
    search(units, was, is, rounds - 1, kept);
}

/// The place of each meaning, if it has only one.
fn soles(units: &[Unit], places: Range<usize>) -> FxHashMap<u64, Option<usize>> {
    let mut soles = FxHashMap::default();
    places.for_each(|at| _ = soles.entry(units[at].meaning).and_modify(|known| *known = None).or_insert(Some(at)));
    soles
}

/// The most pairs whose second members rise.
fn longest_rising(pairs: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let (mut ends, mut previous) = (Vec::<usize>::new(), Vec::new());
    for (index, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end].1 < pair.1);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let chain = std::iter::successors(ends.last().copied(), |&index| previous[index]);
    let mut rising: Vec<_> = chain.map(|index| pairs[index]).collect();
    rising.reverse();
    rising
}
