//! The other prompt file that has a passage which came or went, word for word.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

/// A shorter passage may be in two files by chance.
const LEAST_WORDS: usize = 6;
/// Of the places that start with the same words. It keeps the search linear.
const MOST_PLACES: usize = 8;

/// Every prompt file of the run, at the revision or now.
pub(super) struct Library {
    hasher: RandomState,
    files: Vec<Vec<u64>>,
    /// For each run of words, its files and its places in them.
    places: HashMap<u64, Vec<(usize, usize)>>,
}

impl Library {
    pub(super) fn of<'t>(texts: impl Iterator<Item = &'t str>) -> Self {
        let mut library = Self { hasher: RandomState::new(), files: Vec::new(), places: HashMap::new() };
        library.files = texts.map(|text| library.words(text)).collect();
        for (file, words) in library.files.iter().enumerate() {
            for (at, run) in words.windows(LEAST_WORDS).enumerate() {
                let places = library.places.entry(library.hasher.hash_one(run)).or_default();
                places.extend((places.len() < MOST_PLACES).then_some((file, at)));
            }
        }
        library
    }

    fn words(&self, text: &str) -> Vec<u64> {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.map(|word| self.hasher.hash_one(word)).collect()
    }

    /// `None` if the passage is too short to tell.
    pub(super) fn holders(&self, passage: &str) -> Option<Vec<usize>> {
        let words = self.words(passage);
        let places = self.places.get(&self.hasher.hash_one(words.get(..LEAST_WORDS)?)).into_iter().flatten();
        Some(places.filter(|&&(file, at)| self.files[file][at..].starts_with(&words)).map(|&(file, _)| file).collect())
    }
}
