//! Reads "at most 100 words", "300+ words" or "100 kelimeyi geçmesin" as the numbers that it allows.

use super::instruction::form;
use crate::lang::{Class, Sentence, numbers};
use crate::text::TokenKind;

/// Both ends count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Limit {
    /// In thousandths, so that "under 3" can end just before "at least 3" starts.
    least: u64,
    most: u64,
    /// It is a plain number, with no word such as "at most" or "exactly".
    pub(super) is_bare: bool,
}

impl Limit {
    fn of(bound: &str, least: u64, most: u64) -> Option<Self> {
        let (least, most) = match bound {
            "at least" => (least, u64::MAX),
            "more than" => (least.saturating_add(1), u64::MAX),
            "at most" => (0, most),
            "less than" => (0, most.saturating_sub(1)),
            "exactly" | "" => (least, most),
            _ => return None,
        };
        (least <= most).then_some(Self { least, most, is_bare: bound.is_empty() })
    }

    pub(super) fn excludes(self, other: Self) -> bool {
        self.least > other.most || other.least > self.most
    }

    pub(super) fn lower_end(self) -> Option<Self> {
        Self::of("at least", self.least, self.least).filter(|_| self.least > 0)
    }

    /// What is left when this is forbidden, if that is one range.
    pub(super) fn opposite(self) -> Option<Self> {
        match (self.least, self.most) {
            (0, most) => Self::of("more than", most, most),
            (least, u64::MAX) => Self::of("less than", least, least),
            _ => None,
        }
    }
}

/// The limit that starts at a position, its unit, and the position after it.
pub(super) fn at(sentence: Sentence<'_>, at: usize) -> Option<(Limit, String, usize)> {
    let before = bound(sentence, at).or_else(|| match sentence.key(at) {
        "within" => Some(("at most", at + 1)),
        "exceed" => Some(("more than", at + 1)),
        "between" => Some(("exactly", at + 1)),
        _ => None,
    });
    let (least, most, mut next) = range(sentence, before.map_or(at, |(_, end)| end))?;
    let mut after = trailing_bound(sentence, &mut next);
    let (unit, mut end) = match sentence.unit(next) {
        Some((unit, _)) => (unit.value.to_owned(), unit.end),
        None if sentence.is_word(next) && !sentence.is(next, Class::FUNCTION) => (form(sentence, next), next + 1),
        None => return None,
    };
    after = after.or_else(|| trailing_bound(sentence, &mut end));
    // "Bir" and "one" are more often an article than a count.
    let bound = before.map(|(bound, _)| bound).or(after).or((sentence.key(at) != "bir").then_some(""))?;
    Some((Limit::of(bound, least, most)?, unit, end))
}

fn bound(sentence: Sentence<'_>, at: usize) -> Option<(&'static str, usize)> {
    let marker = sentence.marker(at).filter(|marker| sentence.bounds_number(at, marker.end))?;
    Some((marker.value.strip_prefix("bound:")?, marker.end))
}

/// A bound after a number or its unit. Moves `at` past it.
fn trailing_bound(sentence: Sentence<'_>, at: &mut usize) -> Option<&'static str> {
    let start = *at + usize::from(sentence.key(*at).starts_with('\''));
    let is_sign = sentence.key(start) == "+";
    let (value, end) = match bound(sentence, start).filter(|&(_, end)| !sentence.is_number(end)) {
        Some(found) => found,
        None if is_sign => ("at least", start + 1),
        None if sentence.signals(start, "at-most") => ("at most", start + 1),
        None => return None,
    };
    *at = end;
    Some(value)
}

/// One number, or the two of "100-200", "100 to 200" and "between 100 and 200".
fn range(sentence: Sentence<'_>, at: usize) -> Option<(u64, u64, usize)> {
    let value = |spelling: &str| {
        spelling.parse::<f64>().ok().filter(|value| *value >= 0.0).map(|value| (value * 1000.0).round() as u64)
    };
    let first = sentence.is_number(at).then(|| numbers::at(sentence, at))??;
    if let Some((least, most)) = first.spelling.split_once('-').filter(|_| sentence.kind(at) == Some(TokenKind::Number))
    {
        return Some((value(least)?, value(most)?, first.end));
    }
    let is_joined = matches!(sentence.key(first.end), "to" | "–" | "ile" | "ila")
        || (sentence.key(first.end) == "and" && sentence.key(at.wrapping_sub(1)) == "between");
    let last = numbers::at(sentence, first.end + 1).filter(|_| is_joined);
    let last = last.as_ref().unwrap_or(&first);
    Some((value(&first.spelling)?, value(&last.spelling)?, last.end))
}
