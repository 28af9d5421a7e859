//! Lemmas, parts of speech and articles.

use std::borrow::Cow;

use super::commands::{Evidence, verb_evidence};
use crate::lang::PartOfSpeech::{self, Adjective, Adverb, Noun, Verb};
use crate::lang::{Class, Language, Table, Words};

/// Words that agree in this many letters count as built on one root.
const STEM_LETTERS: usize = 5;

/// "use" for "uses", "used" and "using". A word that the dictionary lacks only loses a plural's ending.
pub(super) fn lemma(key: &str) -> Cow<'_, str> {
    let entry = Language::English.entry(key);
    if let Some(lemma) = entry.value(Table::Lemmas).filter(|_| !entry.class.intersects(Class::FUNCTION)) {
        return lemma.into();
    }
    let key = key.strip_suffix("'s").unwrap_or(key);
    let of_verb = key.strip_suffix("ing").or_else(|| key.strip_suffix("ed")).filter(|_| entry.usual_part != Some(Verb));
    if let Some(verb) = of_verb.and_then(verb_before_ending) {
        return verb;
    }
    let is_known = |word: &str| Language::English.entry(word).usual_part.is_some();
    let is_singular = key.len() <= 3 || ["ss", "us", "is"].iter().any(|ending| key.ends_with(ending));
    match key.strip_suffix('s').filter(|_| !is_singular) {
        Some(stem) if is_known(stem) => stem.into(),
        Some(stem) if stem.ends_with("ie") => format!("{}y", &stem[..stem.len() - 2]).into(),
        Some(stem) => stem.strip_suffix('e').filter(|shorter| is_known(shorter)).unwrap_or(stem).into(),
        None => key.into(),
    }
}

/// The verb that is spelled so before -ing or -ed: "use" for "us", "commit" for "committ".
fn verb_before_ending(stem: &str) -> Option<Cow<'_, str>> {
    let mut last_two = stem.chars().rev();
    let undoubled =
        last_two.next().filter(|&last| last_two.next() == Some(last)).and_then(|last| stem.strip_suffix(last));
    // One vowel and one consonant would have doubled: "hoping" is not from "hop".
    let forms = [Some(format!("{stem}e").into()), Some(stem.into()), undoubled.map(Cow::from)];
    forms.into_iter().flatten().filter(|_| stem.len() > 1).find(|form: &Cow<'_, str>| {
        let entry = Language::English.entry(form);
        entry.class.contains(Class::VERB) || entry.can_be(Verb)
    })
}

pub(super) fn stem(key: &str) -> Cow<'_, str> {
    let len = |lemma: &str| lemma.char_indices().nth(STEM_LETTERS).map_or(lemma.len(), |(end, _)| end);
    match lemma(key) {
        Cow::Borrowed(lemma) => lemma[..len(lemma)].into(),
        Cow::Owned(lemma) => lemma[..len(&lemma)].to_owned().into(),
    }
}

/// The verb of a word in -ing.
pub(super) fn base_of_gerund(key: &str) -> Option<Cow<'_, str>> {
    verb_before_ending(key.strip_suffix("ing")?).filter(|verb| verb != "be")
}

pub(super) fn part_of_speech(sentence: Words<'_>, at: usize) -> PartOfSpeech {
    let entry = sentence.entry(at);
    let usual = entry.usual_part.or_else(|| Language::English.entry(&lemma(sentence.key(at))).usual_part);
    let follows_determiner = sentence.is(at.wrapping_sub(1), Class::DETERMINER) && sentence.key(at - 1) != "that";
    match usual {
        _ if sentence.is(at, Class::ADVERB) => Adverb,
        Some(Adjective) => Adjective,
        _ if follows_determiner => Noun,
        _ if sentence.is(at, Class::FINITE) || verb_evidence(sentence, at) == Evidence::Sure => Verb,
        usual => usual.unwrap_or(Noun),
    }
}

/// "a" or "an" before a lower-case word, by its sound.
pub(super) fn indefinite_article(word: &str) -> &'static str {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| word.starts_with(prefix));
    let has_silent_h = starts(&["honest", "honor", "honour", "hour", "heir"]);
    let is_negated = starts(&["unim", "unin", "unid"]);
    let sounds_like_y_or_w = starts(&["uni", "use", "usu", "usa", "uti", "ubi", "eu", "one-", "unani"]) && !is_negated;
    if has_silent_h || (word.starts_with(['a', 'e', 'i', 'o', 'u']) && !sounds_like_y_or_w) { "an" } else { "a" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gerunds_give_their_verbs() {
        let bases = ["using", "committing", "adding", "hoping", "calling", "encrypting", "string"].map(base_of_gerund);
        let expected = [Some("use"), Some("commit"), Some("add"), Some("hope"), Some("call"), Some("encrypt"), None];
        assert_eq!(bases.each_ref().map(Option::as_deref), expected);
    }

    #[test]
    fn the_forms_of_a_word_share_its_lemma() {
        let words =
            ["tests", "tested", "queries", "boxes", "children", "wrote", "user's", "webhooks", "status", "need"];
        let expected = ["test", "test", "query", "box", "child", "write", "user", "webhook", "status", "need"];
        assert_eq!(words.map(lemma), expected);
    }

    #[test]
    fn the_article_goes_by_sound() {
        let words = ["old", "honest", "unusual", "uninformed", "useful", "unique", "european", "hard"];
        assert_eq!(words.map(indefinite_article), ["an", "an", "an", "an", "a", "a", "a", "a"]);
    }
}
