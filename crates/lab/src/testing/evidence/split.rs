//! Parts the cases into those that the search sees, and those that confirm its result.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use crate::testing::cases::RESERVED;
use crate::testing::suite::Case;

/// The rest confirm, since a verdict needs more cases than a hint does.
const ONE_IN: usize = 3;
const MOST_SEARCHED: usize = 100;

pub(super) struct Split {
    /// The expected answers take turns, so that a trial soon meets each.
    pub(super) search: Vec<usize>,
    pub(super) confirm: Vec<usize>,
}

impl Split {
    /// The same for any order of the rows. Cases that ask the same stay together, or the search would have seen them.
    pub(super) fn of<'c>(cases: impl Iterator<Item = (usize, &'c Case)>) -> Self {
        let mut alike: BTreeMap<[u8; 32], (Option<&str>, Vec<usize>)> = BTreeMap::new();
        for (at, Case { row, .. }) in cases {
            let asked = row.cells.iter().filter(|(name, _)| *name == "input" || !RESERVED.contains(&name.as_str()));
            let hash = asked.fold(Sha256::new(), |hash, (_, cell)| hash.chain_update(&cell.text).chain_update([0]));
            alike.entry(hash.finalize().into()).or_insert((row.filled("expected"), Vec::new())).1.push(at);
        }
        let mut groups: Vec<(Option<&str>, Vec<usize>)> = alike.into_values().collect();
        groups.sort_by_key(|&(expected, _)| expected);
        let step = ONE_IN.max(groups.len().div_ceil(MOST_SEARCHED));
        let (mut search, mut confirm, mut turns) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (number, (expected, cases)) in groups.into_iter().enumerate() {
            if number % step == 0 {
                let turn: &mut usize = turns.entry(expected).or_default();
                *turn += 1;
                search.extend(cases.into_iter().map(|at| (*turn, at)));
            } else {
                confirm.extend(cases);
            }
        }
        search.sort_by_key(|&(turn, _)| turn);
        Self { search: search.into_iter().map(|(_, at)| at).collect(), confirm }
    }
}
