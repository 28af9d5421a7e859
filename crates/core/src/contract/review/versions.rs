//! Which unit of the new text is a version of which of the old. The further apart two stand, the liker they must be.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::kept;
use super::rewrites::{self, Rewrite};
use super::units::{Form, Unit, Units};

/// A word looks at this many of its holders either way, which keeps the work linear in repetitive text.
const NEIGHBOURS: usize = 8;
const MOST_CANDIDATES: usize = 4;
/// A line of code with fewer words, such as a closing bracket, is no line that moved.
const LEAST_MOVED_WORDS: usize = 3;

/// Each array has the old text's value, and then the new one's.
pub(super) struct Versions {
    partners: [Vec<Option<usize>>; 2],
    /// How many units that kept their words and their order come before each unit.
    gaps: [Vec<usize>; 2],
    /// The places of those units.
    kept: Vec<(usize, usize)>,
    /// The versions that differ. One side has several units where an instruction was split or merged.
    pub(super) pairs: Vec<[Range<usize>; 2]>,
}

/// Twice the shared words over the words of both, in percent.
pub(super) fn likeness(one: &Unit, other: &Unit) -> usize {
    200 * shared(one, other) / (one.words.len() + other.words.len()).max(1)
}

pub(super) fn shared(one: &Unit, other: &Unit) -> usize {
    one.words.intersection(&other.words).count()
}

impl Versions {
    pub(super) fn of(old: &Units<'_>, new: &Units<'_>) -> Self {
        let units = [&old.list[..], &new.list[..]];
        let kept = kept::in_order(units[0], units[1]);
        let gaps = [0, 1].map(|side| {
            (0..units[side].len()).map(|at| kept.partition_point(|pair| [pair.0, pair.1][side] < at)).collect()
        });
        let partners = units.map(|units| vec![None; units.len()]);
        let mut versions = Self { partners, gaps, kept: kept.clone(), pairs: Vec::new() };
        kept.into_iter().for_each(|(at, twin)| versions.join(at, twin));
        versions.find_regrouped([old, new]);
        versions.find_moved(units);
        versions.pair_alike(units, |form| form == Form::Heading);
        versions.pair_headings_by_content(units);
        versions.pair_alike(units, |form| form != Form::Heading);
        versions.pair_headings_by_content(units);
        versions.take_in_neighbours([old, new]);
        versions.pair_rewrites(units);
        versions
    }

    pub(super) fn partner(&self, side: usize, at: usize) -> Option<usize> {
        self.partners[side].get(at).copied().flatten()
    }

    /// The units that the other text has no version of.
    pub(super) fn alone(&self, side: usize) -> impl Iterator<Item = usize> {
        (0..self.partners[side].len()).filter(move |&at| self.partners[side][at].is_none())
    }

    /// For each new unit, the old one that it would stand before.
    pub(super) fn old_places(&self) -> Vec<usize> {
        let mut places = vec![0; self.partners[1].len()];
        let mut next = self.partners[0].len();
        for (at, place) in places.iter_mut().enumerate().rev() {
            next = self.partner(1, at).filter(|&twin| self.gaps[0][twin] == self.gaps[1][at]).unwrap_or(next);
            *place = next;
        }
        places
    }

    fn join(&mut self, at: usize, twin: usize) {
        (self.partners[0][at], self.partners[1][twin]) = (Some(twin), Some(at));
    }

    fn pair(&mut self, at: usize, twin: usize) {
        if self.partners[0][at].is_none() && self.partners[1][twin].is_none() {
            self.join(at, twin);
            self.pairs.push([at..at + 1, twin..twin + 1]);
        }
    }

    /// The units between the same two kept ones.
    fn gap(&self, side: usize, gap: usize) -> Range<usize> {
        let place = |gap: usize| self.kept.get(gap).map(|pair| [pair.0, pair.1][side]);
        gap.checked_sub(1).and_then(place).map_or(0, |at| at + 1)..place(gap).unwrap_or(self.partners[side].len())
    }

    /// A blank line can turn the same words from code into prose, and so into other units.
    fn find_regrouped(&mut self, units: [&Units<'_>; 2]) {
        for gap in 0..=self.kept.len() {
            let [was, is] = [0, 1].map(|side| self.gap(side, gap));
            let words = |side: usize, run: &Range<usize>| {
                let text = units[side].text(run);
                text.trim_start_matches(|c: char| c.is_ascii_digit() || "-*. ".contains(c)).split_whitespace()
            };
            let is_code = |side: usize, run: &Range<usize>| units[side].list[run.start].form == Form::Code;
            if was.is_empty() || is.is_empty() || (is_code(0, &was) && is_code(1, &is)) {
                continue;
            }
            if words(0, &was).eq(words(1, &is)) {
                self.partners[0][was.clone()].fill(Some(is.start));
                self.partners[1][is].fill(Some(was.start));
            }
        }
    }

    /// A repeat is first looked for where it stood.
    fn find_moved(&mut self, units: [&[Unit]; 2]) {
        for is_in_place in [true, false] {
            let key = |side: usize, at: usize| {
                let unit = &units[side][at];
                let counts = is_in_place || unit.form != Form::Code || unit.words.len() >= LEAST_MOVED_WORDS;
                counts.then_some((unit.meaning, is_in_place.then_some(self.gaps[side][at])))
            };
            let mut waiting: FxHashMap<_, Vec<usize>> = FxHashMap::default();
            self.alone(1).for_each(|twin| waiting.entry(key(1, twin)).or_default().push(twin));
            waiting.values_mut().for_each(|twins| twins.reverse());
            let found = self.alone(0).filter_map(|at| Some((at, waiting.get_mut(&Some(key(0, at)?))?.pop()?)));
            found.collect::<Vec<_>>().into_iter().for_each(|(at, twin)| self.join(at, twin));
        }
    }

    /// The likest go first.
    fn pair_alike(&mut self, [old, new]: [&[Unit]; 2], takes: impl Fn(Form) -> bool) {
        let mut holders: FxHashMap<(Form, u32), Vec<usize>> = FxHashMap::default();
        for twin in self.alone(1).filter(|&twin| takes(new[twin].form)) {
            new[twin].words.iter().for_each(|&word| holders.entry((new[twin].form, word)).or_default().push(twin));
        }
        let mut candidates = Vec::new();
        for at in self.alone(0) {
            let (here, there) = (self.gap(0, self.gaps[0][at]), self.gap(1, self.gaps[0][at]));
            let expected = there.start + (at - here.start) * there.len() / here.len().max(1);
            let lists = old[at].words.iter().filter_map(|&word| holders.get(&(old[at].form, word)));
            let near = lists.flat_map(|list| {
                let middle = list.partition_point(|&twin| twin < expected);
                list.iter().skip(middle.saturating_sub(NEIGHBOURS)).take(2 * NEIGHBOURS)
            });
            let mut counts: FxHashMap<usize, usize> = FxHashMap::default();
            near.for_each(|&twin| *counts.entry(twin).or_default() += 1);
            let mut near: Vec<(usize, usize)> = counts.into_iter().collect();
            near.sort_by_key(|&(twin, count)| (Reverse(count), twin.abs_diff(expected), twin));
            let (inside, outside): (Vec<_>, Vec<_>) = near.into_iter().partition(|(twin, _)| there.contains(twin));
            for (twin, _) in [inside, outside].into_iter().flat_map(|near| near.into_iter().take(MOST_CANDIDATES)) {
                let fit = self.fit([old, new], at, twin);
                candidates.extend(fit.map(|fit| (Reverse(fit), twin.abs_diff(expected), at, twin)));
            }
        }
        candidates.sort_unstable();
        candidates.into_iter().for_each(|(_, _, at, twin)| self.pair(at, twin));
    }

    /// By how much two units are liker than they have to be where they stand.
    fn fit(&self, [old, new]: [&[Unit]; 2], at: usize, twin: usize) -> Option<usize> {
        let (one, other, gap) = (&old[at], &new[twin], self.gaps[0][at]);
        let is_in_place = gap == self.gaps[1][twin];
        let is_in_section = one.heading.map(|heading| self.partner(0, heading)) == other.heading.map(Some);
        let is_sole = is_in_place && self.gap(0, gap).len() == 1 && self.gap(1, gap).len() == 1;
        let (shared, opens_alike) = (shared(one, other), one.opening == other.opening);
        let is_held = shared > 1 && 5 * shared >= 4 * one.words.len().min(other.words.len());
        let is_one_entry = one.label.is_some() && one.label == other.label;
        let least = match (is_in_place, is_in_section) {
            _ if is_one_entry => 20,
            (true, _) if opens_alike && one.opens_with_topics => 25,
            (true, true) if is_sole || is_held => 20,
            (true, true) if opens_alike && shared > 2 => 30,
            (true, true) if opens_alike || shared > 3 => 40,
            (true, true) => 50,
            // The very same command, with another comment.
            _ if one.form == Form::Code && opens_alike && shared > 2 => 30,
            // Two commands of one tool share most of their words.
            (true, false) if one.form == Form::Code => 80,
            (false, false) if one.form == Form::Code => return None,
            (true, false) => 55,
            (false, true) if shared > 2 => 60,
            (false, false) if shared > 3 => 75,
            (false, _) => return None,
        };
        let likeness = likeness(one, other);
        let weights = [(is_in_place, 10), (is_in_section, 10), (is_in_place && opens_alike, 35), (is_one_entry, 40)];
        (likeness >= least)
            .then(|| likeness + weights.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<usize>())
    }

    /// A heading was renamed if most of what stood under it stands under another, and makes up much of that.
    fn pair_headings_by_content(&mut self, units: [&[Unit]; 2]) {
        let [old_sizes, new_sizes] = units.map(|units| {
            let mut sizes: FxHashMap<usize, usize> = FxHashMap::default();
            let bodies = units.iter().filter(|unit| unit.form != Form::Heading);
            bodies.filter_map(|unit| unit.heading).for_each(|heading| *sizes.entry(heading).or_default() += 1);
            sizes
        });
        let headings = |at: usize| units[0][at].heading.zip(units[1][self.partner(0, at)?].heading);
        let mut ties: Vec<(usize, usize)> = (0..units[0].len()).filter_map(headings).collect();
        ties.sort_unstable();
        for run in ties.chunk_by(|one, other| one == other) {
            let (at, twin) = run[0];
            let sizes = old_sizes.get(&at).zip(new_sizes.get(&twin));
            if sizes.is_some_and(|(&old, &new)| 2 * run.len() >= old && 3 * run.len() >= new) {
                self.pair(at, twin);
            }
        }
    }

    fn pair_rewrites(&mut self, units: [&[Unit]; 2]) {
        let is_near = |at: usize, twin: usize| {
            self.gaps[0][at] == self.gaps[1][twin]
                || units[0][at].heading.is_some_and(|heading| self.partner(0, heading) == units[1][twin].heading)
        };
        let alone = [0, 1].map(|side| self.alone(side).collect());
        for Rewrite { side, at, run, .. } in rewrites::find(units, &alone, is_near) {
            if self.partners[side][at].is_none() && self.partners[1 - side][run.clone()].iter().all(Option::is_none) {
                self.partners[side][at] = Some(run.start);
                self.partners[1 - side][run.clone()].fill(Some(at));
                self.pairs.push(if side == 0 { [at..at + 1, run] } else { [run, at..at + 1] });
            }
        }
    }

    /// A sentence beside a paired one joins it, if the other version holds its words too.
    fn take_in_neighbours(&mut self, texts: [&Units<'_>; 2]) {
        let units = texts.map(|text| &text.list[..]);
        for pair in &mut self.pairs {
            for (side, is_forward) in [(0, true), (0, false), (1, true), (1, false)] {
                let (first, twin) = (&units[side][pair[side].start], pair[1 - side].start);
                while pair[1 - side].len() == 1 && pair[side].len() < MOST_CANDIDATES && first.form == Form::Prose {
                    let next = if is_forward { pair[side].end } else { pair[side].start.wrapping_sub(1) };
                    let is_held = |unit: &Unit| {
                        let held = unit.words.intersection(&units[1 - side][twin].words);
                        let news = held.clone().filter(|word| !first.words.contains(word)).count();
                        let (held, leads_in) = (held.count(), if is_forward { first.leads_in } else { unit.leads_in });
                        let is_mostly_held = unit.label.is_none() && news > 1 && 3 * held >= 2 * unit.words.len();
                        // "…. Summarise:" became "…, summarise:".
                        let is_lead_in = unit.leads_in && units[1 - side][twin].leads_in && held == unit.words.len();
                        let is_quoted = news > 0
                            && held == unit.words.len()
                            && texts[1 - side].text(&pair[1 - side]).contains(texts[side].text(&(next..next + 1)));
                        unit.form == Form::Prose
                            && (is_mostly_held
                                || is_quoted
                                || is_lead_in
                                || (leads_in && news > 0 && held == unit.words.len()))
                    };
                    if !units[side].get(next).is_some_and(is_held) || self.partners[side][next].is_some() {
                        break;
                    }
                    self.partners[side][next] = Some(twin);
                    pair[side] = pair[side].start.min(next)..pair[side].end.max(next + 1);
                }
            }
        }
    }
}
