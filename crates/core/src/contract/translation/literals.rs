//! Protected text, which a translation must leave as it is.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Part;
use crate::analysis::Document;
use crate::contract::difference::{Difference, Repair, changed_text};
use crate::contract::terms::{Role, Term};
use crate::lang::Sign;
use crate::message::say;
use crate::text::Protection;

/// Handed-over text that starts mid-line is searched for this many times at most, to keep the work linear.
const MOST_SEARCHES: usize = 200;

/// The handed-over texts that the translation does not hold as they were.
pub(super) fn material(original: Part<'_>, as_prose: &Document<'_>, candidate: &str) -> Vec<Difference> {
    let lines: FxHashSet<&str> = candidate.lines().map(str::trim).collect();
    let mut searches_left = MOST_SEARCHES;
    let mut is_kept = |line: &str| {
        lines.contains(line)
            || searches_left.checked_sub(1).is_some_and(|left| {
                searches_left = left;
                candidate.contains(line)
            })
    };
    // Steps that were taken for pasted are the prompt's own.
    let is_step =
        |term: &Term| as_prose.sentence_at(term.span().start).is_some_and(|first| first.signals(0, Sign::StepTitle));
    let texts = original.terms.iter().filter(|term| term.role == Role::Literal(Protection::Material) && !is_step(term));
    let changed = texts.filter(|term| !original.reading.0.text[term.span()].lines().map(str::trim).all(&mut is_kept));
    let report = |term: &Term| {
        Difference::violation("literal", say::changed_or_lost(original.excerpt(&term.span())), Some(term.span()), None)
    };
    changed.map(report).collect()
}

pub(super) fn literals(old: Part<'_>, new: Part<'_>) -> Vec<Difference> {
    let unshared = |part: Part<'_>, other: Part<'_>| -> Vec<Term> {
        let mut seen: FxHashSet<u64> = other.terms.iter().map(|term| term.id).collect();
        part.terms
            .iter()
            .filter(|term| matches!(term.role, Role::Literal(_)) && seen.insert(term.id))
            .cloned()
            .collect()
    };
    let mut gained: FxHashMap<Role, Vec<Term>> = FxHashMap::default();
    unshared(new, old).into_iter().rev().for_each(|term| gained.entry(term.role).or_default().push(term));
    let mut differences = Vec::new();
    for lost in unshared(old, new) {
        let twin = gained.get_mut(&lost.role).and_then(Vec::pop).map(|twin| twin.span());
        let message = match twin.clone() {
            Some(twin) => changed_text(&old.reading.0.text[lost.span()], &new.reading.0.text[twin]),
            None => say::lost(old.excerpt(&lost.span())),
        };
        let passages = (old.passage(&lost.span()), twin.as_ref().and_then(|twin| new.passage(twin)));
        differences.push(Difference {
            repair: twin.map(|candidate| Repair::Restore { original: lost.span(), candidate }),
            ..Difference::violation("literal", message, passages.0, passages.1)
        });
    }
    let mut added: Vec<Term> = gained.into_values().flatten().collect();
    added.sort_by_key(|term| term.span().start);
    let report = |term: Term| {
        Difference::violation("literal", say::added(new.excerpt(&term.span())), None, new.passage(&term.span()))
    };
    differences.extend(added.into_iter().map(report));
    differences
}
