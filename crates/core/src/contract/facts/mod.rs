//! The hard facts of paired clauses. A fact that one half lacks is a violation only where that can be shown: another
//! stands in its place, or nothing does. Where other words might say the same, it is left to the rewordings.

mod bans;
mod limits;
mod names;
mod quantities;
mod strength;

use super::compare::Aim;
use super::cues::Cue;
use super::difference::Difference;
use super::pairing::View;
use super::terms::Role;
use crate::text::Span;

const MOST_REPORTED: usize = 50;
/// Each costs a search, so a group that spans a whole book has only this many of its facts examined.
const MOST_EXAMINED: usize = 200;

/// The facts that went, came or changed, apart from those inside a difference that is `known` already.
pub(super) fn faults(view: View<'_, '_>, known: &mut Vec<Difference>) {
    for (side, view) in [view, view.mirrored()].into_iter().enumerate() {
        let is_fact = |&at: &usize| view.word(at).role.fact_kind().is_some() || view.word(at).has(Cue::BANS);
        let facts = view.here.places.iter().copied().filter(is_fact);
        let (changed, others): (Vec<usize>, Vec<usize>) = facts.partition(|&at| view.word(at).has(Cue::SURPLUS));
        let mut examined: Vec<usize> = changed.into_iter().chain(others).take(MOST_EXAMINED).collect();
        examined.sort_unstable();
        for at in examined {
            let span = view.word(at).span();
            let covers = |mark: &Span| mark.start <= span.start && span.end <= mark.end;
            if known.len() < MOST_REPORTED
                && let Some(fault) = fault(view, at)
                && !known.iter().any(|other| other.marks[side].iter().any(covers))
            {
                known.push(fault);
            }
        }
    }
}

fn fault(view: View<'_, '_>, at: usize) -> Option<Difference> {
    let word = view.word(at);
    if word.has(Cue::FRAMES) {
        return None;
    }
    if word.has(Cue::BANS) {
        return bans::fault(view, at);
    }
    if word.role == Role::Order {
        return limits::order(view, at);
    }
    // What a rewrite may add, it may add with its own facts. Those that alter the draft's are seen from there.
    if view.is_mirrored && view.aim == Aim::Improve {
        return (word.role == Role::Bound && word.has(Cue::SURPLUS)).then(|| quantities::bound(view, at))?;
    }
    match word.role {
        Role::Scope => limits::scope(view, at),
        Role::Number => quantities::number(view, at),
        _ if !word.has(Cue::SURPLUS) => None,
        Role::Name => names::name(view, at),
        Role::Literal(protection) => names::literal(view, at, protection),
        Role::Unit => quantities::unit(view, at),
        Role::Bound => quantities::bound(view, at),
        Role::Modality => strength::modality(view, at),
        Role::Extent => strength::extent(view, at),
        Role::Condition => limits::condition(view, at),
        Role::Choice => limits::choice(view, at),
        _ => None,
    }
}

/// The other half's new fact of the same role. The first lost one pairs with the first new one, and so on.
fn replacement(view: View<'_, '_>, at: usize) -> Option<usize> {
    let role = view.word(at).role;
    let unmatched = |view: View<'_, '_>| {
        let own = view.mirrored().others(|word| word.role == role && word.has(Cue::SURPLUS));
        own.filter(|&place| !has_moved(view, place)).collect::<Vec<_>>()
    };
    let rank = unmatched(view).into_iter().position(|place| place == at)?;
    unmatched(view.mirrored()).get(rank).copied()
}

/// Whether the fact is still there, beside what it belonged to, though perhaps in a clause that was paired otherwise.
fn has_moved(view: View<'_, '_>, at: usize) -> bool {
    let (word, clause) = (view.word(at), view.own.clause_around(at));
    let is_named = matches!(word.role, Role::Name | Role::Literal(_));
    view.other.twins(word).filter(|&twin| view.other.words[twin].id == word.id).any(|twin| {
        let is_paired = view.there.places.binary_search(&twin).is_ok();
        // A topic overlaps with itself.
        let least = 1 + usize::from(word.informs());
        (is_named && is_paired)
            || (view.other.words[twin].has(Cue::SURPLUS)
                && match word.role {
                    Role::Number => view.overlap(at..clause.end.min(at + 3), twin..twin + 3) >= least,
                    _ => view.overlap(clause.clone(), view.other.clause_around(twin)) >= least,
                })
    })
}
