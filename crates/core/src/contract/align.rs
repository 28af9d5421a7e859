//! Pairs the clauses that differ between two prompts, by shared words and then by position. A rewrite may split or
//! merge clauses, so the result is groups.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::compare::Reading;
use super::hash;
use super::terms::{Role, Term};
use crate::text::Protection;

/// A word looks this many clauses either way for its twin, which keeps the work linear in repetitive text.
const NEIGHBOURS: usize = 12;
const MOST_BLOCK_WORDS: usize = 100;

/// A clause that the other prompt lacks.
#[derive(Debug, Clone, Copy)]
pub(super) struct Loose {
    pub(super) clause: usize,
    /// The last clause before it that both prompts have.
    pub(super) gap: (u64, u64),
}

/// Places in the lists of loose clauses. An empty side means that the other was dropped or added.
#[derive(Debug, Default)]
pub(super) struct Group {
    pub(super) original: Vec<usize>,
    pub(super) candidate: Vec<usize>,
}

/// The loose clauses of one prompt, with the stems of their topics.
struct Topics<'p> {
    loose: &'p [Loose],
    stems: Vec<FxHashSet<u32>>,
    holders: FxHashMap<u32, Vec<usize>>,
}

impl<'p> Topics<'p> {
    fn new(((document, contract), loose): (Reading<'_>, &'p [Loose])) -> Self {
        let topics = |loose: &Loose| {
            let terms = contract.terms_of(&contract.clauses[loose.clause]);
            match terms {
                // A block is known by its words, so that it finds its new version among others.
                [block] if is_block(block) => {
                    let words = document.text[block.span()]
                        .split(|c: char| !c.is_alphanumeric())
                        .filter(|word| !word.is_empty());
                    words.take(MOST_BLOCK_WORDS).map(|word| hash((block.role, word)) as u32).collect()
                }
                _ => terms.iter().filter(|term| term.role.is_topic()).map(|term| term.stem).collect(),
            }
        };
        let stems: Vec<FxHashSet<u32>> = loose.iter().map(topics).collect();
        let mut holders: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
        for (at, stems) in stems.iter().enumerate() {
            stems.iter().for_each(|&stem| holders.entry(stem).or_default().push(at));
        }
        Self { loose, stems, holders }
    }

    /// The clause of `other` that holds most of this one's topics, if it holds half of them.
    fn twin(&self, at: usize, other: &Self) -> Option<usize> {
        let expected = at * other.loose.len() / self.loose.len();
        let mut shared: FxHashMap<usize, usize> = FxHashMap::default();
        for holders in self.stems[at].iter().filter_map(|stem| other.holders.get(stem)) {
            let middle = holders.partition_point(|&holder| holder < expected);
            for &holder in holders.iter().skip(middle.saturating_sub(NEIGHBOURS)).take(2 * NEIGHBOURS) {
                *shared.entry(holder).or_default() += 1;
            }
        }
        let rank = |&(holder, count): &(usize, usize)| {
            let is_in_place = other.loose[holder].gap == self.loose[at].gap;
            (count, is_in_place, Reverse(other.stems[holder].len()), Reverse(holder.abs_diff(expected)), holder)
        };
        shared
            .into_iter()
            .max_by_key(rank)
            .filter(|&(_, count)| 2 * count >= self.stems[at].len())
            .map(|(holder, _)| holder)
    }
}

fn is_block(term: &Term) -> bool {
    matches!(term.role, Role::Literal(Protection::Fence | Protection::FrontMatter | Protection::Comment))
}

pub(super) fn groups(original: (Reading<'_>, &[Loose]), candidate: (Reading<'_>, &[Loose])) -> Vec<Group> {
    let (old, new) = (Topics::new(original), Topics::new(candidate));
    let offset = old.loose.len();
    let mut sets = Sets::new(offset + new.loose.len());
    let forward = (0..offset).filter_map(|at| Some((at, old.twin(at, &new)?)));
    let twins = forward.chain((0..new.loose.len()).filter_map(|at| Some((new.twin(at, &old)?, at))));
    twins.for_each(|(at, twin)| sets.join(at, Some(offset + twin)));
    pair_by_position(&old, &new, &mut sets);
    let mut groups: BTreeMap<usize, Group> = BTreeMap::new();
    for at in 0..offset + new.loose.len() {
        let group = groups.entry(sets.root(at)).or_default();
        if at < offset { group.original.push(at) } else { group.candidate.push(at - offset) }
    }
    groups.into_values().collect()
}

/// A clause that shares few words with any other is a paraphrase, if new words stand in its place.
fn pair_by_position(old: &Topics<'_>, new: &Topics<'_>, sets: &mut Sets) {
    let offset = old.loose.len();
    let was_alone: Vec<bool> = (0..offset + new.loose.len()).map(|at| sets.is_alone(at)).collect();
    for (own, other, own_offset, other_offset) in [(old, new, 0, offset), (new, old, offset, 0)] {
        let mut by_gap: FxHashMap<(u64, u64), Vec<usize>> = FxHashMap::default();
        other.loose.iter().enumerate().for_each(|(at, loose)| by_gap.entry(loose.gap).or_default().push(at));
        for at in (0..own.loose.len()).filter(|&at| was_alone[own_offset + at]) {
            let Some(in_place) = by_gap.get(&own.loose[at].gap).filter(|_| sets.is_alone(own_offset + at)) else {
                continue;
            };
            let expected = at * other.loose.len() / own.loose.len();
            let middle = in_place.partition_point(|&holder| holder < expected);
            let novel = |holder: usize| {
                other.stems[holder].iter().take(100).filter(|stem| !own.holders.contains_key(stem)).count()
            };
            let near = in_place.iter().copied().skip(middle.saturating_sub(2)).take(4);
            let stand_ins = near
                .filter(|&holder| was_alone[other_offset + holder] || 2 * novel(holder) >= own.stems[at].len().max(1));
            let best =
                stand_ins.min_by_key(|&holder| (!sets.is_alone(other_offset + holder), holder.abs_diff(expected)));
            sets.join(own_offset + at, best.map(|holder| other_offset + holder));
        }
    }
}

/// Disjoint sets; each is named by its lowest member.
struct Sets {
    parents: Vec<usize>,
    is_joined: Vec<bool>,
}

impl Sets {
    fn new(len: usize) -> Self {
        Self { parents: (0..len).collect(), is_joined: vec![false; len] }
    }

    fn is_alone(&self, at: usize) -> bool {
        !self.is_joined[at]
    }

    fn root(&mut self, mut at: usize) -> usize {
        while self.parents[at] != at {
            self.parents[at] = self.parents[self.parents[at]];
            at = self.parents[at];
        }
        at
    }

    fn join(&mut self, left: usize, right: Option<usize>) {
        let Some(right) = right else { return };
        (self.is_joined[left], self.is_joined[right]) = (true, true);
        let (left, right) = (self.root(left), self.root(right));
        self.parents[left.max(right)] = left.min(right);
    }
}
