//! Compares two Contracts: equal clauses cancel out, and the rest are paired and examined.

use rustc_hash::{FxHashMap, FxHashSet};

use super::align::{self, Loose};
use super::difference::{Comparison, Difference, Fault};
use super::facts::{self, Side};
use super::terms::{Role, Term};
use super::{Clause, Contract, wording};
use crate::lang::{Document, format_hint};
use crate::text::{Span, excerpt};

/// A prompt with its Contract.
pub(crate) type Reading<'r> = (&'r Document<'r>, &'r Contract);

/// A clause's meaning in its context.
type Key = (u64, u64);

fn key(clause: &Clause) -> Key {
    (clause.meaning, clause.context)
}

pub(crate) fn compare(original: Reading<'_>, candidate: Reading<'_>) -> Comparison {
    let mut comparison = Comparison::default();
    let (old, new) = (original.1, candidate.1);
    let (old_index, new_index) = (index(old), index(new));
    let lost = loose(old, &new_index);
    let mut gained = loose(new, &old_index);
    gained.retain(|loose| {
        let span = new.clauses[loose.clause].span.clone();
        let fits = is_fitting_addition(original.0, &candidate.0.text[span.clone()]);
        comparison.additions.extend(fits.then_some(span));
        !fits
    });
    let has_same_steps = steps(old) == steps(new);
    for group in align::groups((old, &lost), (new, &gained)) {
        let (before, after) = (Side::of(original, &group.original), Side::of(candidate, &group.candidate));
        let mut faults = facts::faults(&before, &after, has_same_steps);
        if faults.is_empty() || before.terms.is_empty() || after.terms.is_empty() {
            faults = wording::faults(&before, &after).into_iter().chain(faults).take(1).collect();
        }
        comparison.report(faults, before.span, after.span);
    }
    comparison.differences.extend(swapped_articles(old, new, &new_index));
    comparison.differences.extend(moves(original, new, &new_index));
    if comparison.differences.is_empty() {
        let mirrored = |moved: Difference| Difference { original: moved.candidate, candidate: moved.original, ..moved };
        comparison.differences.extend(moves(candidate, old, &old_index).into_iter().map(mirrored));
    }
    comparison
}

impl Comparison {
    fn report(&mut self, faults: Vec<Fault>, original: Option<Span>, candidate: Option<Span>) {
        let at = |violation, message| Difference {
            violation,
            message,
            original: original.clone(),
            candidate: candidate.clone(),
        };
        if faults.is_empty() {
            self.differences.push(at(None, "the wording differs".to_owned()));
        }
        self.differences.extend(faults.into_iter().map(|(kind, message)| at(Some(kind), message)));
    }
}

/// The first clause with each key: a repeated one counts once.
fn index(contract: &Contract) -> FxHashMap<Key, &Clause> {
    contract.clauses.iter().rev().map(|clause| (key(clause), clause)).collect()
}

/// The clauses that the other side lacks.
fn loose(contract: &Contract, other: &FxHashMap<Key, &Clause>) -> Vec<Loose> {
    let mut seen = FxHashSet::default();
    let mut gap = (0, 0);
    let mut found = Vec::new();
    for (at, clause) in contract.clauses.iter().enumerate() {
        if other.contains_key(&key(clause)) {
            gap = key(clause);
        } else if seen.insert(key(clause)) {
            found.push(Loose { clause: at, gap });
        }
    }
    found
}

fn steps(contract: &Contract) -> usize {
    contract.terms.iter().filter(|term| term.role == Role::Step).count()
}

fn is_fitting_addition(original: &Document<'_>, added: &str) -> bool {
    added.starts_with("Return as") && format_hint(original).is_some_and(|(_, hint)| hint == added)
}

/// An article may go, but "a file" is not "the file".
fn swapped_articles(old: &Contract, new: &Contract, new_index: &FxHashMap<Key, &Clause>) -> Vec<Difference> {
    let mut seen = FxHashSet::default();
    let swapped = old.clauses.iter().filter_map(|clause| {
        let twin = new_index.get(&key(clause))?;
        let mut pairs = old.terms_of(clause).iter().zip(new.terms_of(twin));
        let is_first = seen.insert(key(clause));
        (is_first
            && pairs.any(|(left, right)| left.article.zip(right.article).is_some_and(|(left, right)| left != right)))
        .then(|| Difference {
            violation: None,
            message: "an article changed".to_owned(),
            original: Some(clause.span.clone()),
            candidate: Some(twin.span.clone()),
        })
    });
    swapped.collect()
}

/// Clauses that lean on the one before them, and follow another one on the other side.
fn moves(
    (document, contract): Reading<'_>,
    other: &Contract,
    other_index: &FxHashMap<Key, &Clause>,
) -> Vec<Difference> {
    let sequence = |pair: &[Clause]| (pair[0].meaning, pair[1].meaning);
    let other_sequences: FxHashSet<_> = other.clauses.windows(2).map(sequence).collect();
    // A repeated sentence counts once, but a repeated step or block of code has its own place.
    let mut seen: FxHashSet<Key> = contract.clauses.first().map(key).into_iter().collect();
    let has_place = |clause: &Clause| {
        matches!(contract.terms_of(clause), [Term { role: Role::Literal(_), .. }])
            || contract.terms_of(clause).iter().any(Term::follows_in_order)
    };
    let moved = contract.clauses.windows(2).filter(|pair| {
        (seen.insert(key(&pair[1])) || has_place(&pair[1]))
            && pair[1].is_anchored
            && !other_sequences.contains(&sequence(pair))
    });
    let differences = moved.filter_map(|pair| {
        let (before, twin) = (other_index.get(&key(&pair[0]))?, other_index.get(&key(&pair[1]))?);
        let states_order = contract.terms_of(&pair[1]).iter().any(Term::follows_in_order);
        let [first, second] = [&pair[0], &pair[1]].map(|clause| excerpt(&document.text[clause.span.clone()]));
        Some(Difference {
            violation: (states_order && twin.span.start < before.span.start).then_some("order"),
            message: format!("\"{second}\" follows \"{first}\" in only one version"),
            original: Some(pair[1].span.clone()),
            candidate: Some(twin.span.clone()),
        })
    });
    differences.collect()
}
