//! Decides each sentence's language from its function words and letters.

use std::ops::AddAssign;

use super::lexicon::Entries;
use super::{Class, Language, tr};

const TELLING: Class = Class::FUNCTION.union(Class::VERB).union(Class::ADVERB);

/// A Turkish word of up to this many bytes may well be a word of another language too.
const LONGEST_CHANCE_MATCH: usize = 4;

/// How many words speak for each language.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Evidence {
    english: usize,
    turkish: usize,
    other: usize,
}

impl Evidence {
    pub(super) fn weigh(&mut self, word: &str, entries: &'static Entries) {
        let is_turkish_alone = word.len() > LONGEST_CHANCE_MATCH && is_listed_as_turkish_alone(entries);
        let [english, turkish] = [Language::English, Language::Turkish].map(|language| language.entry(entries).class);
        // "Test ekle" is Turkish: English words serve there as nouns, but never the other way round.
        self.turkish +=
            usize::from(word.len() >= LONGEST_CHANCE_MATCH && turkish.contains(Class::VERB) && english.is_empty());
        if word.is_ascii() || word.contains('’') {
            self.english += usize::from(english.intersects(TELLING));
            self.turkish +=
                usize::from(is_turkish_alone || (turkish.intersects(TELLING) && !turkish.contains(Class::ROOT)));
            self.other += usize::from(english.contains(Class::FOREIGN));
        } else if is_turkish_alone || turkish.intersects(TELLING) || word.contains(['ğ', 'ı', 'ş', 'İ', 'Ğ', 'Ş'])
        {
            self.turkish += 1;
        } else if english.contains(Class::FOREIGN) || word.starts_with(|letter| letter > '\u{24f}') {
            self.other += 1;
        }
    }

    /// Endings cost more to read than listed words, so they count only where those leave a doubt.
    pub(super) fn weigh_endings<'k>(&mut self, keys: impl Iterator<Item = &'k str>) {
        if self.english.max(self.other) <= 2 * self.turkish + 1 && self.turkish < self.english.max(self.other) + 2 {
            self.turkish +=
                (1 + usize::from(self.english == 1)) * keys.filter(|key| tr::has_telltale_ending(key)).count();
        }
    }

    /// The language that leads, else `fallback`. `None` is a language without rules.
    pub(super) fn language(self, fallback: Option<Language>) -> Option<Language> {
        let Self { english, turkish, other } = self;
        let (own, lead) = match fallback {
            Some(Language::English) => (english, 1),
            // Turkish technical writing is full of English words.
            Some(Language::Turkish) => (turkish, 2),
            None => (other, 2),
        };
        let rivals = [(english, Some(Language::English)), (turkish, Some(Language::Turkish)), (other, None)];
        let leader = rivals.into_iter().max_by_key(|&(count, _)| count);
        leader.filter(|&(count, _)| count >= own + lead).map_or(fallback, |(_, language)| language)
    }
}

/// Nouns that are listed for their endings are left out: many are loan words.
fn is_listed_as_turkish_alone(entries: &'static Entries) -> bool {
    let [english, turkish] = [Language::English, Language::Turkish].map(|language| language.entry(entries));
    turkish.is_listed() && !english.is_listed() && !turkish.class.contains(Class::NOUN)
}

impl AddAssign for Evidence {
    fn add_assign(&mut self, more: Self) {
        self.english += more.english;
        self.turkish += more.turkish;
        self.other += more.other;
    }
}
