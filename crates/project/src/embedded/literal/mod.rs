//! A string as a program gets it, with the place in the file that each of its characters comes from.

mod decoding;
mod escapes;
mod quoting;
mod spelling;

use std::borrow::Cow;
use std::ops::Range;

pub(super) use self::decoding::Hole;
pub(super) use self::escapes::Escapes;
pub(super) use self::quoting::{Holes, Lines, Quoting};

#[derive(Default, Clone)]
pub(crate) struct Literal {
    /// Without the margin that its lines share, and with each interpolation as a template variable.
    pub(crate) text: String,
    /// All of it in the file, with its quotes.
    pub(crate) span: Range<usize>,
    /// In the order of both the text and the file.
    pieces: Vec<Piece>,
    parts: Vec<Part>,
    /// The margin is dropped before the string is used.
    pub(super) is_dedented: bool,
}

#[derive(Clone)]
struct Piece {
    text: Range<usize>,
    source: Range<usize>,
    kind: PieceKind,
    /// `None` if it stands outside all quotes, where it cannot be edited.
    part: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum PieceKind {
    /// The same bytes in the text and in the file.
    Plain,
    /// Spelt differently in the file, and so not to be cut in two.
    Escaped,
    Variable,
    /// Indentation, which has no text.
    Margin,
}

/// One of the quoted strings that are joined.
#[derive(Clone)]
struct Part {
    /// With its quotes.
    whole: Range<usize>,
    body: Range<usize>,
    text: Range<usize>,
    margin: Range<usize>,
    has_indented_lines: bool,
    quoting: Quoting,
}

impl Literal {
    /// Where the character at `offset` starts in the file.
    pub(crate) fn start_of(&self, offset: usize) -> usize {
        match self.piece_after(offset) {
            Some(piece) if piece.kind == PieceKind::Plain => piece.source.start + (offset - piece.text.start),
            Some(piece) => piece.source.start,
            None => self.end_of(offset),
        }
    }

    /// Where the character before `offset` ends in the file.
    pub(crate) fn end_of(&self, offset: usize) -> usize {
        match self.piece_before(offset) {
            Some(piece) if piece.kind == PieceKind::Plain => piece.source.start + (offset - piece.text.start),
            Some(piece) => piece.source.end,
            None => self.parts.first().map_or(self.span.start, |part| part.body.start),
        }
    }

    fn piece_after(&self, offset: usize) -> Option<&Piece> {
        self.pieces.get(self.pieces.partition_point(|piece| piece.text.end <= offset))
    }

    fn piece_before(&self, offset: usize) -> Option<&Piece> {
        self.pieces.get(self.pieces.partition_point(|piece| piece.text.end < offset)).filter(|_| offset > 0)
    }

    /// The text with its margin, unless the program drops that.
    pub(crate) fn as_sent(&self, file: &str) -> Cow<'_, str> {
        let is_margin = |piece: &Piece| piece.kind == PieceKind::Margin;
        if self.is_dedented || !self.pieces.iter().any(is_margin) {
            return Cow::Borrowed(&self.text);
        }
        let spelt =
            |piece: &Piece| if is_margin(piece) { &file[piece.source.clone()] } else { &self.text[piece.text.clone()] };
        Cow::Owned(self.pieces.iter().map(spelt).collect())
    }

    /// What each interpolation is called in the text, sorted.
    pub(crate) fn variables(&self) -> Vec<&str> {
        let variables = self.pieces.iter().filter(|piece| piece.kind == PieceKind::Variable);
        let mut names: Vec<&str> = variables.map(|piece| &self.text[piece.text.clone()]).collect();
        names.sort_unstable();
        names
    }

    /// Whether the byte of the file is one of the string's own characters.
    pub(super) fn quotes(&self, offset: usize) -> bool {
        let part = self.parts.get(self.parts.partition_point(|part| part.body.end <= offset));
        part.is_some_and(|part| part.body.start <= offset)
    }

    /// Joins a string that stands later in the file.
    pub(super) fn append(&mut self, next: Self) {
        let (shift, parts) = (self.text.len(), self.parts.len());
        let moved = |text: Range<usize>| text.start + shift..text.end + shift;
        self.reach(next.span);
        self.text += &next.text;
        self.is_dedented |= next.is_dedented;
        self.pieces.extend(next.pieces.into_iter().map(|piece| Piece {
            text: moved(piece.text),
            part: piece.part.map(|part| part + parts),
            ..piece
        }));
        self.parts.extend(next.parts.into_iter().map(|part| Part { text: moved(part.text), ..part }));
    }

    /// Joins the value of an expression.
    pub(super) fn append_variable(&mut self, file: &str, expression: Range<usize>) {
        self.reach(expression.clone());
        self.push(&decoding::placeholder(&file[expression.clone()]), expression, PieceKind::Variable, None);
    }

    /// Joins text that is not written at this place, such as the separator of a list.
    pub(super) fn append_fixed(&mut self, text: &str) {
        self.push(text, self.span.end..self.span.end, PieceKind::Escaped, None);
    }

    fn reach(&mut self, span: Range<usize>) {
        self.span = if self.span.end == 0 { span } else { self.span.start..span.end };
    }

    fn push(&mut self, text: &str, source: Range<usize>, kind: PieceKind, part: Option<usize>) {
        if text.is_empty() && (kind != PieceKind::Margin || source.is_empty()) {
            return;
        }
        let start = self.text.len();
        self.text += text;
        let end = self.text.len();
        match self.pieces.last_mut() {
            Some(last)
                if [last.kind, kind] == [PieceKind::Plain; 2]
                    && (last.source.end, last.part) == (source.start, part) =>
            {
                (last.text.end, last.source.end) = (end, source.end);
            }
            _ => self.pieces.push(Piece { text: start..end, source, kind, part }),
        }
    }
}
