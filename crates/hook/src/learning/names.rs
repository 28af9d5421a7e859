//! Tells the names of things from the words around them.

use prompthone_core::internal::hide_secrets;

use super::{Signal, UNKNOWN};

const MAX_NAME_BYTES: usize = 200;

/// The code spans and paths in a message, in order. Fenced blocks are content, not names.
pub(crate) fn named_in(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let mut names = Vec::new();
    for line in text.split("```").step_by(2).flat_map(str::lines) {
        let pieces: Vec<&str> = line.split('`').collect();
        for (index, piece) in pieces.iter().enumerate() {
            let is_code_span = index % 2 == 1 && index + 1 < pieces.len();
            if is_code_span {
                names.extend(Some(without_position(piece.trim())).filter(|span| is_name(span)));
            } else {
                names.extend(
                    piece.split_whitespace().map(bare_word).filter(|word| has_extension(word) && is_path(word)),
                );
            }
        }
    }
    names.into_iter()
}

/// `target` if the ledger may hold it, which is so for a path without a secret and for a signal's name.
pub fn storable(target: &str) -> &str {
    let is_harmless_path = is_path(target) && hide_secrets(target) == target;
    if is_harmless_path || Signal::named(target).is_some() { target } else { UNKNOWN }
}

/// Strict enough to keep out phrases, URLs and addresses.
fn is_path(word: &str) -> bool {
    let after_drive = word.get(1..).and_then(|rest| rest.strip_prefix(":\\"));
    let fits = |c: char| c.is_alphanumeric() || "/\\._-~+[]()".contains(c);
    is_name(word)
        && after_drive.unwrap_or(word).chars().all(fits)
        && (word.contains(['/', '\\']) || has_extension(word))
}

/// The path, then each shorter ending of it: `src/a.rs`, `a.rs`.
pub(crate) fn endings(path: &str) -> impl Iterator<Item = &str> {
    std::iter::once(path).chain(path.match_indices(['/', '\\']).map(move |(slash, _)| &path[slash + 1..]))
}

/// Whether two names are equal, or one is a fuller path to the other.
pub(crate) fn are_alike(a: &str, b: &str) -> bool {
    endings(a).any(|ending| ending == b) || endings(b).any(|ending| ending == a)
}

fn is_name(text: &str) -> bool {
    text.len() <= MAX_NAME_BYTES && text.contains(char::is_alphabetic)
}

fn has_extension(word: &str) -> bool {
    word.rsplit_once('.').is_some_and(|(stem, extension)| {
        // "e.g" and "i.e" are not files, though "a.rs" and "main.c" are.
        stem.len() + extension.len() > 2
            && extension.len() <= 8
            && extension.starts_with(|c: char| c.is_ascii_lowercase())
            && extension.chars().all(|c| c.is_ascii_alphanumeric())
    })
}

/// A word less the punctuation around it, an `@` mention's sign and a Turkish ending after an apostrophe.
fn bare_word(word: &str) -> &str {
    let word = word.trim_start_matches(['(', '[', '"', '\'', '*', '@']);
    let word = word.split(['\'', '’', ']']).next().unwrap_or(word);
    without_position(word.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', '"', '*']))
}

/// `a.rs` for `a.rs:12:3`.
fn without_position(name: &str) -> &str {
    match name.split_once(':') {
        Some((path, position)) if has_extension(path) && position.starts_with(|c: char| c.is_ascii_digit()) => path,
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_spans_and_files_are_names() {
        let text =
            "See (src/a.rs:12), `parse_args` and **main.c**.\n```\nlet x = b.len;\n```\n@app.py'yi aç, then `open";
        assert_eq!(named_in(text).collect::<Vec<_>>(), ["src/a.rs", "parse_args", "main.c", "app.py"]);
    }

    #[test]
    fn prose_is_no_name() {
        let text = "Read and/or write, e.g. v1.2 or 3.14 at https://example.com/a.html; mail a@example.com. Done.Next";
        assert_eq!(named_in(text).next(), None);
    }
}
