//! Spares most sentences a close reading. Two claims conflict only if they have the same subject, so a sentence matters
//! only if another could have the same one.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use super::instruction::{Part, QUOTES, rival};
use super::{Said, Subject, limit};
use crate::analysis::{Place, Scopes, Sentence};
use crate::lang::{Demand, Table};
use crate::text::TokenKind;

/// The forms of a shorter word may start differently, as "be" and "is" do.
const SHORTEST_REGULAR: usize = 4;
/// With more bans every sentence is read, which keeps the time linear.
const MOST_BANS: usize = 256;
/// In words, as "no more than" and "a maximum of" stand before a number.
const LONGEST_BOUND: usize = 4;

/// For each sentence, whether it has a ban or a preference, or a limit or a rival that another may oppose. Any other
/// claims only that a thing be there, and only a ban of that very thing opposes it.
pub(super) fn marked(sentences: &[(Sentence<'_>, Place)]) -> Vec<bool> {
    let mut marks: Vec<bool> = sentences.iter().map(|&(sentence, place)| may_forbid(sentence, place)).collect();
    // By case, and by unit or set of rivals: each value with its sentence.
    let mut values: FxHashMap<(usize, String), Vec<(Part, usize)>> = FxHashMap::default();
    for (index, &(sentence, place)) in sentences.iter().enumerate() {
        parts(sentence).for_each(|(aspect, part)| values.entry((place.case, aspect)).or_default().push((part, index)));
    }
    let contested = values
        .into_values()
        .filter(|values| values.len() > 1 && values.iter().any(|&(part, index)| part != values[0].0 || marks[index]));
    let contested: Vec<usize> = contested.flatten().map(|(_, index)| index).collect();
    contested.into_iter().for_each(|index| marks[index] = true);
    marks
}

fn may_forbid(sentence: Sentence<'_>, place: Place) -> bool {
    place.is_banned
        || sentence.demands(&[Demand::Never, Demand::Ban, Demand::Banned, Demand::Instead])
        || (sentence.has_endings() && (0..sentence.len()).any(|at| sentence.endings(at).is_negated))
}

/// Each limit and rival, with its unit or its set.
fn parts(sentence: Sentence<'_>) -> impl Iterator<Item = (String, Part)> {
    let may_tell = move |&at: &usize| {
        sentence.has_endings()
            || [Table::Numbers, Table::Languages, Table::Rivals].iter().any(|&table| sentence.starts_phrase(at, table))
            || matches!(sentence.kind(at), Some(TokenKind::Number | TokenKind::Protected(_)))
    };
    (0..sentence.len()).filter(may_tell).filter_map(move |at| {
        let covering = |start: usize| limit::at(sentence, start).filter(|&(.., end)| end > at);
        match sentence.is_number(at).then(|| (at.saturating_sub(LONGEST_BOUND)..=at).find_map(covering)).flatten() {
            Some((limit, unit, _)) => Some((limit.rival_set().map_or(unit, str::to_owned), Part::Limit(limit))),
            None => match rival(sentence, at)?.0 {
                part @ Part::Rival { set, .. } => Some((set.to_owned(), part)),
                _ => None,
            },
        }
    })
}

/// Each ban of a thing, with a bit for the start of each of the thing's words.
pub(super) struct Bans<'c>(Vec<(u128, &'c Said)>);

impl<'c> Bans<'c> {
    pub(super) fn of(claims: &'c [(Subject, Said)]) -> Self {
        let ban = |(subject, said): &'c (Subject, Said)| {
            Some((starts(subject.banned_by(&said.stance)?.filter(|word| word.len() >= SHORTEST_REGULAR)), said))
        };
        Self(claims.iter().filter_map(ban).collect())
    }

    pub(super) fn may_oppose(&self, sentence: Sentence<'_>, place: Place, scopes: &Scopes<'_>) -> bool {
        if !(1..=MOST_BANS).contains(&self.0.len()) {
            return !self.0.is_empty();
        }
        let of_token = |at: usize| match sentence.protection(at) {
            Some(_) => starts(sentence.text(at).trim_matches(QUOTES).split(' ')),
            None => start(sentence.key(at)),
        };
        let own = LazyCell::new(|| (0..sentence.len()).map(of_token).fold(0, |all, bits| all | bits));
        let may_be_absolute = LazyCell::new(|| place.is_absolute || sentence.demands(&[Demand::Always]));
        let span = sentence.span();
        // A topic starts and ends between sentences, so it covers all of one or none.
        let may_meet = |ban: &Said| {
            ban.place.topic == place.topic
                || (ban.is_absolute && scopes.topic_covers(ban.place, &span))
                || (scopes.topic_covers(place, &ban.span) && *may_be_absolute)
        };
        self.0.iter().any(|&(words, ban)| ban.place.case == place.case && may_meet(ban) && words & !*own == 0)
    }
}

fn starts<'s>(words: impl Iterator<Item = &'s str>) -> u128 {
    words.map(start).fold(0, |all, bit| all | bit)
}

fn start(word: &str) -> u128 {
    let number = word.bytes().take(2).fold(0, |number, byte| 31 * number + u32::from(byte.to_ascii_lowercase()));
    1 << (number % u128::BITS)
}
