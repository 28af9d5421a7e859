//! The code in backticks that an edit brought and that is no identifier or flag: a pattern, a key, a file or a command.
//! The number of a release counts too.

use std::collections::HashSet;

use prompthone_project::code_names::is_identifier;

use super::file::File;
use super::names;

const LENGTH: std::ops::RangeInclusive<usize> = 6..=60;
/// Each costs a search of the old text.
const MOST_SOUGHT: usize = 100;

/// Each once, as the code would spell it.
pub(super) fn new_ones<'d>(file: &'d File<'_>) -> Vec<&'d str> {
    let old = &file.quoted[0];
    if old.whole.is_empty() {
        return Vec::new();
    }
    let spans = file.quotes(1).flat_map(|words| words.split('`').skip(1).step_by(2));
    let spans = spans.map(|code| {
        code.trim_start_matches("~/").trim_end_matches("(...)").trim_end_matches("()").trim_end_matches('/')
    });
    let is_literal = |code: &&str| {
        // Identifiers, flags and scripts have rows of their own.
        let is_told =
            is_identifier(code.trim_end_matches('='), false) || code.starts_with('-') || code.contains(" run ");
        LENGTH.contains(&code.len()) && !is_common(code) && !is_told && !code.contains('\n')
    };
    let mut seen = HashSet::new();
    let words = file.quotes(1).flat_map(names::values).map(|word| word.trim_end_matches('.'));
    let found = spans
        .filter(is_literal)
        .chain(words.filter(|word| is_release(word)))
        .filter(|code| seen.insert(*code))
        .take(MOST_SOUGHT);
    found.filter(|code| !old.whole.contains(code)).collect()
}

/// As `1.20.3` is.
fn is_release(word: &str) -> bool {
    word.split('.').count() == 3 && word.split('.').all(|part| part.parse::<u16>().is_ok())
}

/// A short version or a word stands in many senses.
fn is_common(code: &str) -> bool {
    !code.contains(char::is_alphabetic) || code.starts_with(['"', '\'']) || code.chars().all(char::is_alphabetic)
}
