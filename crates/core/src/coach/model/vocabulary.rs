//! The words and literals of a text, wherever in it they stand.

use std::cell::Cell;

use rustc_hash::FxHashSet;

use crate::analysis::{Document, Sentence};
use crate::coach::survey::is_content;
use crate::lang::Language;
use crate::text::key_of;

/// Each search reads the whole text, so their number is bounded.
const MOST_SEARCHES: usize = 200;

pub(super) struct Vocabulary<'d> {
    pub(super) document: &'d Document<'d>,
    /// Of protected text too.
    stems: FxHashSet<String>,
    literals: FxHashSet<&'d str>,
    searches: Cell<usize>,
}

impl<'d> Vocabulary<'d> {
    pub(super) fn of(document: &'d Document<'d>) -> Self {
        let protected = tokens(document).filter(|&(sentence, at)| sentence.protection(at).is_some());
        let literals = protected.map(|(sentence, at)| bare(sentence.text(at))).collect();
        Self { document, stems: stems(&document.text).collect(), literals, searches: Cell::new(0) }
    }

    /// In any form. The ending after an apostrophe does not count.
    pub(super) fn has_word(&self, word: &str) -> bool {
        stems(word.split(['\'', '’']).next().unwrap_or(word)).all(|stem| self.stems.contains(&stem))
    }

    /// Byte for byte, with or without the marks around it.
    pub(super) fn has_literal(&self, literal: &str) -> bool {
        let literal = bare(literal);
        self.literals.contains(literal)
            || (self.searches.replace(self.searches.get() + 1) < MOST_SEARCHES && self.document.text.contains(literal))
    }

    pub(super) fn has_all_of(&self, other: &Self) -> bool {
        self.stems.is_superset(&other.stems)
    }
}

pub(super) fn bare(literal: &str) -> &str {
    literal.trim_matches(|c: char| c.is_whitespace() || "`\"'“”‘’".contains(c))
}

/// A script that has no spaces gives a stem for each character.
pub(super) fn stems(text: &str) -> impl Iterator<Item = String> {
    let pieces = text.split(|c: char| !c.is_alphanumeric()).flat_map(|word| word.split_inclusive(|c| c >= '\u{2e80}'));
    pieces.flat_map(split_at_digits).map(|word| {
        let key = key_of(word);
        // Protected text has no language, so a word gets the shortest stem that any gives it.
        let stems = Language::ALL.map(|language| language.grammar().stem(&key)).into_iter();
        let shortest = stems.min_by_key(|stem| stem.len()).filter(|_| !key.starts_with(char::is_numeric));
        shortest.map_or_else(|| key.clone(), |stem| stem.into_owned())
    })
}

/// "3D" and "20mg" are two tokens each.
fn split_at_digits(word: &str) -> impl Iterator<Item = &str> {
    let (digits, rest) = word.split_at(word.find(|c: char| !c.is_numeric()).unwrap_or(word.len()));
    [digits, rest].into_iter().filter(|part| !part.is_empty())
}

pub(super) fn tokens<'d>(document: &'d Document<'d>) -> impl Iterator<Item = (Sentence<'d>, usize)> {
    document.sentences().flat_map(|sentence| (0..sentence.len()).map(move |at| (sentence, at)))
}

pub(super) fn content_words(sentence: Sentence<'_>) -> impl Iterator<Item = usize> {
    (0..sentence.len()).filter(move |&at| is_content(sentence, at))
}
