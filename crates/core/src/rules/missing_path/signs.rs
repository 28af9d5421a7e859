//! The signs of `paths.tsv`. They hold in any sentence, since a line of little but paths has no clear language.

use std::ops::Range;
use std::sync::LazyLock;

use crate::analysis::Sentence;
use crate::text::key_of;

include!(concat!(env!("OUT_DIR"), "/paths.rs"));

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

    fn initial(&self) -> Option<u8> {
        self.key.bytes().next()
    }
}

/// For each sign its phrases, in the order of their first bytes.
static PHRASES: LazyLock<Vec<Vec<Vec<Listed>>>> = LazyLock::new(|| {
    let sorted = |spellings: &&[&str]| {
        let mut phrases: Vec<Vec<_>> = spellings.iter().map(|it| it.split(' ').map(Listed::new).collect()).collect();
        phrases.sort_by_key(|phrase| phrase[0].initial());
        phrases
    };
    SPELLINGS.iter().map(sorted).collect()
});

/// The phrases of a sign that may start with a key.
fn phrases(sign: PathSign, key: &str) -> impl Iterator<Item = &'static [Listed]> + use<> {
    let (all, initial) = (&PHRASES[sign as usize], key.bytes().next());
    let from = all.partition_point(|phrase| phrase[0].initial() < initial);
    all[from..].iter().take_while(move |phrase| phrase[0].initial() == initial).map(Vec::as_slice)
}

pub(super) fn is(sign: PathSign, key: &str) -> bool {
    phrases(sign, key).any(|phrase| matches!(phrase, [word] if word.spells(key)))
}

/// Whether a phrase of the sign starts among the tokens.
pub(super) fn among(sign: PathSign, sentence: Sentence<'_>, mut tokens: Range<usize>) -> bool {
    tokens.any(|at| {
        phrases(sign, sentence.key(at))
            .any(|phrase| (at..).zip(phrase).all(|(next, word)| word.spells(sentence.key(next))))
    })
}
