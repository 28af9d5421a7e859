//! The instruction that a new one repeats or contradicts, or that still says what a removed one did.

use rustc_hash::{FxHashMap, FxHashSet};

use super::units::{Form, Unit, Units};
use super::versions::{Versions, shared};
use crate::contract::hash;
use crate::lang::{Class, Polarity};
use crate::text::Span;

/// A word that more instructions have tells none of them apart.
const MOST_HOLDERS: usize = 6;
const LEAST_SHARED: usize = 3;
/// The cosine of two instructions' words, where a word weighs more the fewer instructions have it.
/// The first holds for an edit of up to so many instructions, and the second for one where some match by chance.
const LEAST_LIKENESS: [f32; 2] = [0.5, 0.6];
const MOST_IN_SMALL_EDIT: usize = 12;
/// In a short prompt every word is rare, so it is weighed as if it had so many instructions.
const FEWEST_WEIGHED: usize = 20;
/// Of a paragraph that came or went.
const MOST_SENTENCES: usize = 12;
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
    /// The first that asks for each deed, and the first that forbids it.
    by_deed: FxHashMap<(u64, bool), usize>,
    /// The prose that has each word.
    holders: FxHashMap<u32, Vec<usize>>,
    least_likeness: f32,
}

impl<'u> Untouched<'u> {
    pub(super) fn of(new: &'u Units<'u>, versions: &Versions) -> Self {
        let edited = versions.pairs.iter().flat_map(|[_, units]| units.clone());
        let touched: FxHashSet<usize> = versions.alone(1).chain(edited).collect();
        let (by_meaning, by_deed, holders) = Default::default();
        let is_large = versions.alone(0).chain(versions.alone(1)).count() > MOST_IN_SMALL_EDIT;
        let mut untouched =
            Self { new, by_meaning, by_deed, holders, least_likeness: LEAST_LIKENESS[usize::from(is_large)] };
        for (at, unit) in new.list.iter().enumerate().filter(|(at, _)| !touched.contains(at)) {
            untouched.by_meaning.entry(unit.meaning).or_default().push(at);
            if unit.form == Form::Prose {
                unit.words.iter().for_each(|&word| untouched.holders.entry(word).or_default().push(at));
                if let Some(deed) = deed(new, at) {
                    untouched.by_deed.entry(deed).or_insert(at);
                }
            }
        }
        untouched
    }

    /// For a span that came or went whole, of either text.
    pub(super) fn related(&self, units: &Units<'_>, span: &Span) -> Option<Span> {
        let (first, last) = (units.index_at(span.start), units.index_at(span.end.checked_sub(1)?));
        let own = units.list.get(first..=last)?;
        let opposed =
            |at: usize| deed(units, at).and_then(|(deed, is_ban)| self.by_deed.get(&(deed, !is_ban)).copied());
        let likest = || {
            let found = own.iter().take(MOST_SENTENCES).filter_map(|unit| self.likest(unit));
            found.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, twin)| twin)
        };
        let twin = || (first..=last).take(MOST_SENTENCES).find_map(opposed).or_else(likest);
        self.repeat(own).or_else(|| Some(self.new.span(twin()?)))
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

    fn likest(&self, own: &Unit) -> Option<(f32, usize)> {
        if own.form != Form::Prose || own.leads_in {
            return None;
        }
        let lists = own.words.iter().filter_map(|word| self.holders.get(word));
        let mut near: Vec<usize> = lists.filter(|list| list.len() <= MOST_HOLDERS).flatten().copied().collect();
        near.sort_unstable();
        near.dedup();
        let likeness = |at: usize| {
            let twin = &self.new.list[at];
            let are_comparable = (is_sentence(own) && is_sentence(twin)) || own.opening == twin.opening;
            (are_comparable && shared(own, twin) >= LEAST_SHARED).then(|| {
                let both = self.weight(own.words.intersection(&twin.words));
                (both / (self.weight(own.words.iter()) * self.weight(twin.words.iter())).sqrt(), at)
            })
        };
        let best = near.into_iter().filter_map(likeness).max_by(|one, other| one.0.total_cmp(&other.0));
        best.filter(|&(likeness, _)| likeness >= self.least_likeness)
    }

    fn weight<'w>(&self, words: impl Iterator<Item = &'w u32>) -> f32 {
        let all = (self.new.list.len() + 1).max(FEWEST_WEIGHED) as f32;
        words.map(|word| (all / (1 + self.holders.get(word).map_or(0, Vec::len)) as f32).ln()).sum()
    }
}

/// The verb of a unit's first command with the two words of its object, and whether that is forbidden.
fn deed(units: &Units<'_>, at: usize) -> Option<(u64, bool)> {
    let sentence = units.document.sentence_at(units.span(at).start).filter(|_| units.list[at].form == Form::Prose)?;
    let (verb, clause) = sentence.clauses().iter().find_map(|clause| Some((clause.verb()?, clause)))?;
    let mut object = (verb + 1..sentence.len()).filter(|&at| !sentence.is(at, Class::DETERMINER));
    let words = [verb, object.next()?, object.next()?];
    let is_topic = |&at: &usize| sentence.is_word(at) && !sentence.is(at, Class::FUNCTION);
    words[1..]
        .iter()
        .all(is_topic)
        .then(|| (hash(words.map(|at| sentence.key(at))), clause.polarity == Polarity::Negative))
}
