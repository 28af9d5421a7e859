//! A document's text, and the way between its byte offsets and the client's lines and characters.

use std::ops::Range as Span;

use lsp_types::{Position, Range, TextDocumentContentChangeEvent as Change, TextEdit};
use prompthone_core::Edit;

/// A long line has a mark this often, so that no conversion takes time in the length of the line.
const BYTES_BETWEEN_MARKS: usize = 1024;

/// What a position's `character` counts.
#[derive(Clone, Copy)]
pub(super) enum Unit {
    Utf8,
    Utf16,
    Utf32,
}

impl Unit {
    pub(super) const ALL: [Self; 3] = [Self::Utf8, Self::Utf16, Self::Utf32];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Utf16 => "utf-16",
            Self::Utf32 => "utf-32",
        }
    }

    fn width(self, c: char) -> u32 {
        match self {
            Self::Utf8 => c.len_utf8() as u32,
            Self::Utf16 => c.len_utf16() as u32,
            Self::Utf32 => 1,
        }
    }

    fn count(self, text: &str) -> u32 {
        text.chars().map(|c| self.width(c)).sum()
    }
}

pub(super) struct Text {
    content: String,
    unit: Unit,
    /// Places whose offset and position are both known, in order. The start of each line is one.
    marks: Vec<(usize, Position)>,
}

impl Text {
    pub(super) fn new(content: String, unit: Unit) -> Self {
        let mut marks = Vec::new();
        let ends = memchr::memchr2_iter(b'\n', b'\r', content.as_bytes()).map(|at| at + 1);
        let mut start = 0;
        for (line, end) in (0..).zip(ends.filter(|&end| !splits_line_end(&content, end)).chain([content.len()])) {
            let mut character = 0;
            marks.push((start, Position { line, character }));
            // The margin keeps a mark out of the line end.
            while let Some(next) =
                (start + BYTES_BETWEEN_MARKS..end.saturating_sub(2)).find(|&at| content.is_char_boundary(at))
            {
                character += unit.count(&content[start..next]);
                marks.push((next, Position { line, character }));
                start = next;
            }
            start = end;
        }
        Self { content, unit, marks }
    }

    pub(super) fn as_str(&self) -> &str {
        &self.content
    }

    /// Each change is to the text that the one before left. Editors send the edits of one action from the last to the
    /// first, so that none moves the next, and such a run is applied in one pass.
    pub(super) fn change(&mut self, changes: &[Change]) {
        let mut rest = changes;
        while let Some(run) = rest.chunk_by(|later, earlier| self.is_before(earlier, later)).next() {
            let (mut content, mut copied) = (String::with_capacity(self.content.len()), 0);
            for change in run.iter().rev() {
                let span = self.span_of(change);
                content.extend([&self.content[copied..span.start], &change.text]);
                copied = span.end;
            }
            (*self, rest) = (Self::new(content + &self.content[copied..], self.unit), &rest[run.len()..]);
        }
    }

    /// Without a range, a change is to the whole text.
    fn span_of(&self, change: &Change) -> Span<usize> {
        change.range.map_or(0..self.content.len(), |range| self.span(range))
    }

    fn is_before(&self, one: &Change, other: &Change) -> bool {
        self.span_of(one).end < self.span_of(other).start
    }

    pub(super) fn span(&self, Range { start, end }: Range) -> Span<usize> {
        self.offset(start.min(end))..self.offset(start.max(end))
    }

    /// A position past the end of its line or of the text means that end, and one inside a character its start.
    pub(super) fn offset(&self, position: Position) -> usize {
        let (start, mut reached) = self.marks[self.marks.partition_point(|(_, mark)| *mark <= position) - 1];
        let passed = self.content[start..].chars().take_while(|&c| {
            reached.character += self.unit.width(c);
            reached <= position && !matches!(c, '\r' | '\n')
        });
        start + passed.map(char::len_utf8).sum::<usize>()
    }

    fn position(&self, offset: usize) -> Position {
        let (start, mark) = self.marks[self.marks.partition_point(|(mark, _)| *mark <= offset) - 1];
        let passed = self.content.get(start..offset).unwrap_or_default().trim_end_matches('\r');
        Position { character: mark.character + self.unit.count(passed), ..mark }
    }

    /// For showing a span, so it stops short of a line end.
    pub(super) fn range(&self, span: Span<usize>) -> Range {
        let shown = self.content.get(span.clone()).unwrap_or_default().trim_end_matches(['\r', '\n']);
        Range::new(self.position(span.start), self.position(span.start + shown.len()))
    }

    /// From `start` to the end of its line.
    pub(super) fn rest_of_line(&self, start: usize) -> Range {
        let start = self.position(start);
        Range::new(start, self.position(self.offset(Position { character: u32::MAX, ..start })))
    }

    pub(super) fn edit(&self, Edit { start, end, replacement, .. }: &Edit) -> TextEdit {
        // No position lies inside a CRLF, so such an edit takes in all of it.
        let before = if splits_line_end(&self.content, *start) { "\r" } else { "" };
        let after = if splits_line_end(&self.content, *end) { "\n" } else { "" };
        let range = Range::new(self.position(start - before.len()), self.position(end + after.len()));
        TextEdit::new(range, [before, replacement, after].concat())
    }
}

fn splits_line_end(text: &str, offset: usize) -> bool {
    offset > 0 && text.as_bytes().get(offset - 1..=offset) == Some(b"\r\n")
}

#[cfg(test)]
mod tests {
    use prompthone_core::Rule;

    use super::*;

    #[test]
    fn every_offset_has_the_position_that_counting_gives() {
        let content =
            format!("\u{feff}İş 😀\r\n{}\r\rson\n\n{}", "ı😀a".repeat(500), "x".repeat(BYTES_BETWEEN_MARKS + 1));
        for unit in Unit::ALL {
            let (text, mut counted) = (Text::new(content.clone(), unit), Position::new(0, 0));
            for (offset, c) in content.char_indices().chain([(content.len(), '\n')]) {
                if splits_line_end(&content, offset) {
                    continue;
                }
                assert_eq!((text.position(offset), text.offset(counted)), (counted, offset));
                counted = match c {
                    '\r' | '\n' => Position::new(counted.line + 1, 0),
                    _ => Position::new(counted.line, counted.character + unit.width(c)),
                };
            }
        }
    }

    #[test]
    fn a_position_that_does_not_exist_means_the_one_before_it() {
        let text = Text::new("a😀\r\nbc".to_owned(), Unit::Utf16);
        let offsets = [(0, 2), (0, 99), (1, u32::MAX), (7, 0)].map(|(line, at)| text.offset(Position::new(line, at)));
        assert_eq!(offsets, [1, 5, 9, 9]);
    }

    #[test]
    fn an_edit_inside_a_line_end_gives_the_same_text() {
        let mut text = Text::new("a\r\nb".to_owned(), Unit::Utf16);
        let edit = text.edit(&Edit::new(Rule::Filler, 2..2, "\nc\r"));
        text.change(&[Change { range: Some(edit.range), range_length: None, text: edit.new_text }]);
        assert_eq!(text.as_str(), "a\r\nc\r\nb");
    }

    #[test]
    fn changes_that_come_together_give_the_same_text_as_one_by_one() {
        let positions = [(0, 0), (0, 2), (0, 9), (1, 0), (1, 1), (2, 0), (5, 0)].map(|(y, x)| Position::new(y, x));
        let ranges = positions.iter().flat_map(|&start| positions.map(|end| Some(Range::new(start, end))));
        let change = |range| ["", "ş\n", "\n"].map(|text| Change { range, range_length: None, text: text.to_owned() });
        let changes: Vec<Change> = ranges.chain([None]).flat_map(change).collect();
        for pair in changes.iter().flat_map(|first| changes.iter().map(|second| [first.clone(), second.clone()])) {
            let [mut together, mut singly] = [(); 2].map(|()| Text::new("a😀\r\nbc\rd".to_owned(), Unit::Utf16));
            together.change(&pair);
            pair.chunks(1).for_each(|change| singly.change(change));
            assert_eq!(together.as_str(), singly.as_str(), "{pair:?}");
        }
    }
}
