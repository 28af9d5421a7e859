//! The signs of `paths.tsv`. They hold in any sentence, since a line of little but paths has no clear language.

use std::ops::Range;
use std::sync::LazyLock;

use crate::analysis::Sentence;
use crate::text::key_of;

include!(concat!(env!("OUT_DIR"), "/paths.rs"));

type Phrase = Vec<Listed>;

/// A word of a phrase.
struct Listed {
    key: String,
    /// It was written with a `*`, and may have any ending.
    is_stem: bool,
}

impl Listed {
    fn new(word: &str) -> Self {
        Self { key: key_of(word.trim_end_matches('*')), is_stem: word.ends_with('*') }
    }

    fn spells(&self, key: &str) -> bool {
        if self.is_stem { key.starts_with(&self.key) } else { self.key == key }
    }

    fn spells_in_any_case(&self, ascii: &str) -> bool {
        let start = if self.is_stem { ascii.get(..self.key.len()) } else { Some(ascii) };
        start.is_some_and(|start| start.eq_ignore_ascii_case(&self.key))
    }
}

/// For each sign its phrases, by their first bytes.
static PHRASES: LazyLock<Vec<Vec<Vec<Phrase>>>> = LazyLock::new(|| {
    let sorted = |spellings: &&[&str]| {
        let mut phrases: Vec<Vec<Phrase>> = (0..=u8::MAX).map(|_| Vec::new()).collect();
        for phrase in spellings.iter().map(|it| it.split(' ').map(Listed::new).collect::<Phrase>()) {
            phrases[initial(&phrase[0].key)].push(phrase);
        }
        phrases
    };
    SPELLINGS.iter().map(sorted).collect()
});

fn initial(key: &str) -> usize {
    key.bytes().next().map_or(0, usize::from)
}

/// The phrases of a sign that may start with a key.
fn phrases(sign: PathSign, key: &str) -> impl Iterator<Item = &'static [Listed]> + use<> {
    PHRASES[sign as usize][initial(key)].iter().map(Vec::as_slice)
}

pub(super) fn is(sign: PathSign, key: &str) -> bool {
    phrases(sign, key).any(|phrase| matches!(phrase, [word] if word.spells(key)))
}

/// As `is`, for a word as it is written.
pub(super) fn names(sign: PathSign, word: &str) -> bool {
    if !word.is_ascii() {
        return is(sign, &key_of(word));
    }
    let phrases = &PHRASES[sign as usize][word.bytes().next().map_or(0, |first| first.to_ascii_lowercase().into())];
    phrases.iter().any(|phrase| matches!(&phrase[..], [listed] if listed.spells_in_any_case(word)))
}

/// Whether a phrase of the sign starts among the tokens.
pub(super) fn among(sign: PathSign, sentence: Sentence<'_>, mut tokens: Range<usize>) -> bool {
    tokens.any(|at| {
        phrases(sign, sentence.key(at))
            .any(|phrase| (at..).zip(phrase).all(|(next, word)| word.spells(sentence.key(next))))
    })
}
