//! Tells whether a word names a secret.

use super::last_word;
use super::signs::{NAME_ENDINGS, NAMES, SecretSign, folded};

/// What a name says of the value beside it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Name {
    /// A person chose it, so it may be any word.
    Password,
    /// It is mostly generated.
    Token,
    /// `key`, `session`, `token_for_staging`: it is as often no secret.
    Vague,
}

impl Name {
    /// `before` is the text before the word, for names such as "API key".
    pub(super) fn of(before: &str, word: &str) -> Option<Self> {
        if word.is_ascii() && !may_hold_name(word.as_bytes()) {
            return None;
        }
        if word.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return Self::of_key(before, word);
        }
        let (mut name, mut is_sure, mut before) = (None, false, before);
        for part in parts(word) {
            name = Self::of_key(before, &folded(part))
                .or_else(|| name.filter(|_| is_sure && !SecretSign::Attribute.has(part)).map(|_| Self::Vague));
            is_sure |= name.is_some_and(|name| name != Self::Vague);
            before = part;
        }
        name
    }

    fn of_key(before: &str, key: &str) -> Option<Self> {
        const SHORTEST_GLUED: usize = 7;
        let glued = || {
            let ending = (key.len() >= SHORTEST_GLUED)
                .then(|| SecretSign::Glued.spellings().find(|ending| key.ends_with(ending)));
            NAMES.get(ending??)
        };
        let readings = NAMES.get(key).or_else(glued)?;
        readings
            .iter()
            .find(|(first, _)| first.is_none_or(|first| first == folded(last_word(before))))
            .map(|&(_, name)| name)
    }
}

/// Whether the name is that of a value which only sounds secret, such as `NextToken`.
pub(super) fn is_harmless(word: &str) -> bool {
    let parts: Vec<&str> = parts(word).collect();
    parts.iter().any(|part| SecretSign::Harmless.has(part))
        || parts.windows(2).any(|pair| SecretSign::Harmless.has(&pair.join(" ")))
}

/// `dbAPIKey_2` is `db`, `API` and `Key`.
pub(super) fn parts(word: &str) -> impl Iterator<Item = &str> {
    let mut rest = word;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphabetic());
        let mut letters = rest.char_indices().peekable();
        let (_, mut last) = letters.next()?;
        let mut end = rest.len();
        while let Some((at, c)) = letters.next() {
            let is_hump = c.is_uppercase()
                && (last.is_lowercase() || letters.peek().is_some_and(|(_, next)| next.is_lowercase()));
            if is_hump || !c.is_alphabetic() {
                end = at;
                break;
            }
            last = c;
        }
        let part;
        (part, rest) = rest.split_at(end);
        Some(part)
    })
}

/// Whether some part of an ASCII word ends as a name does. It spares most words the search.
fn may_hold_name(word: &[u8]) -> bool {
    let endings = &*NAME_ENDINGS;
    let ends_part =
        |&end: &usize| word[end - 1].is_ascii_alphabetic() && !word.get(end).is_some_and(u8::is_ascii_lowercase);
    (1..=word.len()).filter(ends_part).any(|end| endings.has(&word[..end]))
}
