//! Turkish letter case, where I pairs with ı and İ with i.

use unicode_normalization::UnicodeNormalization;

use crate::text::is_shouted;

/// Lower case in NFC, with every diacritic kept.
pub(super) fn lower_case(word: &str) -> String {
    // "Icerik" and "Instagram" were typed without Turkish letters, so their I stands for İ.
    if word.is_ascii() && !is_shouted(word) {
        return word.to_ascii_lowercase();
    }
    let dotted = word.nfc().map(|letter| match letter {
        'I' => 'ı',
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
