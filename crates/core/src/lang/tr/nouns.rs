//! The endings of nouns and adjectives.

use super::suffix::{before, ends_with_any, is_any};
use super::verbs::is_noun;

/// Longer ones first.
const ENDINGS: &[&str] = &[
    "DAki", "lAr", "DAn", "nIn", "ylA", "DIr", "sIz", "lIk", "DA", "In", "lA", "lI", "sI", "yI", "yA", "nI", "I", "A",
];

/// No real word has more endings.
const MOST_ENDINGS: usize = 6;

/// Equal for the forms of one noun; not always a word itself. An apostrophe shows where the endings start.
pub(super) fn stem(key: &str) -> &str {
    const SHORTEST_STEM: usize = 3;
    if let Some((name, _)) = key.split_once('\'').filter(|(name, _)| !name.is_empty()) {
        return name;
    }
    (0..MOST_ENDINGS).fold(key, |word, _| {
        ENDINGS
            .iter()
            .filter_map(|ending| before(word, ending))
            .find(|rest| rest.len() >= SHORTEST_STEM)
            .unwrap_or(word)
    })
}

/// Whether the letters are nothing but noun endings.
pub(super) fn are_endings(letters: &str) -> bool {
    let strip = |rest: &&str| ENDINGS.iter().find_map(|ending| before(rest, ending)).map(|rest| &letters[..rest.len()]);
    std::iter::successors(Some(letters), strip)
        .take(MOST_ENDINGS + 1)
        .any(|rest| matches!(rest, "" | "n" | "m" | "im" | "um" | "'"))
}

/// Each way to read the key as a noun and its endings, longest noun first.
pub(super) fn splits(key: &str) -> impl Iterator<Item = (&str, &str)> {
    const LONGEST_NOUN: usize = 16;
    let splits = (2..key.len().min(LONGEST_NOUN)).rev().filter_map(|len| key.split_at_checked(len));
    splits.filter(|(_, endings)| are_endings(endings))
}

/// "Şekersiz", "izinsizce": the word without -sIz, which means "without".
pub(super) fn lacked(key: &str) -> Option<&str> {
    let adjective = ["", "cA", "DIr", "DI", "sA", "lAr"].into_iter().filter_map(|ending| before(key, ending));
    // "Gelmişiz" ends in -mIş and -Iz.
    adjective
        .filter(|word| !is_noun(word) && !ends_with_any(word, &["mIsIz"]))
        .find_map(|word| before(word, "sIz"))
        .filter(|noun| noun.len() >= 2)
}

/// "Değil" or "yok", with any ending of tense or person.
pub(super) fn is_negative_particle(key: &str) -> bool {
    const AFTER_YOK: &[&str] =
        &["", "tur", "tu", "tum", "tun", "tuk", "tular", "mus", "sa", "ken", "um", "uz", "lar", "sunuz"];
    key.starts_with("degil") || key.strip_prefix("yok").is_some_and(|ending| is_any(ending, AFTER_YOK))
}

pub(super) fn is_ablative(key: &str) -> bool {
    ends_with_any(key, &["DAn"])
}

/// Whether the word looks like a definite object or a goal, as "kayıtları" and "dosyaya" do.
pub(super) fn is_object(key: &str) -> bool {
    ends_with_any(key, &["lArI", "lArA", "yI", "yA", "InI", "InA", "'I", "'A"])
        || matches!(key, "bunu" | "sunu" | "onu" | "bana" | "beni")
}

/// Whether the endings single out a known thing: "tabloyu", "tablonun", "tablodaki".
pub(super) fn is_definite(key: &str) -> bool {
    ends_with_any(key, &["yI", "nI", "nIn", "ki", "DAn"])
}

/// "By doing", "with" or "to": "ekleyerek", "verilerle", "v2'ye".
pub(super) fn is_manner(key: &str) -> bool {
    ends_with_any(key, &["ArAk", "ylA", "lArlA", "'A", "'yA"])
}

/// "Kullanmadan": without doing.
pub(super) fn is_omission(key: &str) -> bool {
    ends_with_any(key, &["mAdAn", "mAksIzIn"])
}
