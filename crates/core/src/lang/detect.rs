//! Decides each sentence's language from its function words, letters and endings.

use std::ops::AddAssign;

use super::lexicon::Entries;
use super::{Class, Language, en, tr};

/// The classes whose words tell a language.
pub(super) const TELLING: Class = Class::FUNCTION.union(Class::VERB).union(Class::ADVERB);

const FEWEST_TO_RULE_OUT: u32 = 100;
/// One telling word in so many may look like another language's.
const SHARE_OF_CHANCE: u32 = 10;

/// How many words speak for each language.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Evidence {
    counts: [u32; Language::ALL.len()],
    /// For a language without rules.
    other: u32,
}

impl Evidence {
    #[inline]
    pub(super) fn weigh(&mut self, word: &str, entries: &'static Entries) {
        let is_plain = word.is_ascii() || word.contains('’');
        // Called for every word, so each grammar is named and can be inlined.
        let weights = [en::evidence(is_plain, entries), tr::evidence(word, is_plain, entries)];
        self.counts = std::array::from_fn(|language| self.counts[language] + weights[language] as u32);
        let is_foreign = entries[Language::DEFAULT as usize].class.contains(Class::FOREIGN);
        let has_other_script = || weights == [0; _] && (is_foreign || word.starts_with(|letter| letter > '\u{24f}'));
        self.other += u32::from(if is_plain { is_foreign } else { has_other_script() });
    }

    /// Endings cost more to read than listed words, so they count only where those leave a doubt.
    pub(super) fn weigh_endings<'k>(&mut self, keys: impl Iterator<Item = &'k str> + Clone, overall: Self) {
        let usual = self.counts[Language::DEFAULT as usize];
        for language in Language::ALL.into_iter().filter(|&language| language != Language::DEFAULT) {
            let (count, rival) = (&mut self.counts[language as usize], usual.max(self.other));
            // In a long text that has next to none of a language, an ending alone is chance.
            let is_absent = *count == 0
                && overall.counts[Language::DEFAULT as usize]
                    > FEWEST_TO_RULE_OUT + SHARE_OF_CHANCE * overall.counts[language as usize];
            if !is_absent && rival <= 2 * *count + 1 && *count < rival + 2 {
                let telling = keys.clone().filter(|key| language.grammar().has_telltale_ending(key)).count();
                *count += (1 + u32::from(usual == 1)) * telling as u32;
            }
        }
    }

    /// The language that leads, else `fallback`. `None` is a language without rules.
    pub(super) fn language(self, fallback: Option<Language>) -> Option<Language> {
        let count = |language: Option<Language>| language.map_or(self.other, |language| self.counts[language as usize]);
        // Technical writing in any language is full of the default one's words.
        let lead = if fallback == Some(Language::DEFAULT) { 1 } else { 2 };
        let leader = Language::ALL.map(Some).into_iter().chain([None]).max_by_key(|&language| count(language));
        leader.filter(|&leader| count(leader) >= count(fallback) + lead).unwrap_or(fallback)
    }
}

impl AddAssign for Evidence {
    fn add_assign(&mut self, more: Self) {
        self.counts = std::array::from_fn(|language| self.counts[language] + more.counts[language]);
        self.other += more.other;
    }
}
