//! Makes text safe and short enough to show.

use std::fmt::Display;

const MAX_QUOTED_CHARS: usize = 60;
const CONTROL_PICTURES: u32 = 0x2400;

/// Whether a terminal would act on the character: the controls, and the marks that break or reorder a line.
pub fn is_obeyed(c: char) -> bool {
    (c.is_control() && c != '\t')
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Replaces every character that a terminal would obey, line ends included, with a symbol.
pub fn visible(text: &str) -> String {
    let symbol = |c: char| match c {
        _ if !is_obeyed(c) => c,
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().filter(|&c| c != '\u{feff}').map(symbol).collect()
}

/// Like [`visible`], but keeps the lines.
pub fn visible_lines(text: &str) -> String {
    let lines: Vec<String> = text.split('\n').map(|line| visible(line.strip_suffix('\r').unwrap_or(line))).collect();
    lines.join("\n")
}

/// The visible start of `text`, with an ellipsis if there is more than `max_chars`.
pub fn head(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((cut, _)) => format!("{}…", visible(&text[..cut])),
        None => visible(text),
    }
}

/// A short quotation on one line.
pub fn quoted(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().take(MAX_QUOTED_CHARS).collect();
    format!("\"{}\"", head(&words.join(" "), MAX_QUOTED_CHARS))
}

/// "1 token", "2 tokens".
pub fn counted<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    format!("{number} {noun}{}", if number == N::from(1) { "" } else { "s" })
}

/// The line that holds a byte, from 1.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..offset]).count()
}
