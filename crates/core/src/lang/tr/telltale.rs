//! What marks a word as Turkish, even when it is typed without diacritics.

use super::suffix::ends_with_any;
use super::verbs::{self, Form};
use crate::lang::detect::TELLING;
use crate::lang::lexicon::Entries;
use crate::lang::{Class, Language};

/// Rare at the end of a word in other languages that use the Latin alphabet.
const ENDINGS: &[&str] = &[
    "lArI",
    "lArIn",
    "lArInI",
    "lArInA",
    "lArdA",
    "lArdAn",
    "lArlA",
    "sInI",
    "sInIn",
    "IndAn",
    "sIndA",
    "DAki",
    "Iyor",
    "IyorIm",
    "IyorIz",
    "mAlIdIr",
    "mAlIsIn",
    "Abilir",
    "AbilirsIn",
    "AcAk",
    "ArAk",
    "mAktAdIr",
    "mAk",
    "DIgI",
    "AylA",
    "sInIz",
];

pub(super) fn has_telltale_ending(key: &str) -> bool {
    const SHORTEST_WORD: usize = 5;
    // A short stem may start a foreign word by chance, as "seç" does "section".
    let is_common_verb = || {
        verbs::parse(key).is_some_and(|verb| {
            (verb.stem.len() > 3 || !matches!(verb.form, Form::Positive | Form::DenialOrNoun))
                && verb.form != Form::Command
                && Language::Turkish.entry(&verb.stem).class.contains(Class::VERB)
        })
    };
    key.len() >= SHORTEST_WORD && (ends_with_any(key, ENDINGS) || (may_start_with_verb(key) && is_common_verb()))
}

/// How much a word speaks for Turkish. `is_plain` tells that it has no letter outside ASCII.
#[inline]
pub(in crate::lang) fn evidence(word: &str, is_plain: bool, entries: &Entries) -> usize {
    /// A word of up to this many bytes may well be a word of another language too.
    const LONGEST_CHANCE_MATCH: usize = 4;
    let [english, turkish] = [Language::English, Language::Turkish].map(|language| &entries[language as usize]);
    // No branches, since which words are listed is hard to predict.
    // Nouns that are listed for their endings are left out: many are loan words.
    let is_alone = (word.len() > LONGEST_CHANCE_MATCH)
        & turkish.is_listed()
        & !english.is_listed()
        & !turkish.class.contains(Class::NOUN);
    // "Test ekle" is Turkish: English words serve there as nouns, but never the other way round.
    let is_verb = (word.len() >= LONGEST_CHANCE_MATCH) & turkish.class.contains(Class::VERB) & english.class.is_empty();
    let is_telling = match is_plain {
        true => turkish.class.intersects(TELLING) & !turkish.class.contains(Class::ROOT),
        false => turkish.class.intersects(TELLING) || word.contains(['ğ', 'ı', 'ş', 'İ', 'Ğ', 'Ş']),
    };
    usize::from(is_verb) + usize::from(is_alone | is_telling)
}

/// Spares most foreign words the parse. A stem's last letter may change before an ending: "ed-ecek", "ist-iyor".
fn may_start_with_verb(key: &str) -> bool {
    let is_verb = |stem: &str| Language::Turkish.entry(stem).class.contains(Class::VERB);
    const LONGEST_STEM: usize = 16;
    let mut stems = (2..key.len().min(LONGEST_STEM)).filter_map(|len| key.get(..len));
    key.as_bytes().windows(3).any(|letters| letters == b"yor")
        || stems.any(|stem| is_verb(stem) || stem.strip_suffix('d').is_some_and(|start| is_verb(&format!("{start}t"))))
}
