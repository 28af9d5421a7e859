//! Makes requirements of a phrase. Each reader here takes only a phrase in which it can account for every term.

mod form;
mod size;
mod wording;

use super::layout::Layout;
use super::listing::Listing;
use super::phrases::Phrase;
use super::requirement::{Bounds, Requirement};
use super::terms::{Count, Kind, Term};
use crate::analysis::{Mood, Sentence};
use crate::lang::Feature::{self, *};
use crate::lang::{Class, Marker};

/// A phrase, and what is known around it.
pub(super) struct Demand<'a, 'd> {
    pub(super) phrase: Phrase<'a, 'd>,
    pub(super) sentence: Sentence<'d>,
    /// Those of the whole sentence.
    pub(super) terms: &'a [Term<'d>],
    /// What follows the phrase's colon.
    pub(super) listing: Option<&'a Listing<'d>>,
    pub(super) layout: &'a Layout,
    /// The sentence is the value of a label that names the answer's form: "Output language: French".
    pub(super) is_labelled: bool,
    /// The sentence before it asks for JSON.
    pub(super) follows_json: bool,
    /// The prompt asks for one answer, and sets no standing rules.
    pub(super) is_one_request: bool,
    /// The prompt asks for one piece of work, whether or not it also sets a role.
    pub(super) has_one_task: bool,
    /// Where a phrase names no subject, it can only be the whole answer.
    pub(super) has_plain_subject: bool,
}

type Reader = fn(&Demand<'_, '_>) -> Option<Vec<Requirement>>;

/// The first that understands a phrase has it.
const READERS: [Reader; 14] = [
    wording::repetition,
    wording::edges,
    wording::label,
    wording::frequency,
    wording::capital_words,
    wording::case_and_language,
    form::json,
    wording::words,
    form::decoration,
    size::parts,
    size::size,
    form::quoted,
    form::sole_block,
    form::presence,
];

pub(super) fn of(demand: &Demand<'_, '_>) -> Vec<Requirement> {
    let is_subject = demand.phrase.terms[0].kind == Kind::Is(It);
    if demand.phrase.has(It) && !demand.has_plain_subject && (is_subject || !demand.phrase.has_any(&[Whole, Repeat])) {
        return Vec::new();
    }
    // "It is written in Dutch" tells of a thing, and asks for nothing.
    let Demand { phrase, sentence, .. } = demand;
    let is_told = sentence.mood() == Mood::Statement && (0..sentence.len()).any(|at| sentence.is(at, Class::COPULA));
    if is_told && !(sentence.instructs() || phrase.is_banned || phrase.names_answer() || demand.says(Kind::Must)) {
        return Vec::new();
    }
    READERS.iter().find_map(|read| read(demand).filter(|found| !found.is_empty())).unwrap_or_default()
}

impl<'d> Demand<'_, 'd> {
    /// For a demand so unusual that no other subject is likely, whatever else the phrase says.
    fn is_loosely_of(&self, features: &[Feature]) -> bool {
        self.phrase.is_only_of(features) || (self.is_one_request && !self.phrase.has(Part))
    }

    fn is_of_answer(&self) -> bool {
        self.phrase.names_answer() || self.has_plain_subject
    }

    fn says(&self, kind: Kind<'_>) -> bool {
        self.terms.iter().any(|term| term.kind == kind)
    }

    /// The quoted words of the phrase, or else those after its colon.
    fn words(&self) -> Vec<&'d str> {
        let quotes: Vec<&str> = self.phrase.quotes().collect();
        if quotes.is_empty() { self.listing.map(|listing| listing.items.clone()).unwrap_or_default() } else { quotes }
    }

    fn only_count(&self) -> Option<(Count, Option<Kind<'d>>)> {
        let mut counts = self.phrase.counts();
        counts.next().filter(|_| counts.next().is_none())
    }

    /// A ban on a range leaves its other side.
    fn bounds(&self, count: Count) -> Option<Bounds> {
        let bounds = count.bounds()?;
        if self.phrase.is_banned { bounds.opposite() } else { Some(bounds) }
    }

    /// "Include two placeholders" is not broken by a third.
    fn least_bounds(&self, count: Count) -> Option<Bounds> {
        let is_bare = count.bound.is_none() && count.least == count.most && !self.phrase.holds(Kind::Only);
        self.bounds(Count { bound: if is_bare { Some(Marker::AtLeast) } else { count.bound }, ..count })
    }

    fn presence_bounds(&self) -> Bounds {
        if self.phrase.is_banned { Bounds::NONE } else { Bounds::SOME }
    }

    /// In a task, "in a table" is the form of the result only after a verb of presenting.
    fn presents(&self) -> bool {
        let verb = self.terms.iter().find(|term| Some(term.at) == self.sentence.command_verb());
        !self.phrase.is_in_task
            || verb.is_some_and(|verb| {
                matches!(verb.kind, Kind::Is(Have | Whole))
                    || self.sentence.is(verb.at, Class::OUTPUT_VERB)
                    || self.sentence.language().is_some_and(|language| {
                        language.entry(&self.sentence.word(verb.at).lemma).role() == Some(Arrange)
                    })
            })
    }
}

fn one(requirement: Requirement) -> Option<Vec<Requirement>> {
    Some(vec![requirement])
}
