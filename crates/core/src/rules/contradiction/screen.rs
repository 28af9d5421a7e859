//! Spares most sentences a close reading. A plain command claims only that a thing be there, and only a ban of that
//! very thing opposes it.

use super::instruction::{QUOTES, rival};
use crate::analysis::{Place, Sentence};
use crate::lang::Demand;

/// The forms of a shorter word may start differently, as "be" and "is" do.
const SHORTEST_REGULAR: usize = 4;
/// With more bans every sentence is read, which keeps the time linear.
const MOST_BANS: usize = 256;

/// Whether the sentence has no ban, preference, number or rival.
pub(super) fn is_plain(sentence: Sentence<'_>, place: Place) -> bool {
    let opposes = |demand| matches!(demand, Demand::Never | Demand::Ban | Demand::Banned | Demand::Instead);
    let is_telling = |at: usize| {
        sentence.is_number(at)
            || sentence.number_word(at).is_some()
            || sentence.is_negated(at)
            || rival(sentence, at).is_some()
    };
    !place.is_banned && !sentence.roles().any(|(_, found)| opposes(found.value)) && !(0..sentence.len()).any(is_telling)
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
