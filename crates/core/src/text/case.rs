//! Letter case.

pub(crate) fn is_capitalized(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

/// Two or more letters, all capitals.
pub(crate) fn is_shouted(word: &str) -> bool {
    !word.contains(char::is_lowercase) && word.chars().filter(|letter| letter.is_uppercase()).nth(1).is_some()
}

pub(crate) fn capitalize(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}
