//! Splits text into the pieces that are merged separately, as each encoding's regular expression does.
//!
//! Each function takes the start of a piece, which must be before the end of the text, and returns its end.

use crate::classes::{class_at, letters_end, run_end};
use crate::layout::class::{LETTER, LOWER, NEWLINE, NUMBER, SPACE, SYMBOL, UPPER};

/// In `o200k_base`, a word ends where lower case turns to upper case, and keeps its contraction.
#[inline(always)]
pub(crate) fn o200k_piece_end(text: &str, start: usize) -> usize {
    match word_start(text, start, UPPER | LOWER) {
        Some(at) => {
            let end = cased_word_end(text, at);
            contraction_end(text, end).unwrap_or(end)
        }
        None => non_word_end(text, start, b"\r\n/"),
    }
}

/// In `cl100k_base`, a word is any run of letters, and a contraction is a piece of its own.
#[inline(always)]
pub(crate) fn cl100k_piece_end(text: &str, start: usize) -> usize {
    if let Some(end) = contraction_end(text, start) {
        return end;
    }
    match word_start(text, start, LETTER) {
        Some(at) => letters_end(text, at, LETTER),
        None => non_word_end(text, start, b"\r\n"),
    }
}

/// Where the letters begin if the piece is a word, which may have one leading space or symbol.
#[inline(always)]
fn word_start(text: &str, start: usize, letters: u8) -> Option<usize> {
    let (first, width) = class_at(text, start);
    if first & letters != 0 {
        return Some(start);
    }
    (first & (NEWLINE | NUMBER) == 0 && class_at(text, start + width).0 & letters != 0).then_some(start + width)
}

/// Matches `UPPER* LOWER+`, or failing that `UPPER+`.
#[inline(always)]
fn cased_word_end(text: &str, mut at: usize) -> usize {
    // Where a regular expression would backtrack to if no lower-case letter follows.
    let mut last_caseless_end = None;
    loop {
        let (flags, width) = class_at(text, at);
        match flags & (UPPER | LOWER) {
            0 => return last_caseless_end.unwrap_or(at),
            LOWER => return letters_end(text, at + width, LOWER),
            UPPER => {}
            _ => last_caseless_end = Some(at + width),
        }
        at += width;
    }
}

/// Matches `'s`, `'t`, `'m`, `'d`, `'re`, `'ve` and `'ll` in any case.
#[inline(always)]
fn contraction_end(text: &str, at: usize) -> Option<usize> {
    let [b'\'', first, rest @ ..] = text.as_bytes().get(at..)? else { return None };
    match (first.to_ascii_lowercase(), rest.first().map(u8::to_ascii_lowercase)) {
        (b's' | b't' | b'm' | b'd', _) => Some(at + 2),
        // The last is the long s, U+017F, which Unicode folds to `s`.
        (b'r' | b'v', Some(b'e')) | (b'l', Some(b'l')) | (0xc5, Some(0xbf)) => Some(at + 3),
        _ => None,
    }
}

/// Matches up to three digits, white space, or symbols with one optional space before and any of `trailers` after.
#[inline(always)]
fn non_word_end(text: &str, start: usize, trailers: &[u8]) -> usize {
    let bytes = text.as_bytes();
    let symbols_start = start + usize::from(bytes.get(start) == Some(&b' '));
    let mut end = run_end(text, symbols_start, SYMBOL);
    if end > symbols_start {
        while bytes.get(end).is_some_and(|byte| trailers.iter().any(|trailer| trailer == byte)) {
            end += 1;
        }
        end
    } else if class_at(text, start).0 & NUMBER != 0 {
        number_end(text, start)
    } else {
        space_end(text, start)
    }
}

fn number_end(text: &str, mut at: usize) -> usize {
    for _ in 0..3 {
        let (flags, width) = class_at(text, at);
        if flags & NUMBER == 0 {
            break;
        }
        at += width;
    }
    at
}

/// White space runs through its last line break. Without one, it leaves its last character to the piece that follows.
///
/// tiktoken's `cl100k_base` pattern does not cut after that line break at the very end of the text. No token spans
/// such a cut, so the count is the same.
fn space_end(text: &str, start: usize) -> usize {
    let (first, width) = class_at(text, start);
    let (mut last_start, mut at) = (start, start + width);
    let mut last_break_end = (first & NEWLINE != 0).then_some(at);
    loop {
        let (flags, width) = class_at(text, at);
        if flags & SPACE == 0 {
            break;
        }
        last_start = at;
        at += width;
        if flags & NEWLINE != 0 {
            last_break_end = Some(at);
        }
    }
    last_break_end.unwrap_or(if at < text.len() && last_start > start { last_start } else { at })
}
