//! The instruction that a new one may repeat, narrow or contradict, or that still says what a removed one did.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Contract;
use super::compare::Reading;
use super::difference::Difference;
use super::terms::{Role, Sense, Term};
use crate::text::Span;

/// A topic that more instructions have tells none of them apart.
const MOST_HOLDERS: usize = 6;
const LEAST_SHARED: usize = 3;

fn topics(terms: &[Term]) -> FxHashSet<u32> {
    let is_topic = |term: &&Term| {
        term.role.is_topic() && !matches!(term.role, Role::Number | Role::Name) && term.sense != Sense::Generic
    };
    terms.iter().filter(is_topic).map(|term| term.stem).collect()
}

fn terms_in<'c>(contract: &'c Contract, span: &Span) -> &'c [Term] {
    let unit = contract.clauses.get(contract.clauses.partition_point(|unit| unit.span().end <= span.start));
    unit.map_or(&[], |unit| contract.terms_of(unit))
}

/// Gives each part that came or went whole the likest one that the edit left alone, if that is like it enough.
pub(super) fn find(old: &Contract, (document, new): Reading<'_>, differences: &mut [Difference]) {
    let mut touched: Vec<Span> = differences.iter().filter_map(|difference| difference.candidate.clone()).collect();
    touched.sort_by_key(|span| span.start);
    let is_touched = |span: &Span| {
        touched[..touched.partition_point(|other| other.start < span.end)]
            .last()
            .is_some_and(|other| span.start < other.end)
    };
    let instructs = |span: &Span| document.sentence_at(span.start).is_some_and(|sentence| sentence.instructs());
    let kept = new.clauses.iter().filter(|unit| !is_touched(&unit.span()) && instructs(&unit.span()));
    let kept: Vec<(Span, FxHashSet<u32>)> = kept.map(|unit| (unit.span(), topics(new.terms_of(unit)))).collect();
    let mut holders: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
    for (index, (_, topics)) in kept.iter().enumerate() {
        topics.iter().for_each(|&topic| holders.entry(topic).or_default().push(index));
    }
    for difference in differences {
        let own = match (&difference.original, &difference.candidate) {
            (Some(span), None) => topics(terms_in(old, span)),
            (None, Some(span)) => topics(terms_in(new, span)),
            _ => continue,
        };
        let mut shared: FxHashMap<usize, usize> = FxHashMap::default();
        let lists = own.iter().filter_map(|topic| holders.get(topic)).filter(|list| list.len() <= MOST_HOLDERS);
        lists.flatten().for_each(|&index| *shared.entry(index).or_default() += 1);
        let is_like =
            |&(index, count): &(usize, usize)| count >= LEAST_SHARED && 3 * count >= own.len().min(kept[index].1.len());
        let likest = shared.into_iter().filter(is_like).max_by_key(|&(index, count)| (count, index));
        difference.related = likest.map(|(index, _)| kept[index].0.clone());
    }
}
