//! Endings that mark a word as Turkish even when it is typed without diacritics.

use super::suffix::ends_with_any;
use super::verbs::{self, Form};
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

pub(in crate::lang) fn has_telltale_ending(key: &str) -> bool {
    const SHORTEST_WORD: usize = 5;
    // A short stem may start a foreign word by chance, as "seç" does "section".
    let is_common_verb = || {
        verbs::parse(key).is_some_and(|verb| {
            (verb.stem.len() > 3 || !matches!(verb.form, Form::Positive | Form::DenialOrNoun))
                && verb.form != Form::Command
                && Language::Turkish.class(&verb.stem).contains(Class::VERB)
        })
    };
    key.len() >= SHORTEST_WORD && (ends_with_any(key, ENDINGS) || is_common_verb())
}
