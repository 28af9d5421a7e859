//! Matches suffixes against keys. In a pattern, `A` is a or e, `I` is i or u, and `D` is d or t; since keys have no
//! diacritics, that covers all of vowel harmony.

fn fits(pattern: &str, letters: &str) -> bool {
    pattern.bytes().zip(letters.bytes()).all(|(wanted, letter)| match wanted {
        b'A' => matches!(letter, b'a' | b'e'),
        b'I' => matches!(letter, b'i' | b'u'),
        b'D' => matches!(letter, b'd' | b't'),
        _ => wanted == letter,
    })
}

/// What follows the pattern at the start of `letters`.
pub(super) fn after<'k>(letters: &'k str, pattern: &str) -> Option<&'k str> {
    letters.split_at_checked(pattern.len()).filter(|(head, _)| fits(pattern, head)).map(|(_, rest)| rest)
}

/// What comes before the pattern at the end of `letters`.
pub(super) fn before<'k>(letters: &'k str, pattern: &str) -> Option<&'k str> {
    let (rest, tail) = letters.split_at_checked(letters.len().checked_sub(pattern.len())?)?;
    fits(pattern, tail).then_some(rest)
}

pub(super) fn starts_with_any(letters: &str, patterns: &[&str]) -> bool {
    patterns.iter().any(|pattern| after(letters, pattern).is_some())
}

pub(super) fn ends_with_any(letters: &str, patterns: &[&str]) -> bool {
    patterns.iter().any(|pattern| before(letters, pattern).is_some())
}

pub(super) fn is_any(letters: &str, patterns: &[&str]) -> bool {
    patterns.iter().any(|pattern| after(letters, pattern) == Some(""))
}

pub(super) fn is_vowel(letter: char) -> bool {
    matches!(letter, 'a' | 'e' | 'i' | 'o' | 'u')
}
