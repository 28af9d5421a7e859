//! The rows of `paths.tsv`. They hold in any sentence, since a line of little but paths has no clear language.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use crate::lang::Sentence;
use crate::text::key_of;

/// For each sign its phrases, as look-up keys. A word that ends in `*` may have any ending.
static SIGNS: LazyLock<HashMap<&str, Vec<Vec<String>>>> = LazyLock::new(|| {
    let mut signs: HashMap<_, Vec<_>> = HashMap::new();
    for row in include_str!("../../../data/paths.tsv").lines().filter(|row| !row.starts_with('#')) {
        if let [sign, spellings, _] = row.split('\t').collect::<Vec<_>>()[..] {
            let phrases = spellings.split(" | ").map(|phrase| phrase.split(' ').map(key_of).collect());
            signs.entry(sign).or_default().extend(phrases);
        }
    }
    signs
});

fn phrases(sign: &str) -> &'static [Vec<String>] {
    SIGNS.get(sign).map_or(&[], Vec::as_slice)
}

fn spells(listed: &str, key: &str) -> bool {
    listed.strip_suffix('*').map_or(listed == key, |stem| key.starts_with(stem))
}

pub(super) fn is(sign: &str, key: &str) -> bool {
    phrases(sign).iter().any(|phrase| matches!(phrase.as_slice(), [word] if spells(word, key)))
}

/// Whether a phrase of the sign starts among the tokens.
pub(super) fn among(sign: &str, sentence: Sentence<'_>, mut tokens: Range<usize>) -> bool {
    let phrases = phrases(sign);
    tokens
        .any(|at| phrases.iter().any(|phrase| (at..).zip(phrase).all(|(next, word)| spells(word, sentence.key(next)))))
}
