//! A version of a file as a report quotes it.

use std::ops::Range;

use prompthone_core::Passage;
use prompthone_core::internal::hide_secrets;

pub(super) struct Text {
    /// Hiding the secrets keeps every offset.
    pub(super) whole: String,
    line_ends: Vec<usize>,
}

impl Text {
    pub(super) fn new(text: &str) -> Self {
        let line_ends = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
        Self { whole: hide_secrets(text).into_owned(), line_ends }
    }

    pub(super) fn line_at(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    pub(super) fn lines_of(&self, passage: &Passage) -> Range<usize> {
        self.line_at(passage.start)..self.line_at(passage.end.saturating_sub(1)) + 1
    }

    /// A passage's own text may be cut short.
    pub(super) fn quote(&self, passage: &Passage) -> &str {
        self.whole.get(passage.start..passage.end).unwrap_or_default()
    }
}

/// "line 4", "lines 4–6, 9".
pub(super) fn line_list(lines: impl IntoIterator<Item = usize>) -> String {
    let mut lines: Vec<usize> = lines.into_iter().collect();
    lines.sort_unstable();
    lines.dedup();
    let runs = lines.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    });
    format!("line{} {}", if lines.len() == 1 { "" } else { "s" }, listed(runs.collect()))
}

/// The first few, and how many more there are.
pub(super) fn listed(items: Vec<String>) -> String {
    const ROOM: usize = 160;
    let ends = items.iter().scan(0, |end, item| {
        *end += item.len() + 2;
        Some(*end)
    });
    match items.split_at_checked(ends.take_while(|&end| end <= ROOM).count().max(1)) {
        Some((first, rest)) if rest.len() > 1 => format!("{} and {} more", first.join(", "), rest.len()),
        _ => items.join(", "),
    }
}
