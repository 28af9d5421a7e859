//! Cuts and measures text for a layout.

use prompthone_project::text::{head, visible};

/// The visible start of the first line of `text`. The cost does not grow with the length of the line.
pub(crate) fn line_head(text: &str, max_chars: usize) -> String {
    let line: String = text.chars().take_while(|c| !is_line_end(c)).take(max_chars + 1).collect();
    head(&line, max_chars)
}

/// The visible end of the last line of `text`. The cost does not grow with the length of the line.
pub(crate) fn line_tail(text: &str, max_chars: usize) -> String {
    let mut backwards = text.chars().rev().take_while(|c| !is_line_end(c)).fuse();
    let mut tail: Vec<char> = backwards.by_ref().take(max_chars).collect();
    tail.extend(backwards.next().map(|_| '…'));
    visible(&tail.into_iter().rev().collect::<String>())
}

fn is_line_end(c: &char) -> bool {
    matches!(c, '\n' | '\r')
}

/// The number of the line that holds the byte at `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset.min(text.len())]).count() + 1
}

/// The width of a column that holds `cells`. Capped, since formatting panics on a width beyond 16 bits.
pub(crate) fn widest(cells: impl Iterator<Item = impl AsRef<str>>) -> usize {
    const MAX_COLUMN_CHARS: usize = 80;
    cells.map(|cell| cell.as_ref().chars().count()).max().unwrap_or(0).min(MAX_COLUMN_CHARS)
}
