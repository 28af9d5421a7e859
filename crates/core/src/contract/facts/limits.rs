//! What narrows an instruction: its scope, its conditions, its alternatives and its place in time.

use std::ops::Range;

use super::{has_moved, replacement};
use crate::contract::compare::Aim;
use crate::contract::cues::Cue;
use crate::contract::difference::Difference;
use crate::contract::pairing::View;
use crate::contract::pool::{Pool, Word};
use crate::contract::terms::{Role, Sense};
use crate::diff::DiffKind;
use crate::lang::Marker;

fn with_reach(pool: &Pool<'_>, at: usize) -> Range<usize> {
    let reach = pool.reach(at);
    at.min(reach.start)..reach.end.max(at + 1)
}

pub(super) fn scope(view: View<'_, '_>, at: usize) -> Option<Difference> {
    let word = view.word(at);
    if !word.has(Cue::SURPLUS) {
        return moved_scope(view, at);
    }
    let may_narrow = |other: &Word<'_>| {
        other.is_negative()
            || other.has(Cue::SINGLES | Cue::LIMITS)
            || other.role == Role::Scope
            || other.is(Marker::Unless)
            || (view.aim == Aim::Improve && (other.is(Marker::All) || other.is(Marker::Required)))
    };
    let twin = replacement(view, at);
    let counts_one = view.own.words.get(at + 1).is_some_and(|next| next.sense == Sense::NumberWord(1));
    let is_shown = match view.sole_edit(at..at + 1) {
        Some(stand_ins) => twin.is_some() || !stand_ins.iter().any(may_narrow),
        None if word.has(Cue::LOOSE) || counts_one || has_moved(view, at) => false,
        // A rewrite that may add has many a new ban, so there it must be about the same thing.
        None => !view.others(|other| other.has(Cue::SURPLUS) && may_narrow(other)).any(|other| {
            view.aim != Aim::Improve
                || view.other.words[other].role == Role::Scope
                || view.overlap(view.own.clause_around(at), view.other.clause_around(other)) > 0
        }),
    };
    let effect = if word.is(Marker::Except) { DiffKind::Strengthened } else { DiffKind::Weakened };
    let effect = if twin.is_some() { DiffKind::Changed } else { effect };
    is_shown.then(|| view.fault("scope", effect, at..at + 1, twin.map(|twin| twin..twin + 1)))
}

/// "Only admins can delete" and "admins can only delete" have the same words.
fn moved_scope(view: View<'_, '_>, at: usize) -> Option<Difference> {
    let word = view.word(at);
    let has_same_words = !view.other_gains(|_| true) && !view.mirrored().other_gains(|_| true);
    let mut twins = view.others(|other| other.id == word.id);
    let twin = twins.next().filter(|_| has_same_words && twins.next().is_none())?;
    let nearest = |pool: &Pool<'_>, at: usize| {
        let mut topics = pool.topics(pool.reach(at));
        if pool.words[at].has(Cue::LOOKS_BACK) { topics.last() } else { topics.next() }
    };
    let (own, other) = (nearest(view.own, at)?, nearest(view.other, twin)?);
    // "Only use tabs" is "use only tabs".
    let is_beside_verb = |pool: &Pool<'_>, topic: usize, twin: &Word<'_>| {
        pool.words[topic].has(Cue::VERB)
            && !twin.has(Cue::OPENS)
            && pool.reach(topic).any(|it| pool.words[it].id == twin.id)
    };
    let (own_word, other_word) = (view.word(own), &view.other.words[other]);
    let is_same = own_word.id == other_word.id
        || is_beside_verb(view.own, own, other_word)
        || is_beside_verb(view.other, other, own_word);
    let places = |at: usize, topic: usize| at.min(topic)..at.max(topic) + 1;
    (!is_same).then(|| view.fault("scope", DiffKind::Changed, places(at, own), Some(places(twin, other))))
}

/// A condition is lost if what it names is. "Flag upset customers" keeps "if a customer is upset".
pub(super) fn condition(view: View<'_, '_>, at: usize) -> Option<Difference> {
    let word = view.word(at);
    let twin = replacement(view, at);
    if let Some(twin) = twin {
        let is_negated = |pool: &Pool<'_>, at: usize| pool.reach(at).any(|place| pool.words[place].is_negative());
        let is_turned = word.is(Marker::If)
            && view.other.words[twin].is(Marker::Unless)
            && is_negated(view.own, at) == is_negated(view.other, twin)
            && view.own.words[view.own.clause_around(at)].iter().any(|it| it.has(Cue::BANS))
                == view.other.words[view.other.clause_around(twin)].iter().any(|it| it.has(Cue::BANS))
            && !view.mirrored().other_gains(|own| own.is(Marker::Only));
        let is_shown = is_turned || view.sole_edit(at..at + 1).is_some_and(|stand_ins| stand_ins.len() == 1);
        return is_shown.then(|| view.fault("condition", DiffKind::Changed, at..at + 1, Some(twin..twin + 1)));
    }
    let reach = view.own.reach(at);
    let clause = view.own.clause_around(at);
    let is_repeated = |&topic: &usize| {
        clause.clone().any(|place| !reach.contains(&place) && view.word(place).stem == view.word(topic).stem)
    };
    let topics: Vec<usize> = view.own.topics(reach.clone()).filter(|topic| !is_repeated(topic)).collect();
    // A word that has its own twin in another clause does not keep this condition.
    let is_kept =
        |twin: usize| view.other.words[twin].has(Cue::SURPLUS) || view.there.places.binary_search(&twin).is_ok();
    let is_gone =
        |topic: &Word<'_>| topic.has(Cue::GONE) || !(topic.has(Cue::ABSENT) || view.other.twins(topic).any(is_kept));
    let gone = topics.iter().filter(|&&topic| is_gone(view.word(topic))).count();
    let has_fact = reach.clone().any(|place| matches!(view.word(place).role, Role::Number | Role::Negation));
    let is_sole = view.sole_edit(at..at + 1).is_some_and(<[_]>::is_empty) || view.loses_only_ending(at);
    let is_shown = (is_sole && !word.has(Cue::LOOSE))
        || ((!word.has(Cue::LOOSE) || has_fact)
            && 3 * gone >= 2 * topics.len()
            && 3 * view.stand_ins(reach) < gone
            && !view.other_gains(|other| other.is(Marker::Optional) || other.is(Marker::After)));
    is_shown.then(|| view.fault("condition", DiffKind::Strengthened, with_reach(view.own, at), None))
}

pub(super) fn choice(view: View<'_, '_>, at: usize) -> Option<Difference> {
    let word = Some(view.word(at)).filter(|word| word.is(Marker::Or) && !word.has(Cue::NEGATED))?;
    // "Choose between tea and coffee" offers tea or coffee.
    if view.other_has(|other| other.has(Cue::PERMITS)) {
        return None;
    }
    let joins_the_same = |&twin: &usize| {
        let other = &view.other.words[twin];
        let is_shared = |place: usize| view.own.words.get(place).is_some_and(|it| it.informs() && !it.has(Cue::ABSENT));
        other.anchors == word.anchors && is_shared(at.wrapping_sub(1)) && is_shared(at + 1) && !other.has(Cue::NEGATED)
    };
    let twin = view.others(|other| other.is(Marker::And) && other.has(Cue::SURPLUS)).find(joins_the_same)?;
    Some(view.fault("alternative", DiffKind::Changed, at..at + 1, Some(twin..twin + 1)))
}

/// The words that a marker puts earlier, and those that it puts later.
fn precedence(pool: &Pool<'_>, at: usize) -> Option<[Range<usize>; 2]> {
    let (word, reach) = (&pool.words[at], pool.reach(at));
    let whole =
        Some(word).filter(|word| word.is(Marker::Before) || word.is(Marker::After)).map(|_| pool.clause_around(at))?;
    let is_first = pool.topics(whole.start..reach.start.min(at)).next().is_none();
    let rest = if is_first { reach.end.max(at + 1)..whole.end } else { whole.start..reach.start.min(at) };
    // "Not before" and "before and after" set no such order.
    let is_plain = !pool.words[whole].iter().any(|other| {
        other.has(Cue::BANS) || (other.role == Role::Order && other.id != word.id && !other.follows_in_order())
    });
    match word.sense {
        Sense::Marker(Marker::Before) if is_plain => Some([rest, reach]),
        Sense::Marker(Marker::After) if is_plain => Some([reach, rest]),
        _ => None,
    }
}

pub(super) fn order(view: View<'_, '_>, at: usize) -> Option<Difference> {
    let word = view.word(at);
    let is_relation = |word: &Word<'_>| word.is(Marker::Before) || word.is(Marker::After);
    if is_relation(word) && view.sole_edit(at..at + 1).is_some() {
        let twin = view.others(|other| other.has(Cue::SURPLUS) && is_relation(other)).next()?;
        return Some(view.fault("order", DiffKind::Reversed, at..at + 1, Some(twin..twin + 1)));
    }
    let [earlier, later] = precedence(view.own, at)?;
    let is_reversed = |&twin: &usize| {
        precedence(view.other, twin).is_some_and(|[first, second]| {
            let against = [view.overlap(earlier.clone(), second.clone()), view.overlap(later.clone(), first.clone())];
            let agreeing = view.overlap(earlier.clone(), first) + view.overlap(later.clone(), second);
            !against.contains(&0) && against[0] + against[1] > 2 * agreeing
        })
    };
    let twin = view.others(is_relation).find(is_reversed)?;
    Some(view.fault("order", DiffKind::Reversed, with_reach(view.own, at), Some(with_reach(view.other, twin))))
}
