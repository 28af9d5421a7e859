//! How Turkish is spelled: letter case, where I pairs with ı and İ with i, and the sound changes of endings.

use unicode_normalization::UnicodeNormalization;

use super::suffix::is_vowel;
use crate::lang::{Class, Language, Words};
use crate::text::{capitalize, is_shouted, key_of};

/// Lower case in NFC, with every diacritic kept.
pub(super) fn lower_case(word: &str) -> String {
    // "Icerik" and the name in "Instagram'ı" were typed without Turkish letters, so their I stands for İ.
    let name = word.split(['\'', '’']).next().unwrap_or(word);
    let has_dotless_i = !name.is_ascii() || is_shouted(name);
    let dotted = word.nfc().map(|letter| match letter {
        'I' if has_dotless_i => 'ı',
        'İ' => 'i',
        '’' => '\'',
        other => other,
    });
    dotted.flat_map(char::to_lowercase).collect()
}

/// The start of a word that spells `stem`, a key, with its sound changes undone: "Ed" of "Eder" is "Et".
pub(super) fn spell_stem(word: &str, stem: &str) -> String {
    let letters = word.nfc().zip(stem.chars());
    letters
        .map(|(letter, key)| match (letter, key) {
            ('d', 't') => 't',
            ('D', 't') => 'T',
            ('i', 'e') => 'e',
            ('İ' | 'I', 'e') => 'E',
            _ => letter,
        })
        .collect()
}

/// Whether the writer leaves out diacritics. A short sentence may simply need none, so it takes a sign.
pub(super) fn lacks_diacritics(sentence: Words<'_>) -> bool {
    const UNDOTTED: &[&str] = &["lari", "larini", "mani", "manizi", "ayi", "asini"];
    let shows_it = |at: usize| {
        // "Misin" and "mısın" are both correct.
        (sentence.is(at, Class::ACCENTED) && !sentence.is(at, Class::QUESTION))
            || UNDOTTED.iter().any(|ending| sentence.key(at).ends_with(ending))
            || (sentence.key(at).ends_with("ar") && sentence.key(at + 1).starts_with("misin"))
    };
    (0..sentence.len()).all(|at| !sentence.is_word(at) || sentence.text(at).is_ascii())
        && (0..sentence.len()).any(shows_it)
}

/// The first letter of the word at a position, as a capital.
pub(super) fn capital(sentence: Words<'_>, at: usize) -> String {
    let is_english = || {
        let name = sentence.key(at).split('\'').next().unwrap_or_default();
        Language::English.entry(name).class.contains(Class::VERB)
    };
    match sentence.text(at).chars().next() {
        Some('i') if !lacks_diacritics(sentence) && !is_english() => "İ".to_owned(),
        initial => capitalize(&String::from_iter(initial)),
    }
}

/// The polite plural of a command or a ban: "yazın", "edin", "silmeyin".
pub(super) fn plural(command: &str, is_undotted: bool) -> String {
    let last_word = command.rsplit(' ').next().unwrap_or_default();
    let key = key_of(last_word);
    let vowel = match lower_case(last_word).chars().rfind(|&letter| "aâeıiîoöuüû".contains(letter)) {
        Some('a' | 'â' | 'ı') if !is_undotted => 'ı',
        Some('o' | 'u' | 'û') => 'u',
        Some('ö' | 'ü') => 'ü',
        _ => 'i',
    };
    let softens = Language::Turkish.entry(&key).class.contains(Class::SOFTENING);
    let (stem, joint) = match command.strip_suffix(['t', 'T']).filter(|_| softens) {
        Some(stem) => (stem, "d"),
        None => (command, if key.ends_with(is_vowel) { "y" } else { "" }),
    };
    let ending = format!("{joint}{vowel}n");
    match is_shouted(last_word) {
        true if is_undotted => format!("{stem}{}", ending.to_uppercase()),
        true => format!("{stem}{}", ending.replace('i', "İ").to_uppercase()),
        false => format!("{stem}{ending}"),
    }
}
