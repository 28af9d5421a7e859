//! The signs of `secrets.tsv`.

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::names::Name;
use crate::text::key_of;

include!(concat!(env!("OUT_DIR"), "/secrets.rs"));

/// The word that must come before a name's last word, if any, and what the two name.
type Naming = (Option<&'static str>, Name);

/// By a name's last word.
pub(super) static NAMES: LazyLock<FxHashMap<&str, Vec<Naming>>> = LazyLock::new(|| {
    let mut names: FxHashMap<_, Vec<_>> = FxHashMap::default();
    let signs =
        [(SecretSign::Password, Name::Password), (SecretSign::Token, Name::Token), (SecretSign::Vague, Name::Vague)];
    for (sign, name) in signs {
        for spelling in sign.spellings() {
            let (first, last) = spelling.split_once(' ').map_or((None, spelling), |(first, last)| (Some(first), last));
            names.entry(last).or_default().push((first, name));
        }
    }
    names
});

pub(super) static NAME_ENDINGS: LazyLock<Endings> = LazyLock::new(|| {
    let mut endings = Endings([false; LETTERS as usize + 1], FxHashMap::default());
    for name in NAMES.keys() {
        // Any letter may come before a name of two.
        let before = if name.len() < 3 { 0..32 } else { 0..1 };
        for slot in before.map(|letter| Endings::slot(name.as_bytes()) ^ letter << 10) {
            endings.0[slot] = true;
            endings.1.entry(slot).or_default().push(name);
        }
    }
    endings
});

/// Three letters, of five bits each.
pub(super) const LETTERS: u16 = 0x7fff;

/// The last letters of some words, by which nearly all others are told from them at a glance.
pub(super) struct Endings([bool; LETTERS as usize + 1], FxHashMap<usize, Vec<&'static str>>);

impl Endings {
    /// Whether the text ends in one of the words, in any case.
    pub(super) fn has(&self, text: &[u8]) -> bool {
        let ends_in = |name: &&str| text[text.len().saturating_sub(name.len())..].eq_ignore_ascii_case(name.as_bytes());
        let slot = Self::slot(text);
        self.0[slot] && self.1.get(&slot).is_some_and(|names| names.iter().any(ends_in))
    }

    /// Whether a name may end with these letters, given as `slot` packs them.
    #[inline]
    pub(super) fn close(&self, letters: u16) -> bool {
        self.0[usize::from(letters & LETTERS)]
    }

    /// The low bits of a letter are the same in either case.
    fn slot(word: &[u8]) -> usize {
        let letter = |back: usize| word.get(word.len().wrapping_sub(back)).map_or(0, |&byte| usize::from(byte & 31));
        letter(1) | letter(2) << 5 | letter(3) << 10
    }
}

impl SecretSign {
    pub(super) fn spellings(self) -> impl Iterator<Item = &'static str> {
        SPELLINGS[self as usize].iter().copied()
    }

    /// In any case.
    pub(super) fn has(self, word: &str) -> bool {
        SPELLINGS[self as usize].contains(&&*folded(word))
    }
}

/// The look-up key of a word. Most words are their own.
pub(super) fn folded(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        word.into()
    } else {
        key_of(word).into()
    }
}
