//! A group of paired clauses, seen from one of the two prompts.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::align::{Group, Loose};
use super::compare::{Aim, Reading};
use super::cues::Cue;
use super::difference::Difference;
use super::pool::{Pool, Word};
use super::terms::Role;
use crate::diff::DiffKind;
use crate::message::say;
use crate::text::Span;

/// A search for a word of some kind looks at this many, since it is made once for each changed fact.
pub(super) const MOST_SEARCHED: usize = 300;

/// One prompt's half of a group.
#[derive(Default)]
pub(super) struct Side {
    /// In its pool.
    pub(super) places: Vec<usize>,
    pub(super) span: Option<Span>,
    /// The places left when the words that both halves start and end with are set aside.
    edit: Range<usize>,
}

/// The loose clauses of both prompts, in their groups.
pub(super) struct Pairings<'r> {
    pub(super) pools: [Pool<'r>; 2],
    groups: Vec<[Side; 2]>,
    aim: Aim,
}

impl<'r> Pairings<'r> {
    pub(super) fn new(readings: [Reading<'r>; 2], loose: [&[Loose]; 2], groups: &[Group], aim: Aim) -> Self {
        let mut pools = [0, 1].map(|side| Pool::new(readings[side], loose[side]));
        let side = |side: usize, members: &[usize]| {
            let span_of = |member: &usize| readings[side].1.clauses[loose[side][*member].clause].span();
            Side {
                places: members.iter().flat_map(|&member| pools[side].clauses[member].clone()).collect(),
                span: members.first().zip(members.last()).map(|(first, last)| span_of(first).start..span_of(last).end),
                edit: 0..0,
            }
        };
        let mut groups: Vec<_> =
            groups.iter().map(|group| [side(0, &group.original), side(1, &group.candidate)]).collect();
        let [old, new] = &mut pools;
        for [before, after] in &mut groups {
            locate((old, before), (new, after));
            locate((new, after), (old, before));
        }
        for pool in [&mut *old, &mut *new] {
            // A clause with no twin is expected where the last one before it went.
            for at in 1..pool.words.len() {
                if pool.words[at].centre == 0 {
                    pool.words[at].centre = pool.words[at - 1].centre;
                }
            }
        }
        old.face(new);
        Self { pools, groups, aim }
    }

    /// Each group as the original sees it.
    pub(super) fn views(&self) -> impl Iterator<Item = View<'_, 'r>> {
        let ([own, other], aim) = (&self.pools, self.aim);
        self.groups.iter().map(move |[here, there]| View { own, other, here, there, aim, is_mirrored: false })
    }
}

fn locate((own, here): (&mut Pool<'_>, &mut Side), (other, there): (&Pool<'_>, &Side)) {
    let mut counts: FxHashMap<u64, usize> = FxHashMap::default();
    there.places.iter().for_each(|&at| *counts.entry(other.words[at].id).or_default() += 1);
    let is_same = |&(&at, &twin): &(&usize, &usize)| own.words[at].stem == other.words[twin].stem;
    let start = here.places.iter().zip(&there.places).take_while(is_same).count();
    let (rest, other_rest) = (&here.places[start..], &there.places[start..]);
    let edit = &rest[..rest.len() - rest.iter().rev().zip(other_rest.iter().rev()).take_while(is_same).count()];
    here.edit = edit.first().zip(edit.last()).map_or(0..0, |(&first, &last)| first..last + 1);
    // The words outside the edit have their twins for sure.
    let (inside, outside): (Vec<usize>, Vec<usize>) = here.places.iter().partition(|at| here.edit.contains(at));
    for at in outside.into_iter().chain(inside) {
        let count = counts.entry(own.words[at].id).or_default();
        own.words[at].cues.set(Cue::SURPLUS, *count == 0);
        *count = count.saturating_sub(1);
    }
    for (index, &at) in here.places.iter().enumerate() {
        own.words[at].centre = there.places.get(index * there.places.len() / here.places.len()).copied().unwrap_or(0);
    }
}

#[derive(Clone, Copy)]
pub(super) struct View<'v, 'r> {
    pub(super) own: &'v Pool<'r>,
    pub(super) other: &'v Pool<'r>,
    pub(super) here: &'v Side,
    pub(super) there: &'v Side,
    pub(super) aim: Aim,
    /// It is the candidate's view, so what it misses was added.
    pub(super) is_mirrored: bool,
}

impl<'v, 'r> View<'v, 'r> {
    pub(super) fn mirrored(self) -> Self {
        let Self { own, other, here, there, aim, is_mirrored } = self;
        Self { own: other, other: own, here: there, there: here, aim, is_mirrored: !is_mirrored }
    }

    pub(super) fn word(self, at: usize) -> &'v Word<'r> {
        &self.own.words[at]
    }

    /// The other half's words of some kind.
    pub(super) fn others(self, wanted: impl Fn(&Word<'_>) -> bool) -> impl Iterator<Item = usize> {
        let places = &self.there.places;
        let start = places.partition_point(|&at| at < self.there.edit.start).saturating_sub(MOST_SEARCHED / 4);
        places[start..].iter().copied().take(MOST_SEARCHED).filter(move |&at| wanted(&self.other.words[at]))
    }

    pub(super) fn other_has(self, wanted: impl Fn(&Word<'_>) -> bool) -> bool {
        self.others(wanted).next().is_some()
    }

    /// Whether a word of some kind has come to the other half.
    pub(super) fn other_gains(self, wanted: impl Fn(&Word<'_>) -> bool) -> bool {
        self.other_has(|word| word.has(Cue::SURPLUS) && wanted(word))
    }

    /// The words that the other half has in place of these, if the two differ in hardly anything else.
    pub(super) fn sole_edit(self, places: Range<usize>) -> Option<&'v [Word<'r>]> {
        const MOST_OTHERS: usize = 2;
        let (edit, stand_ins) = (self.here.edit.clone(), &self.other.words[self.there.edit.clone()]);
        let is_sole = edit.start < places.end
            && places.start < edit.end
            && edit.len() <= places.len() + MOST_OTHERS
            && stand_ins.len() <= MOST_OTHERS
            && !self.there.places.is_empty()
            && edit.filter(|at| !places.contains(at)).all(|at| self.word(at).role != Role::Content)
            && stand_ins.iter().all(|word| word.role != Role::Content);
        is_sole.then_some(stand_ins)
    }

    /// Whether a term stands for an ending, and the two halves differ in nothing else: "boşsa" became "boş".
    pub(super) fn loses_only_ending(self, at: usize) -> bool {
        self.here.edit == (at..at + 2)
            && self.there.edit.len() == 1
            && self.own.text(at).starts_with(self.other.text(self.there.edit.start))
    }

    /// How many new topics the other prompt has where these words stood. Where it may add, they tell nothing.
    pub(super) fn stand_ins(self, places: Range<usize>) -> usize {
        if places.is_empty() {
            return 0;
        }
        let (first, last) = (self.word(places.start), self.word(places.end - 1));
        self.stand_ins_beside(first.anchors[0]).max(self.stand_ins_beside(last.anchors[1]))
    }

    pub(super) fn stand_ins_beside(self, anchor: u32) -> usize {
        self.other.gone_beside.get(&anchor).copied().filter(|_| self.aim != Aim::Improve).unwrap_or(0)
    }

    /// Whether the words at these places and those at the other's share a topic.
    pub(super) fn overlap(self, places: Range<usize>, others: Range<usize>) -> usize {
        let has_twin = |&at: &usize| self.other.twins(self.word(at)).any(|twin| others.contains(&twin));
        self.own.topics(places).filter(has_twin).count()
    }

    /// A difference as this side sees it, with its words marked.
    pub(super) fn report(self, mut difference: Difference, places: [Option<Range<usize>>; 2]) -> Difference {
        (difference.original, difference.candidate) = (self.here.span.clone(), self.there.span.clone());
        let [own, other] = places;
        difference.marks = [(self.own, own), (self.other, other)]
            .map(|(pool, places)| places.map(|places| pool.span(places)).into_iter().collect());
        // A word may have its twin in a clause that was paired with another.
        for (passage, marks) in [&mut difference.original, &mut difference.candidate].into_iter().zip(&difference.marks)
        {
            if let Some(mark) = marks.first().filter(|mark| passage.as_ref().is_none_or(|span| mark.start >= span.end))
            {
                *passage = Some(passage.as_ref().map_or(mark.start, |span| span.start)..mark.end);
            }
        }
        if self.is_mirrored { difference.mirrored() } else { difference }
    }

    /// A violation: the words are lost, or have become the other's. `effect` is that of their loss.
    pub(super) fn fault(
        self,
        kind: &'static str,
        effect: DiffKind,
        places: Range<usize>,
        twins: Option<Range<usize>>,
    ) -> Difference {
        let own = self.own.excerpt(places.clone());
        let message = match (twins.clone().map(|twins| self.other.excerpt(twins)), self.is_mirrored) {
            (Some(other), false) => say::became(own, other),
            (Some(other), true) => say::became(other, own),
            (None, false) => say::lost(own),
            (None, true) => say::added(own),
        };
        let difference = Difference { effect: Some(effect), ..Difference::violation(kind, message, None, None) };
        self.report(difference, [Some(places), twins])
    }
}
