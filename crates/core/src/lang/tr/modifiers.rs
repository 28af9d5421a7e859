//! A Turkish adjective stands before "bir", and a means opens the sentence.

use crate::lang::{Class, Language, Modifier, Slot, Words};
use crate::text::is_shouted;

/// The most words between "bir" and its noun.
const PHRASE_REACH: usize = 3;
/// The most words of adjectives before "bir".
const ADJECTIVE_REACH: usize = 5;

pub(super) fn slot(words: Words<'_>, noun: usize, modifier: Modifier) -> Option<Slot> {
    let article = (noun.saturating_sub(PHRASE_REACH)..noun).rfind(|&at| matches!(words.key(at), "bir" | "bi"))?;
    if modifier != Modifier::Means {
        return Some(Slot { at: article, reach: article.saturating_sub(ADJECTIVE_REACH)..article });
    }
    // Only one clause comes before the noun, so the means cannot be taken for another's.
    let is_one_clause = (0..noun).all(|at| words.is_word(at) && !words.is(at, Class::PERSONAL | Class::CONNECTIVE));
    is_one_clause.then_some(Slot { at: 0, reach: 0..noun })
}

pub(super) fn worded(value: &str, modifier: Modifier) -> Option<String> {
    match modifier {
        Modifier::Quality => (!value.contains(' ') || value.ends_with("ici")).then(|| value.to_owned()),
        Modifier::Duration => Some(format!("{value}{}", if value.ends_with('a') { "lık" } else { "lik" })),
        Modifier::Means => Some(format!("{value} ile")),
    }
}

/// A name keeps its capital. It shows by an apostrophe, a second capital, or a word list.
pub(super) fn without_capital(words: Words<'_>, at: usize) -> String {
    let word = words.text(at);
    let mut letters = word.chars();
    let first = match letters.next() {
        Some('I') => "ı".to_owned(),
        Some('İ') => "i".to_owned(),
        first => first.into_iter().flat_map(char::to_lowercase).collect(),
    };
    let is_name = is_shouted(word)
        || word.contains(['\'', '’'])
        || Language::entries(words.key(at)).any(|entry| entry.class.contains(Class::NAME));
    if is_name { word.to_owned() } else { first + letters.as_str() }
}
