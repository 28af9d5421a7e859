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

/// FNV-1a, cut to 24 bits so that it is the same on the machine that builds and on any that runs.
pub(crate) fn hash(key: &str) -> usize {
    let hash = key.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    ((hash ^ (hash >> 24)) & 0xff_ffff) as usize
}
