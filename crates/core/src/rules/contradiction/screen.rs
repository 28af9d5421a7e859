//! Spares most sentences a close reading. A plain command claims only that a thing be there, and only a ban of that
//! very thing opposes it.

use super::instruction::{QUOTES, rival};
use super::limit;
use crate::analysis::{Place, Sentence};
use crate::lang::{Demand, Table};
use crate::text::TokenKind;

/// The forms of a shorter word may start differently, as "be" and "is" do.
const SHORTEST_REGULAR: usize = 4;
/// With more bans every sentence is read, which keeps the time linear.
const MOST_BANS: usize = 256;
/// In words, as "no more than" and "a maximum of" stand before a number.
const LONGEST_BOUND: usize = 4;

/// Whether the sentence has no ban, preference, limit or rival.
pub(super) fn is_plain(sentence: Sentence<'_>, place: Place) -> bool {
    let opposes = |demand| matches!(demand, Demand::Never | Demand::Ban | Demand::Banned | Demand::Instead);
    let is_listed =
        [Table::Numbers, Table::Languages, Table::Rivals].iter().any(|&it| !sentence.starts_of(it).is_empty());
    let may_tell = |&at: &usize| {
        is_listed
            || sentence.has_endings()
            || matches!(sentence.kind(at), Some(TokenKind::Number | TokenKind::Protected(_)))
    };
    let is_telling = |at: usize| {
        (sentence.is_number(at) && has_limit(sentence, at))
            || sentence.endings(at).is_negated
            || rival(sentence, at).is_some()
    };
    !place.is_banned
        && !sentence.roles().any(|(_, found)| opposes(found.value))
        && !(0..sentence.len()).filter(may_tell).any(is_telling)
}

/// Whether the number at a position is part of a limit.
fn has_limit(sentence: Sentence<'_>, number: usize) -> bool {
    (number.saturating_sub(LONGEST_BOUND)..=number).any(|start| limit::at(sentence, start).is_some())
}

/// For each banned thing, a bit for the start of each of its words.
pub(super) struct Bans(Vec<u128>);

impl Bans {
    pub(super) fn of<'s>(things: impl Iterator<Item = impl Iterator<Item = &'s str>>) -> Self {
        Self(things.map(|words| starts(words.filter(|word| word.len() >= SHORTEST_REGULAR))).collect())
    }

    pub(super) fn may_oppose(&self, sentence: Sentence<'_>) -> bool {
        if !(1..=MOST_BANS).contains(&self.0.len()) {
            return !self.0.is_empty();
        }
        let of_token = |at: usize| match sentence.protection(at) {
            Some(_) => starts(sentence.text(at).trim_matches(QUOTES).split(' ')),
            None => start(sentence.key(at)),
        };
        let own = (0..sentence.len()).map(of_token).fold(0, |all, bits| all | bits);
        self.0.iter().any(|ban| ban & !own == 0)
    }
}

fn starts<'s>(words: impl Iterator<Item = &'s str>) -> u128 {
    words.map(start).fold(0, |all, bit| all | bit)
}

fn start(word: &str) -> u128 {
    let number = word.bytes().take(2).fold(0, |number, byte| 31 * number + u32::from(byte.to_ascii_lowercase()));
    1 << (number % u128::BITS)
}
