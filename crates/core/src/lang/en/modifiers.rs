//! Words that describe an English noun stand between it and its article.

use crate::lang::{Class, Modifier, PartOfSpeech, Product, Slot, Unit, Words};

/// The most words between an article and its noun.
const REACH: usize = 6;

pub(super) fn slot(words: Words<'_>, noun: usize, modifier: Modifier) -> Option<Slot> {
    let article = (noun.saturating_sub(REACH + 1)..noun).rfind(|&at| words.is(at, Class::FUNCTION))?;
    let reach = article + 1..noun;
    // "A Rust parser" may parse Rust, and "a Rust function" is written in it.
    let is_clear = modifier != Modifier::Means || words.plays(noun, Product::Code);
    let is_one_phrase = reach.clone().all(|at| words.key(at) != ",");
    let is_adjective = |at: &usize| words.part_of_speech(*at) == Some(PartOfSpeech::Adjective);
    let is_part_of_name = |at: &usize| words.entry(*at).usual_part.is_some() && !is_adjective(at);
    let at = match modifier {
        Modifier::Duration => reach.start,
        // "A sort function" is one thing.
        Modifier::Means => noun - reach.clone().rev().take_while(is_part_of_name).count(),
        Modifier::Quality => {
            reach.start + reach.clone().take_while(|at| is_adjective(at) || is_measure(words, *at)).count()
        }
    };
    (matches!(words.key(article), "a" | "an") && is_clear && is_one_phrase).then_some(Slot { at, reach })
}

/// A part of "15-second" or "200 word".
fn is_measure(words: Words<'_>, at: usize) -> bool {
    let follows_number = |back: usize| words.is_number(at.wrapping_sub(back));
    words.is_number(at)
        || words.key(at) == "-"
        || ((follows_number(1) || follows_number(2)) && words.noun_role::<Unit>(at).is_some())
}

pub(super) fn worded(value: &str, modifier: Modifier) -> Option<String> {
    match (modifier, value.split_once(' ')) {
        (Modifier::Duration, Some((number, unit))) => Some(format!("{number}-{}", unit.trim_end_matches('s'))),
        (Modifier::Quality | Modifier::Means, None) => Some(value.to_owned()),
        _ => None,
    }
}
