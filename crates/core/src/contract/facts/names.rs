//! Names and protected text.

use super::{has_moved, replacement};
use crate::contract::compare::Aim;
use crate::contract::cues::Cue;
use crate::contract::difference::{Difference, Repair, changed_text};
use crate::contract::pairing::{MOST_SEARCHED, View};
use crate::contract::terms::Role;
use crate::diff::DiffKind;
use crate::lang::{Language, Table};
use crate::text::{Protection, bare_literal, holds_whole, is_shouted, key_of};

pub(super) fn name(view: View<'_, '_>, at: usize) -> Option<Difference> {
    let word = view.word(at);
    let fault = |twin: Option<usize>| view.fault("name", DiffKind::Changed, at..at + 1, twin.map(|it| it..it + 1));
    // "MySQL" says "SQL" too.
    let ending = view.own.text(at).to_lowercase();
    let is_narrowed = || {
        view.others(|other| other.role == Role::Name).any(|it| view.other.text(it).to_lowercase().ends_with(&ending))
    };
    if has_moved(view, at) || is_spelled_out(view, at) || (view.aim == Aim::Improve && is_narrowed()) {
        return None;
    }
    let is_unknown = !view.other.stems.contains(&word.stem) && word.has(Cue::ABSENT);
    let Some(twin) = replacement(view, at) else {
        return (is_unknown && !is_in_other(view, view.own.text(at))).then(|| fault(None));
    };
    let other = &view.other.words[twin];
    if other.stem != word.stem {
        let is_replaced = is_unknown || view.aim != Aim::Improve;
        return (is_replaced && !is_spelled_out(view.mirrored(), twin)).then(|| fault(Some(twin)));
    }
    // One name may take another ending; two that do so have most likely traded roles, as "from" and "to" can.
    let inflected = view.others(|word| word.role == Role::Name && word.has(Cue::SURPLUS) && !word.has(Cue::ABSENT));
    let is_traded = inflected.count() > 1 && !view.other_gains(|word| word.role == Role::Content);
    let (text, other_text) = (view.own.text(at), view.other.text(twin));
    let is_another = text.len() == other_text.len() && !text.contains(['\'', '’']);
    (is_traded || is_another).then(|| fault(Some(twin)))
}

/// "UI" beside "user interface", or "ID" where "identity" was.
fn is_spelled_out(view: View<'_, '_>, at: usize) -> bool {
    let initial = |text: &str| text.chars().next().map(|first| first.to_ascii_lowercase());
    let has_long_form = |view: View<'_, '_>, short: &str, long: usize| {
        let short = short.trim_end_matches('s');
        let initials = (long..view.other.words.len()).map(|place| initial(view.other.text(place)));
        let is_clipped = view.other.text(long).to_lowercase().starts_with(&short.to_lowercase());
        short.len() > 1
            && (is_shouted(short)
                || (is_clipped
                    && Language::entries(&key_of(view.other.text(long)))
                        .any(|entry| entry.value(Table::Months).is_some())))
            && !is_shouted(view.other.text(long))
            && (is_clipped
                || short.chars().map(|letter| Some(letter.to_ascii_lowercase())).eq(initials.take(short.len())))
    };
    let (text, mirror) = (view.own.text(at), view.mirrored());
    // A fuller rewrite may put the long form anywhere.
    let anywhere = (0..view.other.words.len()).take(if view.aim == Aim::Improve { MOST_SEARCHED } else { 0 });
    view.others(|word| word.has(Cue::SURPLUS)).chain(anywhere).any(|other| {
        has_long_form(view, text, other)
            || (at.saturating_sub(3)..=at).any(|long| has_long_form(mirror, view.other.text(other), long))
    })
}

/// Whether the other half has the very text, with or without marks around it.
fn is_in_other(view: View<'_, '_>, text: &str) -> bool {
    const LONGEST_SEARCH: usize = 1 << 14;
    let whole = &*view.other.reading.0.text;
    let searched = if whole.len() <= LONGEST_SEARCH { Some(0..whole.len()) } else { view.there.span.clone() };
    searched.is_some_and(|span| span.len() <= LONGEST_SEARCH && holds_whole(&whole[span], bare_literal(text)))
}

pub(super) fn literal(view: View<'_, '_>, at: usize, protection: Protection) -> Option<Difference> {
    let (text, span) = (view.own.text(at), view.word(at).span());
    let is_welcome = view.aim == Aim::Improve;
    if has_moved(view, at) || (is_welcome && (protection == Protection::Tag || is_in_other(view, text))) {
        return None;
    }
    let twin = replacement(view, at);
    let is_kept = match twin {
        Some(twin) => bare_literal(text) == bare_literal(view.other.text(twin)),
        None => is_in_other(view, text) && !view.there.places.is_empty(),
    };
    if is_kept {
        return None;
    }
    let mut fault = view.fault("literal", DiffKind::Changed, at..at + 1, twin.map(|twin| twin..twin + 1));
    if !view.is_mirrored {
        let end = view.other.reading.0.text.trim_end().len();
        fault.message = twin.map_or(fault.message, |twin| changed_text(text, view.other.text(twin)));
        // A changed literal is put back by itself, and a lost one with its clause.
        fault.repair = Some(match twin {
            Some(twin) => Repair::Restore { original: span, candidate: view.other.words[twin].span() },
            None => Repair::Restore {
                original: view.here.span.clone()?,
                candidate: view.there.span.clone().unwrap_or(end..end),
            },
        });
    }
    Some(fault)
}
