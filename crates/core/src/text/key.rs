//! The spelling under which words are looked up. Words are folded one by one, since folding a whole text would
//! shift its offsets. The build script folds the word lists with this same code.

/// Appends the look-up key of `word`. Turkish letters lose their marks, since people often type without them.
pub(crate) fn push_key(word: &str, keys: &mut String) {
    if word.is_ascii() {
        let start = keys.len();
        keys.push_str(word);
        keys[start..].make_ascii_lowercase();
        return;
    }
    for letter in word.chars().flat_map(char::to_lowercase).filter(|&letter| !is_mark(letter)) {
        keys.push(match letter {
            'ç' => 'c',
            'ğ' => 'g',
            'ı' | 'î' => 'i',
            'ö' => 'o',
            'ş' => 's',
            'ü' | 'û' => 'u',
            'â' => 'a',
            '’' => '\'',
            other => other,
        });
    }
}

/// A combining accent, as in decomposed text.
pub(crate) fn is_mark(letter: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&letter)
}

/// The bytes at both ends of a key. With its length, they are all of one that has eight or fewer.
#[inline]
pub(crate) fn ends(key: &[u8]) -> u64 {
    match (key.first_chunk(), key.last_chunk(), key) {
        (Some(&first), Some(&last), _) => {
            u64::from(u32::from_le_bytes(first)) << 32 | u64::from(u32::from_le_bytes(last))
        }
        (.., []) => 0,
        _ => u64::from_le_bytes([key[0], key[key.len() / 2], key[key.len() - 1], 0, 0, 0, 0, 0]),
    }
}

/// One of 64 bits, for sets of keys that may hold too many.
#[inline]
pub(crate) fn bit(key: &str) -> u64 {
    1 << (hash(key) % 64)
}

/// The part of a hash that a slot keeps, by which most other keys are told from its own without reading that.
#[inline]
pub(crate) fn tag(hash: usize) -> u8 {
    (hash >> 16) as u8
}

/// The build script and the engine must agree on it, on every platform. It has no loop, whose end is hard to predict.
#[inline]
pub(crate) fn hash(key: &str) -> usize {
    (ends(key.as_bytes()).wrapping_add((key.len() as u64) << 8).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize
}
