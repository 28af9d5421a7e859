//! Compares a prompt with its translation. Only what reads the same in both languages can be checked: protected
//! text, names, numbers with their bounds, and the presence of bans, scope terms, options and alternatives.

mod literals;
mod markers;
mod names;
mod numbers;

use rustc_hash::FxHashSet;

use super::Contract;
use super::compare::Reading;
use super::difference::{Comparison, Difference, Repair};
use super::terms::Term;
use crate::analysis::{Document, Sentence};
use crate::lang::Language;
use crate::message::say;
use crate::text::{Span, excerpt};
use literals::{literals, material};
use markers::{bans_beside_names, condition, exception, markers, order, parallel_parts};
use names::names;
use numbers::numbers;

/// A translation with under this share of the original's topics has left things out.
const LEAST_TOPIC_SHARE: f64 = 0.4;

/// A run of clauses of one prompt.
#[derive(Clone, Copy)]
struct Part<'r> {
    reading: Reading<'r>,
    terms: &'r [Term],
}

impl<'r> Part<'r> {
    fn whole(reading: Reading<'r>) -> Self {
        Self { reading, terms: &reading.1.terms }
    }

    fn excerpt(self, span: &Span) -> String {
        excerpt(&self.reading.0.text[span.clone()])
    }

    fn sentence(self, term: &Term) -> Option<Sentence<'r>> {
        self.reading.0.sentence_at(term.span().start)
    }

    fn passage(self, span: &Span) -> Option<Span> {
        self.reading.0.sentence_at(span.start).map(|sentence| sentence.span())
    }

    fn sentences(self) -> impl Iterator<Item = Sentence<'r>> {
        let ends = self.terms.first().zip(self.terms.last());
        let range = ends.and_then(|(first, last)| Some(self.sentence(first)?.index..self.sentence(last)?.index + 1));
        range.into_iter().flatten().filter_map(move |index| self.reading.0.sentence(index))
    }
}

/// Collects violations, seen from either side.
struct Findings {
    differences: Vec<Difference>,
    is_mirrored: bool,
}

impl Findings {
    fn missing(&mut self, kind: &'static str, part: Part<'_>, span: &Span) {
        let (words, passage) = (part.excerpt(span), part.passage(span));
        self.differences.push(match self.is_mirrored {
            false => Difference::violation(kind, say::lost(words), passage, None),
            true => Difference::violation(kind, say::added(words), None, passage),
        });
    }
}

pub(super) fn compare(original: Reading<'_>, candidate: Reading<'_>) -> Comparison {
    let mut comparison = Comparison::default();
    // Where a handed-over text ends is judged differently in each language, so both are read as prose throughout.
    let documents = [original.0, candidate.0].map(|document| Document::parse_as_prose(&*document.text, None));
    let contracts = documents.each_ref().map(Contract::read);
    let [old, new] = [0, 1].map(|side| Part::whole((&documents[side], &contracts[side])));
    comparison.differences.extend(material(Part::whole(original), &documents[0], &candidate.0.text));
    comparison.differences.extend(answer_language(original, candidate, &mut comparison.additions));
    comparison.differences.extend(literals(old, new));
    comparison.differences.extend(numbers(old, new));
    let mut findings = Findings { differences: Vec::new(), is_mirrored: false };
    for (from, to, is_mirrored) in [(old, new, false), (new, old, true)] {
        findings.is_mirrored = is_mirrored;
        names(from, to, &mut findings);
        bans_beside_names(from, to, &mut findings);
        exception(from, to, &mut findings);
        order(from, to, &mut findings);
        condition(from, to, &mut findings);
        for (from, to) in parallel_parts(from, to) {
            markers(from, to, &mut findings);
        }
    }
    comparison.differences.append(&mut findings.differences);
    let topics = |part: Part<'_>| {
        part.terms.iter().filter(|term| term.role.is_topic()).map(|term| term.stem).collect::<FxHashSet<_>>().len()
            as f64
    };
    let is_far_shorter = |short: Part<'_>, long: Part<'_>| topics(short) + 3.0 < LEAST_TOPIC_SHARE * topics(long);
    let [items_before, items_after] =
        documents.each_ref().map(|it| it.blocks().iter().filter(|block| block.is_item()).count());
    comparison.differences.push(if items_before != items_after && items_before.min(items_after) > 1 {
        let kind = if items_after < items_before { "omission" } else { "addition" };
        Difference::violation(kind, say::item_count_changed(items_before, items_after), None, None)
    } else if is_far_shorter(new, old) {
        Difference::violation("omission", say::translation_too_short(), None, None)
    } else if is_far_shorter(old, new) {
        Difference::violation("addition", say::translation_too_long(), None, None)
    } else {
        Difference::rewording(say::translation_unchecked(), None, None)
    });
    comparison
}

/// A model answers in the prompt's language, so a translation must name the original's.
fn answer_language(original: Reading<'_>, candidate: Reading<'_>, additions: &mut Vec<Span>) -> Option<Difference> {
    let asked = original.0.answer_language();
    let needed = asked.map(|(_, name)| name).or(original.0.language.map(Language::name))?;
    let passage = asked.map(|(sentence, _)| sentence.span());
    match candidate.0.answer_language() {
        Some((sentence, name)) if name == needed => {
            additions.extend((asked.is_none() && sentence.len() <= 5).then(|| sentence.span()));
            None
        }
        Some((sentence, name)) => Some(Difference::violation(
            "language",
            say::answer_language_changed(say::language(needed), say::language(name)),
            passage,
            Some(sentence.span()),
        )),
        // "Translate this into German" and "use the user's language" settle the matter themselves.
        None if asked.is_none() && original.0.speaks_of_language() => None,
        None => Some(Difference {
            repair: Some(Repair::NameLanguage(needed)),
            ..Difference::violation("language", say::answer_language_missing(say::language(needed)), passage, None)
        }),
    }
}
