//! YAML. An alias is not followed, so a string is read once, where it is written.

use std::ops::Range;

use saphyr_parser::{Event, Parser, ScalarStyle};

use super::{Fault, MOST_LEVELS};
use crate::embedded::literal::{Escapes, Lines, Quoting};
use crate::embedded::outline::{Kind, Node};
use crate::embedded::{Literal, Outline};

const PLAIN: Quoting = Quoting {
    forbidden: &[": ", ":\n", ":\r", " #", ",", "[", "]", "{", "}"],
    ..Quoting::new("", Escapes::None, Lines::Folded)
};
const SINGLE: Quoting = Quoting { doubles_quote: true, ..Quoting::new("'", Escapes::None, Lines::Folded) };
const DOUBLE: Quoting = Quoting::new("\"", Escapes::Yaml, Lines::Folded);

/// A list or a map that is being read, with the key that waits for its value.
struct Open(Node, Option<(String, usize)>);

pub(super) fn read(file: &str, start: usize) -> Result<Outline, Fault> {
    let (mut outline, mut open) = (Outline::default(), Vec::new());
    let mut offsets = Offsets { file, characters: 0, byte: start };
    for event in Parser::new_from_iter(file[start..].chars()) {
        let (event, span) =
            event.map_err(|error| Fault(offsets.of(error.marker().index()), error.info().to_owned()))?;
        let at = offsets.of(span.start.index());
        let wants_key = matches!(open.last(), Some(Open(Node { kind: Kind::Record, .. }, None)));
        let node = match event {
            Event::SequenceStart(..) | Event::MappingStart(..) if open.len() >= MOST_LEVELS => {
                return Err(Fault::too_deep(at));
            }
            Event::SequenceStart(..) | Event::MappingStart(..) => {
                let kind = if matches!(event, Event::SequenceStart(..)) { Kind::List } else { Kind::Record };
                open.push(Open(Node::new(kind, at, Vec::new()), None));
                continue;
            }
            Event::Scalar(key, ..) if wants_key => Node::new(Kind::Key(key.into_owned()), at, Vec::new()),
            Event::Scalar(value, style, ..) => {
                outline.add(scalar(file, at..offsets.of(span.end.index()), &value, style))
            }
            Event::SequenceEnd | Event::MappingEnd => open.pop().map_or(Node::other(at), |Open(node, _)| node),
            Event::Alias(_) => Node::other(at),
            _ => continue,
        };
        match open.last_mut() {
            None => outline.nodes.push(node),
            Some(Open(list, _)) if list.kind == Kind::List => list.children.push(node),
            Some(Open(record, key)) => match (key.take(), node) {
                (Some((name, start)), value) => record.children.push(Node::key(name, start, value)),
                (None, Node { kind: Kind::Key(name), start, .. }) => *key = Some((name, start)),
                (None, other) => *key = Some((String::new(), other.start)),
            },
        }
    }
    Ok(outline)
}

fn scalar(file: &str, span: Range<usize>, value: &str, style: ScalarStyle) -> Literal {
    let flow = |quoting: Quoting| {
        let end = if quoting.quote.is_empty() { span.end } else { closing_quote(file, span.start + 1, quoting)? + 1 };
        let body = span.start + quoting.quote.len()..end - quoting.quote.len();
        file.get(body.clone())?;
        Some(Literal::quoted(file, span.start..end, body, quoting, &[])).filter(|literal| literal.text == value)
    };
    let literal = match style {
        ScalarStyle::Plain => flow(PLAIN),
        ScalarStyle::SingleQuoted => flow(SINGLE),
        ScalarStyle::DoubleQuoted => flow(DOUBLE),
        ScalarStyle::Literal => Literal::block(file, span.start, value, Lines::Indented),
        ScalarStyle::Folded => Literal::block(file, span.start, value, Lines::FoldedBlock),
    };
    literal.unwrap_or_else(|| Literal::opaque(value, span))
}

/// The parser's span goes on over the comment that follows.
fn closing_quote(file: &str, mut at: usize, quoting: Quoting) -> Option<usize> {
    loop {
        at += match file.as_bytes().get(at..)? {
            [b'\'', b'\'', ..] if quoting.doubles_quote => 2,
            [b'\\', ..] if !quoting.doubles_quote => 2,
            rest if rest.starts_with(quoting.quote.as_bytes()) => return Some(at),
            _ => 1,
        };
    }
}

/// The parser counts characters. Each place that it gives is near the last one.
struct Offsets<'a> {
    file: &'a str,
    characters: usize,
    byte: usize,
}

impl Offsets<'_> {
    fn of(&mut self, characters: usize) -> usize {
        let (before, after) = self.file.split_at(self.byte);
        let ahead = after.chars().take(characters.saturating_sub(self.characters));
        let back = before.chars().rev().take(self.characters.saturating_sub(characters));
        self.byte = self.byte + ahead.map(char::len_utf8).sum::<usize>() - back.map(char::len_utf8).sum::<usize>();
        self.characters = characters;
        self.byte
    }
}
