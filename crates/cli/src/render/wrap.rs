//! Fits text to a number of terminal columns.

use unicode_width::UnicodeWidthStr;

/// Breaks one line at spaces, and inside a word that is too long. `line` must hold no control characters but tabs.
pub(crate) fn wrapped(line: &str, width: usize) -> Vec<String> {
    let mut rows = Vec::new();
    let mut row = String::new();
    for word in line.replace('\t', "    ").split_inclusive(' ') {
        let pieces = if word.trim_end().width() > width { word.split("").collect() } else { vec![word] };
        for piece in pieces {
            if !row.is_empty() && !piece.trim_end().is_empty() && row.width() + piece.trim_end().width() > width {
                rows.push(row.trim_end().to_owned());
                row.clear();
            }
            row += piece;
        }
    }
    rows.push(row.trim_end().to_owned());
    rows
}

/// The spaces that bring `text` to `width` columns.
pub(crate) fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}
