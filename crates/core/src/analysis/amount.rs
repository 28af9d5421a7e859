//! Numbers and their bounds: "at most 100", "300+", "100 kelimeyi geçmesin".

use super::Sentence;
use crate::lang::{Marker, Sign, numbers};
use crate::text::TokenKind;

/// A bound before a number, and its end.
pub(crate) fn leading_bound(sentence: Sentence<'_>, at: usize) -> Option<(Marker, usize)> {
    let others =
        [(Sign::Within, Marker::AtMost), (Sign::Exceeding, Marker::MoreThan), (Sign::Between, Marker::Exactly)];
    let other = || others.into_iter().find_map(|(sign, bound)| Some((bound, sentence.sign_end(at, sign)?)));
    sentence.bound(at).map(|bound| (bound.value, bound.end)).or_else(other)
}

/// A bound after a number or its unit. Moves `at` past it.
pub(crate) fn trailing_bound(sentence: Sentence<'_>, at: &mut usize) -> Option<Marker> {
    let start = *at + usize::from(sentence.key(*at).starts_with('\''));
    let (value, end) = match sentence.bound(start).filter(|bound| !sentence.is_number(bound.end)) {
        Some(found) => (found.value, found.end),
        None if sentence.key(start) == "+" => (Marker::AtLeast, start + 1),
        None => (Marker::AtMost, sentence.sign_end(start, Sign::AtMost)?),
    };
    *at = end;
    Some(value)
}

/// One number, or the two of "100-200", "100 to 200" and "between 100 and 200", in thousandths, and their end.
pub(crate) fn range(sentence: Sentence<'_>, at: usize) -> Option<(u64, u64, usize)> {
    let value = |spelling: &str| {
        spelling.parse::<f64>().ok().filter(|value| *value >= 0.0).map(|value| (value * 1000.0).round() as u64)
    };
    let first = sentence.is_number(at).then(|| numbers::at(*sentence, at))??;
    if let Some((least, most)) = first.spelling.split_once('-').filter(|_| sentence.kind(at) == Some(TokenKind::Number))
    {
        return Some((value(least)?, value(most)?, first.end));
    }
    let is_joined = sentence.signals(first.end, Sign::Range)
        || (sentence.is_marker(first.end, Marker::And) && sentence.signals(at.wrapping_sub(1), Sign::Between));
    let last = numbers::at(*sentence, first.end + 1).filter(|_| is_joined);
    let last = last.as_ref().unwrap_or(&first);
    Some((value(&first.spelling)?, value(&last.spelling)?, last.end))
}
