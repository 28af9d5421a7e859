//! The signs of `paths.tsv`. They hold in any sentence, since a line of little but paths has no clear language.

use std::ops::Range;
use std::sync::LazyLock;

use crate::analysis::Sentence;
use crate::text::key_of;

include!(concat!(env!("OUT_DIR"), "/paths.rs"));

/// For each sign its phrases, as look-up keys. A word that ends in `*` may have any ending.
static PHRASES: LazyLock<Vec<Vec<Vec<String>>>> = LazyLock::new(|| {
    let keys = |phrase: &&str| phrase.split(' ').map(key_of).collect();
    SPELLINGS.iter().map(|spellings| spellings.iter().map(keys).collect()).collect()
});

fn phrases(sign: PathSign) -> &'static [Vec<String>] {
    &PHRASES[sign as usize]
}

fn spells(listed: &str, key: &str) -> bool {
    listed.strip_suffix('*').map_or(listed == key, |stem| key.starts_with(stem))
}

pub(super) fn is(sign: PathSign, key: &str) -> bool {
    phrases(sign).iter().any(|phrase| matches!(phrase.as_slice(), [word] if spells(word, key)))
}

/// Whether a phrase of the sign starts among the tokens.
pub(super) fn among(sign: PathSign, sentence: Sentence<'_>, mut tokens: Range<usize>) -> bool {
    let phrases = phrases(sign);
    tokens
        .any(|at| phrases.iter().any(|phrase| (at..).zip(phrase).all(|(next, word)| spells(word, sentence.key(next)))))
}
