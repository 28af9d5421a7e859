//! Counts the tokens in a text, piece by piece.
//!
//! A piece starts as single bytes. The two neighbours that form the token of lowest rank are merged, leftmost first,
//! until no two form a token.

use crate::merge_batch::MergeBatch;
use crate::merge_long;
use crate::vocabulary::Vocabulary;

pub(crate) fn count(text: &str, vocabulary: &Vocabulary, piece_end: impl Fn(&str, usize) -> usize) -> usize {
    // A merge step scans a piece's whole capacity, so the many short pieces get a batch of their own.
    let mut short = MergeBatch::<16>::new(vocabulary);
    let mut medium = MergeBatch::<64>::new(vocabulary);
    let (mut start, mut tokens) = (0, 0);
    while start < text.len() {
        let length = piece_end(text, start) - start;
        let rest = &text.as_bytes()[start..];
        match length {
            1 => tokens += 1,
            _ if vocabulary.is_token(rest, length) => tokens += 1,
            ..16 => short.add(&rest[..length]),
            16..64 => medium.add(&rest[..length]),
            _ => tokens += merge_long::count(vocabulary, &rest[..length]),
        }
        start += length;
    }
    tokens + short.finish() + medium.finish()
}
