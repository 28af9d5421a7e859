//! Names, which keep their spelling but for a listed few.

use rustc_hash::FxHashSet;

use super::{Findings, Part};
use crate::analysis::Sentence;
use crate::contract::terms::Role;
use crate::lang::{Class, Language, Table};
use crate::text::{TokenKind, key_of};

/// The spelling that a name has in both languages: "İstanbul'da" is "istanbul", "Almanya" is "germany".
pub(super) fn name_key(sentence: Sentence<'_>, at: usize) -> String {
    let bare = sentence.key(at).split('\'').next().unwrap_or_default();
    let entry = sentence.language().map(|language| language.entry(bare));
    let listed = entry.and_then(|entry| entry.value(Table::Languages).or_else(|| entry.value(Table::Names)));
    listed.map_or_else(|| bare.to_owned(), key_of)
}

/// The same for a name that each language spells by its sound: "Kapadokya" and "Cappadocia".
fn consonants(key: &str) -> String {
    let mut sounds: Vec<char> = key.chars().filter(|&letter| !"aeiouyh".contains(letter)).collect();
    sounds.iter_mut().filter(|letter| matches!(letter, 'c' | 'q')).for_each(|letter| *letter = 'k');
    sounds.dedup();
    sounds.into_iter().collect()
}

/// A capitalised word among others may be a title that translates, so only one that stands alone must stay.
pub(super) fn names(from: Part<'_>, to: Part<'_>, findings: &mut Findings) {
    let words = to.reading.0.sentences().flat_map(|sentence| (0..sentence.len()).map(move |at| (sentence, at)));
    let mut known: FxHashSet<String> = FxHashSet::default();
    for (sentence, at) in words {
        let key = if sentence.protection(at).is_some() { key_of(sentence.text(at)) } else { name_key(sentence, at) };
        known.extend(
            key.split(|c: char| !c.is_alphanumeric())
                .flat_map(|part| [part, part.trim_end_matches('s')])
                .map(str::to_owned),
        );
    }
    let capitals =
        to.terms.iter().filter(|term| term.role == Role::Name).filter_map(|term| Some((to.sentence(term)?, term)));
    let sounds: FxHashSet<String> = capitals
        .map(|(sentence, term)| consonants(&name_key(sentence, sentence.position_of(term.span().start))))
        .collect();
    known.extend(from.reading.0.answer_language().map(|(_, name)| key_of(name)));
    for term in from.terms.iter().filter(|term| term.role == Role::Name) {
        let Some(sentence) = from.sentence(term).filter(|sentence| sentence.is_prose()) else {
            continue;
        };
        let at = sentence.position_of(term.span().start);
        let is_titled = |near: usize| {
            sentence.kind(near) == Some(TokenKind::Word) && sentence.text(near).starts_with(char::is_uppercase)
        };
        let stands_alone = !is_titled(at + 1)
            && !sentence.is_number(at + 1)
            && (!is_titled(at.wrapping_sub(1))
                || (sentence.command_verb() == Some(at - 1) && sentence.body_len() < sentence.len()))
            && !sentence.is_label();
        let key = name_key(sentence, at);
        let stem = key.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default().trim_end_matches('s');
        let is_stressed = crate::text::is_shouted(sentence.text(at))
            && (key.len() != 3 || !sentence.text(at).is_ascii() || sentence.command_verb() == Some(at));
        let is_person =
            [at, at.wrapping_sub(1)].into_iter().any(|first| sentence.grammar().starts_full_name(*sentence, first));
        if (stands_alone || is_person || Language::DEFAULT.entry(stem).class.contains(Class::NAME))
            && !is_stressed
            && !(consonants(stem).len() > 3 && sounds.contains(&consonants(stem)))
            && known.insert(stem.to_owned())
        {
            findings.missing("name", from, &term.span());
        }
    }
}
