//! Instructions, items of a list and phrases that went or came with no other words in their place.

use std::ops::Range;

use super::compare::Aim;
use super::cues::Cue;
use super::difference::{Difference, Repair};
use super::pairing::View;
use super::terms::{Role, Sense};
use crate::diff::DiffKind;
use crate::message::say;
use crate::text::Protection;

/// "Restart" may say what "bring back into a working state" does.
const MOST_IN_ONE_VERB: usize = 5;
const LEAST_REPLACED_TOPICS: usize = 4;

pub(super) fn faults(view: View<'_, '_>) -> Vec<Difference> {
    if view.aim == Aim::Improve {
        return Vec::new();
    }
    let is_same_clause = |left: &usize, right: &usize| left + 1 == *right && !view.word(*right).has(Cue::OPENS);
    let clauses = view.here.places.chunk_by(is_same_clause).map(|run| run[0]..run[run.len() - 1] + 1);
    let mut omitted: Vec<Range<usize>> = Vec::new();
    for clause in clauses.filter(|clause| is_omitted(view, clause.clone())) {
        match omitted.last_mut() {
            Some(last) if last.end == clause.start && view.there.places.is_empty() => last.end = clause.end,
            _ => omitted.push(clause),
        }
    }
    // Words that share nothing with those in their place, not even a synonym, are no paraphrase.
    let topics = || view.here.places.iter().copied().filter(|&at| view.word(at).informs());
    if omitted.is_empty()
        && !view.is_mirrored
        && topics().count() >= LEAST_REPLACED_TOPICS
        && topics().all(|at| view.word(at).has(Cue::GONE) && view.word(at).role == Role::Content)
    {
        omitted.extend(view.here.places.first().zip(view.here.places.last()).map(|(&first, &last)| first..last + 1));
    }
    if omitted.is_empty() {
        omitted.extend(omitted_part(view));
    }
    omitted.into_iter().map(|places| fault(view, places)).collect()
}

fn fault(view: View<'_, '_>, places: Range<usize>) -> Difference {
    let words = &view.own.words[places.clone()];
    let is_tag = words.iter().all(|word| word.role == Role::Literal(Protection::Tag));
    let holds_literal = !view.is_mirrored && words.iter().any(|word| matches!(word.role, Role::Literal(_)));
    let end = view.other.reading.0.text.trim_end().len();
    let repair = view
        .here
        .span
        .clone()
        .filter(|_| holds_literal)
        .map(|original| Repair::Restore { original, candidate: view.there.span.clone().unwrap_or(end..end) });
    let shown = view.own.excerpt(places.clone());
    let (kind, message) =
        if view.is_mirrored { ("addition", say::added(shown)) } else { ("omission", say::dropped(shown)) };
    let effect = (!is_tag).then_some(DiffKind::Removed);
    view.report(Difference { effect, repair, ..Difference::violation(kind, message, None, None) }, [Some(places), None])
}

fn is_omitted(view: View<'_, '_>, clause: Range<usize>) -> bool {
    let first = view.word(clause.start);
    let topics = view.own.topics(clause.clone());
    // A changed literal is told as such.
    let is_replaced = |&at: &usize| {
        let role = view.word(at).role;
        matches!(role, Role::Literal(_)) && view.other_gains(|other| other.role == role)
    };
    let is_gone = |at: &usize| view.word(*at).has(Cue::GONE) && !is_replaced(at);
    let (count, gone) = (topics.clone().count(), topics.filter(is_gone).count());
    let is_alone = view.there.places.is_empty();
    let instructs = first.has(Cue::INSTRUCTS) || first.is_negative();
    if first.has(Cue::TITLES) && !instructs {
        return false;
    }
    // Nothing else changed nearby, so nothing else can say it.
    if is_alone && count > 0 && view.own.is_lone_edit(clause.start, view.other) && 2 * gone >= count {
        return true;
    }
    let is_mostly_gone = match (instructs, is_alone) {
        (true, true) => 3 * gone >= 2 * count,
        (true, false) => gone > 1 && 3 * gone >= 2 * count,
        // A statement may only lead up to a request.
        (false, _) => is_alone && gone > 1 && 4 * gone >= 3 * count,
    };
    let is_kept = |at: usize| {
        let word = view.word(at);
        let is_paired = || view.other.twins(word).any(|twin| view.there.places.binary_search(&twin).is_ok());
        word.informs()
            && if word.has(Cue::VERB) { is_paired() } else { word.role != Role::Content && !word.has(Cue::ABSENT) }
    };
    let has_new_verb = gone <= MOST_IN_ONE_VERB
        && view.other_has(|other| {
            other.has(Cue::VERB)
                && other.informs()
                && other.has(Cue::GONE)
                && other.anchors.iter().any(|anchor| first.anchors.contains(anchor))
        });
    is_mostly_gone && !clause.clone().any(is_kept) && !has_new_verb && 2 * view.stand_ins(clause) < gone
}

/// An item of a list, or a phrase such as "for beginners". A rewrite that merges and trims drops many of them that say
/// nothing new, so one counts only where it is all that changed, or where it was forbidden.
fn omitted_part(view: View<'_, '_>) -> Option<Range<usize>> {
    let is_gone = |&at: &usize| view.word(at).informs() && view.word(at).has(Cue::GONE);
    let gone: Vec<usize> = view.here.places.iter().copied().filter(is_gone).take(200).collect();
    gone.chunk_by(|left, right| left + 1 == *right).map(|run| run[0]..run[run.len() - 1] + 1).find(|run| {
        let words = &view.own.words[run.clone()];
        let (before, after) = (run.start.checked_sub(1).map(|at| view.word(at)), view.own.words.get(run.end));
        let after = after.filter(|next| !next.has(Cue::OPENS));
        let is_joint = |word: Option<&super::pool::Word<'_>>| word.is_some_and(|word| word.role == Role::Choice);
        let opens_item = words[0].follows_comma() || is_joint(before);
        let is_item = is_joint(before)
            || is_joint(after)
            || after.is_some_and(|next| next.follows_comma() && is_in_list(view, run.end));
        let is_phrase = before
            .filter(|it| !it.governs_previous())
            .or(after.filter(|it| it.governs_previous()))
            .is_some_and(|it| it.sense == Sense::Preposition && it.has(Cue::SURPLUS));
        let is_forbidden = words[0].has(Cue::NEGATED) && opens_item && is_item && view.stand_ins(run.clone()) == 0;
        let is_sole = view.sole_edit(run.clone()).is_some_and(|others| others.iter().all(|it| !it.role.is_topic()));
        let is_plain = words.iter().all(|word| word.role == Role::Content && !view.other.stems.contains(&word.stem));
        is_plain && (is_forbidden || (is_sole && (is_item || is_phrase)))
    })
}

fn is_in_list(view: View<'_, '_>, at: usize) -> bool {
    (at..view.own.clause_around(at).end).any(|place| view.word(place).role == Role::Choice)
}
