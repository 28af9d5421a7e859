//! Reads one quoted string.

use std::ops::Range;

use super::escapes::Meaning;
use super::{Escapes, Holes, Lines, Literal, Part, PieceKind, Quoting};

const LONGEST_PLACEHOLDER: usize = 40;
const OWN_PART: Option<usize> = Some(0);

/// An interpolation.
pub(in crate::embedded) struct Hole {
    pub(in crate::embedded) whole: Range<usize>,
    pub(in crate::embedded) expression: Range<usize>,
}

impl Literal {
    /// `body` is what the quotes hold, and `whole` includes them.
    pub(in crate::embedded) fn quoted(
        file: &str,
        whole: Range<usize>,
        body: Range<usize>,
        quoting: Quoting,
        holes: &[Hole],
    ) -> Self {
        let starts = std::iter::once(body.start).chain(holes.iter().map(|hole| hole.whole.end));
        let runs =
            starts.zip(holes.iter().map(|hole| hole.whole.start).chain([body.end])).map(|(start, end)| start..end);
        let margin = if quoting.lines == Lines::Indented { shared_margin(file, runs.clone(), body.end) } else { 0..0 };
        let mut literal = Self::default();
        for (at, run) in runs.enumerate() {
            literal.decode(file, run, quoting, margin.len());
            if let Some(Hole { whole, expression }) = holes.get(at) {
                literal.push(&placeholder(&file[expression.clone()]), whole.clone(), PieceKind::Variable, OWN_PART);
            }
        }
        literal.close(whole, body, margin, quoting)
    }

    /// A YAML block, whose `value` the parser has worked out. `header` is where its `|` or `>` stands.
    pub(in crate::embedded) fn block(file: &str, header: usize, value: &str, lines: Lines) -> Option<Self> {
        let is_blank = |character: char| matches!(character, ' ' | '\t' | '\r' | '\n');
        let start = file.len() - file.get(header..)?.split_once('\n')?.1.trim_start_matches(is_blank).len();
        let words = value.trim_matches(is_blank);
        let (head, tail) = value.split_at(value.len() - value.trim_start_matches(is_blank).len());
        let margin = file[..start].rfind('\n')? + 1..start.checked_sub(head.rsplit('\n').next()?.len())?;
        // Only the space between the words can differ in the file.
        let mut source = file[start..].char_indices().filter(|(_, character)| !is_blank(*character));
        let (last, character) = source.nth(words.chars().filter(|&it| !is_blank(it)).count().checked_sub(1)?)?;
        let body = start..start + last + character.len_utf8();

        let quoting = Quoting::new("", Escapes::None, lines);
        let mut literal = Self { is_dedented: true, ..Self::default() };
        literal.push(head, start..start, PieceKind::Escaped, None);
        literal.decode(file, body.clone(), quoting, margin.len());
        let mut literal = literal.close(body.clone(), body, margin, quoting);
        literal.parts[0].text.start = head.len();
        literal.append_fixed(&tail[words.len()..]);
        (literal.text == value).then_some(literal)
    }

    /// A string that can be placed only as a whole, and so cannot be edited.
    pub(in crate::embedded) fn opaque(text: &str, span: Range<usize>) -> Self {
        let mut literal = Self { span: span.clone(), ..Self::default() };
        literal.push(text, span, PieceKind::Escaped, None);
        literal
    }

    fn close(mut self, whole: Range<usize>, body: Range<usize>, margin: Range<usize>, quoting: Quoting) -> Self {
        let has_indented_lines = self.text.contains("\n ");
        self.parts =
            vec![Part { whole: whole.clone(), body, text: 0..self.text.len(), margin, has_indented_lines, quoting }];
        self.pieces.shrink_to_fit();
        Self { span: whole, ..self }
    }

    fn decode(&mut self, file: &str, run: Range<usize>, quoting: Quoting, margin: usize) {
        let is_special = |character: char| match character {
            '\\' | '\r' | '\n' => true,
            '{' | '}' => quoting.holes == Holes::Braces,
            _ => quoting.doubles_quote && quoting.quote.starts_with(character),
        };
        let has_doubles = quoting.holes == Holes::Braces || quoting.doubles_quote;
        let mut at = run.start;
        while at < run.end {
            let rest = &file[at..run.end];
            if margin > 0 && !quoting.folds() && file[..at].ends_with('\n') {
                let length = rest.bytes().take(margin).take_while(|byte| matches!(byte, b' ' | b'\t')).count();
                self.push("", at..at + length, PieceKind::Margin, OWN_PART);
                if length > 0 {
                    at += length;
                    continue;
                }
            }
            let special =
                if has_doubles { rest.find(is_special) } else { memchr::memchr3(b'\\', b'\r', b'\n', rest.as_bytes()) };
            let special = special.unwrap_or(rest.len());
            let ends_line = quoting.lines == Lines::Folded && rest[special..].starts_with(['\r', '\n']);
            let plain = if ends_line { rest[..special].trim_end_matches([' ', '\t']).len() } else { special };
            self.push(&rest[..plain], at..at + plain, PieceKind::Plain, OWN_PART);
            at += plain;
            if at < run.end {
                at += self.decode_special(file, at..run.end, quoting, margin);
            }
        }
    }

    /// Reads what `run` starts with, and gives its length.
    fn decode_special(&mut self, file: &str, run: Range<usize>, quoting: Quoting, margin: usize) -> usize {
        let (rest, mut buffer) = (&file[run.clone()], [0; 4]);
        let folded;
        let (length, text) = match rest.as_bytes() {
            [b'\\', ..] => match quoting.escapes.read(rest) {
                (length, Meaning::Character(character)) => (length, &*character.encode_utf8(&mut buffer)),
                (length, Meaning::Nothing) => (length, ""),
                (length, Meaning::Itself) => (length, &rest[..length]),
            },
            [b' ' | b'\t' | b'\r' | b'\n', ..] if quoting.folds() => {
                let gap = &rest[..rest.len() - rest.trim_start_matches([' ', '\t', '\r', '\n']).len()];
                folded = fold(gap, &file[..run.start], quoting, margin);
                (gap.len(), &*folded)
            }
            [b'\r', b'\n', ..] => (2, "\n"),
            [first, second, ..] if first == second && !first.is_ascii_whitespace() => (2, &rest[..1]),
            _ => (1, &rest[..1]),
        };
        let kind = if text == &rest[..length] && length == 1 { PieceKind::Plain } else { PieceKind::Escaped };
        self.push(text, run.start..run.start + length, kind, OWN_PART);
        length
    }
}

/// What YAML makes of the space between two lines.
fn fold(gap: &str, before: &str, quoting: Quoting, margin: usize) -> String {
    let breaks = gap.matches('\n').count();
    if quoting.lines == Lines::FoldedBlock {
        // The breaks around a line that is indented further are kept.
        let [last, next] = [before, gap].map(|text| text.rsplit('\n').next().and_then(|line| line.get(margin..)));
        if [last, next].into_iter().flatten().any(|line| line.starts_with([' ', '\t'])) {
            return "\n".repeat(breaks) + next.unwrap_or_default();
        }
    }
    if breaks > 1 { "\n".repeat(breaks - 1) } else { " ".to_owned() }
}

/// The shortest indentation of a line that is not blank. The first line starts at the quote, and does not count.
fn shared_margin(file: &str, runs: impl Iterator<Item = Range<usize>>, end: usize) -> Range<usize> {
    let starts = runs.flat_map(|run| {
        // TOML leaves the line end after its quotes out of the string.
        let from = run.start - usize::from(file[..run.start].ends_with('\n'));
        memchr::memchr_iter(b'\n', &file.as_bytes()[from..run.end]).map(move |at| from + at + 1)
    });
    let indentations = starts.filter_map(|start| {
        let line = file[start..end].trim_start_matches([' ', '\t']);
        (!line.is_empty() && !line.starts_with(['\r', '\n'])).then(|| start..end - line.len())
    });
    indentations.min_by_key(Range::len).unwrap_or(0..0)
}

/// `{user.name}` for a variable, and the words of any other expression, as in `{json_dumps_data}`.
pub(super) fn placeholder(expression: &str) -> String {
    let is_part = |character: char| character.is_alphanumeric() || character == '_';
    let start: String = expression.chars().take(2 * LONGEST_PLACEHOLDER).collect();
    let joint = if start.chars().all(|character| is_part(character) || character == '.') { "." } else { "_" };
    let mut name = String::new();
    for word in
        start.split(|character| !is_part(character)).filter(|word| word.starts_with(|it: char| !it.is_numeric()))
    {
        if !name.is_empty() && name.len() + word.len() >= LONGEST_PLACEHOLDER {
            break;
        }
        name.extend([if name.is_empty() { "" } else { joint }, word]);
    }
    format!("{{{}}}", if name.is_empty() { "value" } else { &name })
}
