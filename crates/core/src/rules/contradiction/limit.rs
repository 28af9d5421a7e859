//! Reads "at most 100 words", "300+ words" or "100 kelimeyi geçmesin" as the numbers that it allows.

use super::instruction::form;
use crate::analysis::Sentence;
use crate::analysis::amount::{leading_bound, range, trailing_bound};
use crate::lang::{Class, Marker, Sign, Table, Unit};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Counted {
    Words,
    /// Another unit in which an answer's size is given.
    Size,
    /// A thing that has a rival, as spaces have in tabs.
    Rival(&'static str),
    Other,
}

/// Both ends count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Limit {
    /// In thousandths, so that "under 3" can end just before "at least 3" starts.
    least: u64,
    most: u64,
    /// It is a plain number, with no word such as "at most" or "exactly".
    pub(super) is_bare: bool,
    pub(super) counts: Counted,
}

impl Limit {
    fn of(bound: Option<Marker>, least: u64, most: u64, counts: Counted) -> Option<Self> {
        let (least, most) = match bound {
            Some(Marker::AtLeast) => (least, u64::MAX),
            Some(Marker::MoreThan) => (least.saturating_add(1), u64::MAX),
            Some(Marker::AtMost) => (0, most),
            Some(Marker::LessThan) => (0, most.saturating_sub(1)),
            Some(Marker::Exactly) | None => (least, most),
            _ => return None,
        };
        (least <= most).then_some(Self { least, most, is_bare: bound.is_none(), counts })
    }

    pub(super) fn is_size(self) -> bool {
        matches!(self.counts, Counted::Words | Counted::Size)
    }

    /// The set of rivals that its unit belongs to.
    pub(super) fn rival_set(self) -> Option<&'static str> {
        if let Counted::Rival(rival) = self.counts { rival.split(':').next() } else { None }
    }

    pub(super) fn excludes(self, other: Self) -> bool {
        self.least > other.most || other.least > self.most
    }

    pub(super) fn lower_end(self) -> Option<Self> {
        Self::of(Some(Marker::AtLeast), self.least, self.least, self.counts).filter(|_| self.least > 0)
    }

    /// What is left when this is forbidden, if that is one range.
    pub(super) fn opposite(self) -> Option<Self> {
        match (self.least, self.most) {
            (0, most) => Self::of(Some(Marker::MoreThan), most, most, self.counts),
            (least, u64::MAX) => Self::of(Some(Marker::LessThan), least, least, self.counts),
            _ => None,
        }
    }
}

/// The limit that starts at a position, its unit, and the position after it.
pub(super) fn at(sentence: Sentence<'_>, at: usize) -> Option<(Limit, String, usize)> {
    let before = leading_bound(sentence, at);
    let (least, most, mut next) = range(sentence, before.map_or(at, |(_, end)| end))?;
    let mut after = trailing_bound(sentence, &mut next);
    let unit = sentence.noun_role::<Unit>(next).map(|(unit, _)| unit);
    let (name, mut end) = match unit {
        Some(unit) => (format!("{:?}", unit.value), unit.end),
        None if sentence.is_word(next) && !sentence.is(next, Class::FUNCTION) => {
            (form(sentence, next).into_owned(), next + 1)
        }
        None => return None,
    };
    let counts = match (unit.map(|unit| unit.value), sentence.noun(next, Table::Rivals)) {
        (Some(Unit::Word), _) => Counted::Words,
        (Some(Unit::Sentence | Unit::Paragraph | Unit::Character | Unit::Line | Unit::Page | Unit::Token), _) => {
            Counted::Size
        }
        (None, Some(rival)) => Counted::Rival(rival.value),
        (None, None) if sentence.is(next, Class::LENGTH) && sentence.is(next, Class::FORMAT) => Counted::Size,
        _ => Counted::Other,
    };
    after = after.or_else(|| trailing_bound(sentence, &mut end));
    let bound = before.map(|(bound, _)| bound).or(after);
    let is_count = bound.is_some() || !sentence.signals(at, Sign::ArticleOrOne);
    Some((Limit::of(bound, least, most, counts).filter(|_| is_count)?, name, end))
}
