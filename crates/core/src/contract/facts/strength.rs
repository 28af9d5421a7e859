//! How firmly a thing is asked for, and how often.

use super::{has_moved, replacement};
use crate::contract::compare::Aim;
use crate::contract::cues::Cue;
use crate::contract::difference::Difference;
use crate::contract::pairing::View;
use crate::contract::pool::{Pool, Word};
use crate::contract::terms::Role;
use crate::diff::DiffKind;
use crate::lang::Marker;

/// A plain command binds as "must" does, so only a choice can be lost.
pub(super) fn modality(view: View<'_, '_>, at: usize) -> Option<Difference> {
    let (word, sole_edit) = (view.word(at), view.sole_edit(at..at + 1));
    let binds = |other: &Word<'_>| other.is(Marker::Required) || other.is(Marker::Always);
    let firmer = view.others(|other| other.has(Cue::SURPLUS) && !other.has(Cue::FRAMES) && binds(other)).next();
    let twin = firmer.or_else(|| replacement(view, at));
    let is_shown = if word.is(Marker::Advised) {
        sole_edit.is_some() && firmer.is_some_and(|twin| view.other.words[twin].is(Marker::Required))
    } else if !word.is(Marker::Optional) || is_ban(view.own, at) || has_moved(view, at) {
        false
    } else if let Some(stand_ins) = sole_edit {
        firmer.is_some() || !stand_ins.iter().any(|other| other.has(Cue::PERMITS | Cue::BANS))
    } else {
        let leaves_choice = |other: &Word<'_>| other.is(Marker::Optional) || other.has(Cue::PERMITS);
        let is_in_place = firmer.is_some_and(|twin| {
            view.other.words[twin].anchors[0] == word.anchors[0] && view.other.words[twin].is(Marker::Required)
        });
        let has_more_choice = view.mirrored().others(|own| own.is(Marker::Optional)).count() > 1 && is_in_place;
        let is_put_otherwise = (view.other_has(leaves_choice) && !has_more_choice)
            || (firmer.is_none() && view.stand_ins(at..at + 1) > 1)
            || view.other_gains(|other| other.role == Role::Condition || other.is_negative());
        // "You can name the artist" may be an order, but not one to do it always.
        let is_sure = match view.aim {
            Aim::Verify => !word.has(Cue::LOOSE) || (firmer.is_some() && !view.is_mirrored),
            Aim::Improve => !word.has(Cue::LOOSE) && firmer.is_some(),
        };
        is_sure && !is_put_otherwise && !view.there.places.is_empty()
    };
    is_shown.then(|| view.fault("modality", DiffKind::Strengthened, at..at + 1, twin.map(|twin| twin..twin + 1)))
}

/// "You may not" and "no reply may" leave no choice.
fn is_ban(pool: &Pool<'_>, at: usize) -> bool {
    pool.words[at].has(Cue::NEGATED) || pool.words.get(at + 1).is_some_and(|next| next.role == Role::Negation)
}

/// "The logs" may well be all of them, but "some logs" and "not always" say less.
pub(super) fn extent(view: View<'_, '_>, at: usize) -> Option<Difference> {
    let is_part = |word: &Word<'_>| word.is(Marker::Some) || word.is(Marker::Sometimes);
    let follows_negation = at > 0 && view.word(at - 1).role == Role::Negation;
    let twin = view.sole_edit(at..at + 1).map(|_| replacement(view, at))?;
    let is_shown = match twin {
        Some(twin) => is_part(view.word(at)) && !is_part(&view.other.words[twin]),
        None => view.word(at).is(Marker::Sometimes) || follows_negation,
    };
    is_shown.then(|| view.fault("scope", DiffKind::Strengthened, at..at + 1, twin.map(|twin| twin..twin + 1)))
}
