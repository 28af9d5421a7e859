//! The hard facts of paired clauses: is each still there, and still attached to the same thing?

use rustc_hash::{FxHashMap, FxHashSet};

use super::compare::Reading;
use super::difference::{Fault, Repair, changed_text};
use super::terms::{Role, Sense, Term};
use crate::analysis::Document;
use crate::lang::Marker;
use crate::text::{Span, excerpt};

/// One prompt's half of a group of paired clauses.
pub(super) struct Side<'r> {
    pub(super) document: &'r Document<'r>,
    pub(super) text: &'r str,
    pub(super) terms: Vec<&'r Term>,
    pub(super) span: Option<Span>,
    pub(super) ids: FxHashSet<u64>,
    pub(super) stems: FxHashSet<u32>,
}

impl<'r> Side<'r> {
    pub(super) fn of((document, contract): Reading<'r>, clauses: &[usize]) -> Self {
        let clauses = || clauses.iter().map(|&at| &contract.clauses[at]);
        let terms: Vec<&Term> = clauses().flat_map(|clause| contract.terms_of(clause)).collect();
        let span = clauses().next().zip(clauses().next_back()).map(|(first, last)| first.span.start..last.span.end);
        let (ids, stems) = terms.iter().map(|term| (term.id, term.stem)).unzip();
        Self { document, text: &document.text, terms, span, ids, stems }
    }

    /// The terms of a run, quoted as the prompt spells them.
    pub(super) fn quote(&self, first: usize, last: usize) -> String {
        let (first, last) = (self.terms[first].span(), self.terms[last].span());
        format!("\"{}\"", excerpt(&self.text[first.start.min(last.start)..first.end.max(last.end)]))
    }

    /// A term, with the bound, number and unit that it forms a quantity with.
    fn quote_fact(&self, at: usize) -> String {
        let is_quantity = |at: usize| self.terms.get(at).is_some_and(|term| term.role.fact_kind() == Some("number"));
        let first =
            (at.saturating_sub(2)..at).rev().take_while(|&before| is_quantity(at) && is_quantity(before)).last();
        let last = (at + 1..at + 3).take_while(|&after| is_quantity(at) && is_quantity(after)).last();
        self.quote(first.unwrap_or(at), last.unwrap_or(at))
    }

    /// The positions of the facts that `other` has fewer of.
    fn surplus(&self, other: &Self) -> Vec<usize> {
        let mut counts: FxHashMap<u64, usize> = FxHashMap::default();
        other.terms.iter().for_each(|term| *counts.entry(identity(term)).or_default() += 1);
        let is_surplus = |term: &Term| match counts.get_mut(&identity(term)) {
            // Naming a thing once is as good as naming it twice.
            Some(_) if matches!(term.role, Role::Name | Role::Literal(_)) => false,
            Some(count) if *count > 0 => {
                *count -= 1;
                false
            }
            _ => true,
        };
        let mut is_surplus = is_surplus;
        (0..self.terms.len())
            .filter(|&at| self.terms[at].role.fact_kind().is_some() && is_surplus(self.terms[at]))
            .collect()
    }

    /// The positions of the topics that `other` has in no form.
    pub(super) fn unshared(&self, other: &Self) -> Vec<usize> {
        (0..self.terms.len())
            .filter(|&at| self.terms[at].role.is_topic() && !other.stems.contains(&self.terms[at].stem))
            .collect()
    }

    /// Looks at a bounded number of terms, since it is called once per changed fact.
    pub(super) fn find(&self, wanted: impl Fn(&Term) -> bool) -> Option<usize> {
        self.terms.iter().take(500).position(|term| wanted(term))
    }

    /// The positions of the nearest few topics on the side that the fact at a position governs.
    fn governed_places(&self, at: usize) -> impl Iterator<Item = usize> {
        let fact = self.terms[at];
        let places = (1..=6).map(move |step| if fact.governs_previous { at.wrapping_sub(step) } else { at + step });
        let is_in_reach = move |&place: &usize| {
            let border = place + usize::from(fact.governs_previous && place < at);
            self.terms.get(place).is_some_and(|term| term.role != fact.role) && !self.terms[border].follows_comma
        };
        places.take_while(is_in_reach).filter(|&place| self.terms[place].role.is_topic()).take(3)
    }

    fn governed(&self, at: usize) -> impl Iterator<Item = u32> {
        self.governed_places(at).map(|place| self.terms[place].stem)
    }
}

/// All negations are one fact: "no tables" and "do not use tables" forbid the same.
fn identity(term: &Term) -> u64 {
    if term.role == Role::Negation || term.is(Marker::Instead) { 0 } else { term.id }
}

pub(super) fn faults(before: &Side<'_>, after: &Side<'_>, has_same_steps: bool) -> Vec<Fault> {
    let mut faults = changes(before, after, has_same_steps);
    if faults.is_empty() {
        faults.extend(exchange(before, after).or_else(|| reattachment(before, after)));
    }
    faults
}

/// Facts that changed, went or came.
fn changes(before: &Side<'_>, after: &Side<'_>, has_same_steps: bool) -> Vec<Fault> {
    const MOST_REPORTED: usize = 50;
    let (mut lost, mut gained) = (before.surplus(after), after.surplus(before));
    excuse_merged_bans((before, &mut lost), (after, &mut gained));
    excuse_merged_bans((after, &mut gained), (before, &mut lost));
    // One name may take another ending; two that do so have most likely traded roles, as "from" and "to" can.
    let may_inflect = lost
        .iter()
        .filter(|&&at| before.terms[at].role == Role::Name && after.stems.contains(&before.terms[at].stem))
        .count()
        < 2;
    let mut faults = Vec::new();
    let mut unpaired: FxHashMap<Role, std::collections::VecDeque<usize>> = FxHashMap::default();
    gained.iter().for_each(|&at| unpaired.entry(after.terms[at].role).or_default().push_back(at));
    for at in lost {
        let term = before.terms[at];
        let twin = unpaired.get_mut(&term.role).and_then(|queue| queue.pop_front());
        let message = match twin {
            _ if faults.len() == MOST_REPORTED => return faults,
            Some(_) if term.role == Role::Step && !has_same_steps => continue,
            Some(twin)
                if (may_inflect && is_same_name(term, after.terms[twin]))
                    || (term.role == Role::Order && !is_reversal(term, after.terms[twin])) =>
            {
                continue;
            }
            Some(twin) if matches!(term.role, Role::Literal(_)) => {
                changed_text(&before.text[term.span()], &after.text[after.terms[twin].span()])
            }
            Some(twin) => format!("{} became {}", before.quote_fact(at), after.quote_fact(twin)),
            None if !is_hard(before, at, after) => continue,
            None => match bare_number(before, at, after) {
                Some(number) => format!("{} became {}", before.quote_fact(at), after.quote_fact(number)),
                None => format!("{} was lost", before.quote_fact(at)),
            },
        };
        let repair = matches!(term.role, Role::Literal(_))
            .then(|| restoration(term, twin.map(|twin| after.terms[twin]), before, after))
            .flatten();
        faults.extend(term.role.fact_kind().map(|kind| Fault { kind, message, repair }));
    }
    let mut added: Vec<usize> = unpaired.into_values().flatten().collect();
    added.sort_unstable();
    for at in added.into_iter().filter(|&at| is_hard(after, at, before)).take(MOST_REPORTED) {
        faults.extend(
            after.terms[at]
                .role
                .fact_kind()
                .map(|kind| Fault::new(kind, format!("{} was added", after.quote_fact(at)))),
        );
    }
    faults.dedup_by(|left, right| left.message == right.message);
    faults
}

/// A changed literal is put back by itself, and a lost one with its clause.
fn restoration(lost: &Term, twin: Option<&Term>, before: &Side<'_>, after: &Side<'_>) -> Option<Repair> {
    let end = after.text.trim_end().len();
    Some(match twin {
        Some(twin) => Repair::Restore { original: lost.span(), candidate: twin.span() },
        None => Repair::Restore { original: before.span.clone()?, candidate: after.span.clone().unwrap_or(end..end) },
    })
}

fn is_same_name(left: &Term, right: &Term) -> bool {
    left.role == Role::Name && left.stem == right.stem && left.span().len() != right.span().len()
}

fn is_reversal(left: &Term, right: &Term) -> bool {
    let pairs = [(Marker::Before, Marker::After), (Marker::First, Marker::Then)];
    pairs.into_iter().any(|(one, other)| (left.is(one) && right.is(other)) || (left.is(other) && right.is(one)))
}

/// "Don't push. Don't merge." and "Don't push or merge" differ by a negation and an "or".
fn excuse_merged_bans(
    (split, negations): (&Side<'_>, &mut Vec<usize>),
    (merged, choices): (&Side<'_>, &mut Vec<usize>),
) {
    if merged.find(|term| term.role == Role::Negation).is_none() {
        return;
    }
    let is_negation = |&at: &usize| split.terms[at].role == Role::Negation;
    let is_joint = |&at: &usize| merged.terms[at].is(Marker::Or);
    if negations.iter().any(is_negation) && choices.iter().any(is_joint) {
        negations.retain(|at| !is_negation(at) && !split.terms[*at].is(Marker::And));
        choices.retain(|at| !is_joint(at));
    }
}

/// Whether the fact's absence from the other side changes the request by itself.
fn is_hard(side: &Side<'_>, at: usize, other: &Side<'_>) -> bool {
    let term = side.terms[at];
    match term.role {
        // A plain command binds as "must" does, and "the logs" may well be all of them.
        Role::Modality => term.is(Marker::Optional),
        Role::Extent => {
            term.is(Marker::Sometimes)
                || side.terms.get(at.wrapping_sub(1)).is_some_and(|before| before.role == Role::Negation)
        }
        Role::Order => {
            (term.is(Marker::Before) || term.is(Marker::After)) && other.find(|term| term.role == Role::Order).is_none()
        }
        Role::Choice => {
            term.is(Marker::Or) && other.find(|term| term.is(Marker::Or) || &other.text[term.span()] == "/").is_none()
        }
        Role::Number => term.sense != Sense::NumberWord(1),
        Role::Name => !other.stems.contains(&term.stem),
        Role::Negation => term.sense != Sense::Idiom,
        Role::Step => false,
        _ => true,
    }
}

/// Where the number that a lost bound or unit belonged to stands on the other side.
fn bare_number(side: &Side<'_>, at: usize, other: &Side<'_>) -> Option<usize> {
    let near =
        [at + 1, at.wrapping_sub(1)].into_iter().filter(|_| matches!(side.terms[at].role, Role::Bound | Role::Unit));
    let number = near.filter_map(|near| side.terms.get(near)).find(|term| term.role == Role::Number)?;
    other.find(|term| term.id == number.id)
}

/// Two facts that traded places in otherwise equal wording. Neighbours in a list may do so.
fn exchange(before: &Side<'_>, after: &Side<'_>) -> Option<Fault> {
    let differs = |&at: &usize| before.terms[at].id != after.terms[at].id;
    let places: Vec<usize> =
        (0..before.terms.len()).filter(|_| before.terms.len() == after.terms.len()).filter(differs).collect();
    let (&first, &last) = (places.first()?, places.last()?);
    let are_facts = places
        .iter()
        .all(|&at| before.terms[at].role == after.terms[at].role && before.terms[at].role.fact_kind().is_some());
    let is_list = before.terms[first..=last]
        .iter()
        .all(|term| term.role == Role::Choice || term.role == before.terms[first].role);
    let is_exchange = first < last && after.terms[first..=last].iter().any(|term| term.id == before.terms[first].id);
    let message = || format!("{} and {} traded places", before.quote_fact(first), before.quote_fact(last));
    before.terms[first]
        .role
        .fact_kind()
        .filter(|_| are_facts && is_exchange && !is_list)
        .map(|kind| Fault::new(kind, message()))
}

/// A fact that now governs another of the clause's topics.
fn reattachment(before: &Side<'_>, after: &Side<'_>) -> Option<Fault> {
    let governs = |term: &Term| {
        matches!(term.role, Role::Negation | Role::Scope | Role::Number | Role::Bound | Role::Order)
            || term.is(Marker::Optional)
    };
    let mut governed_after: FxHashSet<(u64, u32)> = FxHashSet::default();
    let mut places: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    for at in (0..after.terms.len()).filter(|&at| governs(after.terms[at])) {
        governed_after.extend(after.governed(at).map(|stem| (identity(after.terms[at]), stem)));
        places.entry(identity(after.terms[at])).or_default().push(at);
    }
    let facts = || (0..before.terms.len()).filter(|&at| governs(before.terms[at]));
    let governed_before: FxHashSet<(u64, u32)> = facts()
        .flat_map(|at| before.governed(at).take(1).map(move |stem| (identity(before.terms[at]), stem)))
        .collect();
    facts().find_map(|at| {
        let id = identity(before.terms[at]);
        before
            .governed(at)
            .next()
            .filter(|stem| after.stems.contains(stem) && !governed_after.contains(&(id, *stem)))?;
        let took_another = |&&place: &&usize| {
            after
                .governed(place)
                .next()
                .is_some_and(|stem| before.stems.contains(&stem) && !governed_before.contains(&(id, stem)))
        };
        let &place = places.get(&id)?.iter().take(50).find(took_another)?;
        let with_object = |side: &Side<'_>, at: usize| side.quote(at, side.governed_places(at).next().unwrap_or(at));
        Some(Fault::new(
            before.terms[at].role.fact_kind()?,
            format!("{} became {}", with_object(before, at), with_object(after, place)),
        ))
    })
}
