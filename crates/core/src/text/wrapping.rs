//! Tells a paragraph that an editor wrapped from one whose writer ended each line on purpose.

use super::breaks::{self, Break};

/// No editor wraps at fewer characters.
const NARROWEST: usize = 32;

/// Whether every line is about as full as it can be, and one of them plainly breaks inside a sentence.
pub(super) fn is_hard_wrapped(paragraph: &str) -> bool {
    if memchr::memchr(b'\n', paragraph.as_bytes()).is_none() {
        return false;
    }
    let lines = || paragraph.lines().map(str::trim_end);
    let breaks = || lines().zip(lines().skip(1).map(|next| next.split_whitespace().next().unwrap_or_default()));
    if !breaks().any(|(line, next_word)| is_inside_sentence(line, next_word)) {
        return false;
    }
    // A long URL stands alone on a line that is wider than the rest.
    let widest = lines().filter(|line| line.trim_start().contains(char::is_whitespace)).map(width).max().unwrap_or(0);
    let is_full = |line: &str, next_word: &str| {
        // Words get cut from a wrapped line. A short line that ends its sentence was ended on purpose.
        let slack = if line.ends_with(|c: char| c.is_alphanumeric() || c == ',') { widest / 4 } else { 0 };
        width(line) + 1 + width(next_word) + slack > widest
    };
    widest >= NARROWEST
        && breaks().all(|(line, next_word)| is_full(line, next_word) || is_inside_sentence(line, next_word))
}

fn width(text: &str) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    text.chars().filter(|&letter| !super::key::is_mark(letter)).count()
}

fn is_inside_sentence(line: &str, next_word: &str) -> bool {
    let last_word = line.rsplit(char::is_whitespace).next().unwrap_or_default();
    let goes_on =
        line.ends_with(|c: char| c.is_alphanumeric() || c == ',') && next_word.starts_with(char::is_lowercase);
    goes_on || breaks::of(&last_word.to_ascii_lowercase()) == Some(Break::NeverLast)
}
