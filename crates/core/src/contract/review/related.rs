//! The instruction that a new one repeats or contradicts, or that still says what a removed one did.

use rustc_hash::{FxHashMap, FxHashSet};

use super::units::{Form, Unit, Units};
use super::versions::{Versions, likeness, shared};
use crate::text::Span;

/// A word that more instructions have tells none of them apart.
const MOST_HOLDERS: usize = 6;
const LEAST_SHARED: usize = 4;
const LEAST_LIKENESS: usize = 60;
/// Fewer words may well stand twice.
const LEAST_REPEATED: usize = 5;

/// Two paths or addresses share many words, and say different things.
fn is_sentence(unit: &Unit) -> bool {
    unit.form == Form::Prose && 2 * unit.plain_words >= unit.words.len()
}

/// The units of the new text that the edit left alone.
pub(super) struct Untouched<'u> {
    new: &'u Units<'u>,
    by_meaning: FxHashMap<u64, Vec<usize>>,
    /// The sentences that have each word.
    holders: FxHashMap<u32, Vec<usize>>,
}

impl<'u> Untouched<'u> {
    pub(super) fn of(new: &'u Units<'u>, versions: &Versions) -> Self {
        let edited = versions.pairs.iter().flat_map(|[_, units]| units.clone());
        let touched: FxHashSet<usize> = versions.alone(1).chain(edited).collect();
        let mut holders: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
        let mut by_meaning: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        for (at, unit) in new.list.iter().enumerate().filter(|(at, _)| !touched.contains(at)) {
            by_meaning.entry(unit.meaning).or_default().push(at);
            if is_sentence(unit) {
                unit.words.iter().for_each(|&word| holders.entry(word).or_default().push(at));
            }
        }
        Self { new, by_meaning, holders }
    }

    /// For a span that came or went whole, of either text.
    pub(super) fn related(&self, units: &Units<'_>, span: &Span) -> Option<Span> {
        let own = units.list.get(units.index_at(span.start)..=units.index_at(span.end.checked_sub(1)?))?;
        self.repeat(own).or_else(|| self.likest(own.first()?))
    }

    fn repeat(&self, own: &[Unit]) -> Option<Span> {
        let is_repeat = |start: &&usize| {
            let run = self.new.list.get(**start..**start + own.len());
            run.is_some_and(|run| run.iter().zip(own).all(|(one, other)| one.meaning == other.meaning))
        };
        let &start = self.by_meaning.get(&own.first()?.meaning)?.iter().take(MOST_HOLDERS).find(is_repeat)?;
        (own.iter().map(|unit| unit.words.len()).sum::<usize>() >= LEAST_REPEATED)
            .then(|| self.new.span(start).start..self.new.span(start + own.len() - 1).end)
    }

    fn likest(&self, own: &Unit) -> Option<Span> {
        if !is_sentence(own) || own.leads_in {
            return None;
        }
        let lists = own.words.iter().filter_map(|word| self.holders.get(word));
        let near: FxHashSet<usize> = lists.filter(|list| list.len() <= MOST_HOLDERS).flatten().copied().collect();
        let (likeness, twin) = near.into_iter().map(|twin| (likeness(own, &self.new.list[twin]), twin)).max()?;
        (likeness >= LEAST_LIKENESS && shared(own, &self.new.list[twin]) >= LEAST_SHARED).then(|| self.new.span(twin))
    }
}
