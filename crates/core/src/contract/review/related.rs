//! The instruction that a new one repeats or contradicts, or that still says what a removed one did.

use rustc_hash::{FxHashMap, FxHashSet};

use super::units::{Form, Unit, Units};
use super::versions::{Versions, likeness, shared};
use crate::text::Span;

/// A word that more instructions have tells none of them apart.
const MOST_HOLDERS: usize = 6;
const LEAST_SHARED: usize = 3;
/// For an instruction that went, and for one that came, which is judged by what stands on its subject already.
const LEAST_LIKENESS: [usize; 2] = [60, 50];

/// Two paths or addresses share many words, and say different things.
fn is_sentence(unit: &Unit) -> bool {
    unit.form == Form::Prose && 2 * unit.plain_words >= unit.words.len()
}

/// The prose of the new text that the edit left alone.
pub(super) struct Untouched<'u> {
    new: &'u Units<'u>,
    holders: FxHashMap<u32, Vec<usize>>,
}

impl<'u> Untouched<'u> {
    pub(super) fn of(new: &'u Units<'u>, versions: &Versions) -> Self {
        let edited = versions.pairs.iter().flat_map(|[_, units]| units.clone());
        let touched: FxHashSet<usize> = versions.alone(1).chain(edited).collect();
        let mut holders: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
        for (at, unit) in new.list.iter().enumerate().filter(|(at, unit)| is_sentence(unit) && !touched.contains(at)) {
            unit.words.iter().for_each(|&word| holders.entry(word).or_default().push(at));
        }
        Self { new, holders }
    }

    /// For the unit that starts the span in the old text, side 0, or in the new one.
    pub(super) fn likest(&self, side: usize, units: &Units<'_>, span: &Span) -> Option<Span> {
        let at = units.index_at(span.start);
        let own: &Unit = units.list.get(at).filter(|own| is_sentence(own) && !own.leads_in)?;
        let lists = own.words.iter().filter_map(|word| self.holders.get(word));
        let near: FxHashSet<usize> = lists.filter(|list| list.len() <= MOST_HOLDERS).flatten().copied().collect();
        let (likeness, twin) = near.into_iter().map(|twin| (likeness(own, &self.new.list[twin]), twin)).max()?;
        (likeness >= LEAST_LIKENESS[side] && shared(own, &self.new.list[twin]) >= LEAST_SHARED)
            .then(|| self.new.span(twin))
    }
}
