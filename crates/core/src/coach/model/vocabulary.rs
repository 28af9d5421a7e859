//! The words and literals of a text, wherever in it they stand.

use std::cell::Cell;
use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::analysis::{Document, Sentence};
use crate::coach::survey::is_content;
use crate::lang::{Language, PartOfSpeech, Table, numbers};
use crate::text::{bare_literal, key_of};

/// Each search reads the whole text, so their number is bounded.
const MOST_SEARCHES: usize = 200;

pub(super) struct Vocabulary<'d> {
    pub(super) document: &'d Document<'d>,
    /// Of protected text too.
    stems: BTreeSet<String>,
    literals: FxHashSet<&'d str>,
    numbers: FxHashSet<String>,
    searches: Cell<usize>,
}

impl<'d> Vocabulary<'d> {
    pub(super) fn of(document: &'d Document<'d>) -> Self {
        let protected = tokens(document).filter(|&(sentence, at)| sentence.protection(at).is_some());
        let literals = protected.map(|(sentence, at)| bare_literal(sentence.text(at))).collect();
        let numbers = tokens(document)
            .filter_map(|(sentence, at)| Some(numbers::at(*sentence, at)?.spelling.to_string()))
            .collect();
        Self { document, stems: stems(&document.text).collect(), literals, numbers, searches: Cell::new(0) }
    }

    /// In any form. The ending after an apostrophe does not count.
    pub(super) fn has_word(&self, word: &str) -> bool {
        stems(word.split(['\'', '’']).next().unwrap_or(word)).all(|stem| self.stems.contains(&stem))
    }

    /// Byte for byte, with or without the marks around it.
    pub(super) fn has_literal(&self, literal: &str) -> bool {
        let literal = bare_literal(literal);
        self.literals.contains(literal)
            || (self.searches.replace(self.searches.get() + 1) < MOST_SEARCHES && self.document.text.contains(literal))
    }

    /// Also as the word that it is short for: "regex" and "libs" start as "regular" and "libraries" do.
    pub(super) fn has_like(&self, word: &str) -> bool {
        const LETTERS: usize = 3;
        let key = key_of(word);
        let is_short = |start: &&str| {
            Language::entries(key.trim_end_matches('s')).all(|it| !it.can_be(PartOfSpeech::Noun)) && start.is_ascii()
        };
        let next =
            |start: &str| self.stems.range(start.to_owned()..).next().is_some_and(|stem| stem.starts_with(start));
        self.has_word(word) || key.get(..LETTERS).filter(is_short).is_some_and(next)
    }

    /// Also as people type it in a hurry: "wifi" for "Wi-Fi", or "aug" for "August".
    pub(super) fn has_name(&self, name: &str) -> bool {
        let key = key_of(name);
        let is_month = Language::entries(&key).any(|entry| entry.value(Table::Months).is_some());
        self.has_word(name)
            || self.has_word(&key.replace(['-', '.'], ""))
            || (is_month && key.get(..3).is_some_and(|start| self.has_word(start)))
    }

    /// By its value, or as it is spelled inside a word or a literal.
    pub(super) fn has_number(&self, sentence: Sentence<'_>, at: usize) -> bool {
        self.has_word(sentence.text(at))
            || numbers::at(*sentence, at).is_some_and(|number| self.numbers.contains(&*number.spelling))
    }

    pub(super) fn has_all_of(&self, other: &Self) -> bool {
        self.stems.is_superset(&other.stems)
    }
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
