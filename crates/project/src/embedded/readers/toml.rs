//! TOML.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Fault;
use crate::embedded::literal::{Escapes, Lines, Quoting};
use crate::embedded::outline::{Kind, Node};
use crate::embedded::{Literal, Outline};

/// The parser has its own limit on depth.
pub(super) fn read(file: &str, start: usize) -> Result<Outline, Fault> {
    let table = DeTable::parse(&file[start..])
        .map_err(|error| Fault(start + error.span().map_or(0, |span| span.start), error.message().to_owned()))?;
    let mut reader = Reader { file, shift: start, outline: Outline::default() };
    let root = reader.record(table.get_ref(), start);
    Ok(Outline { nodes: vec![root], ..reader.outline })
}

struct Reader<'a> {
    file: &'a str,
    /// Where the parser's offsets count from.
    shift: usize,
    outline: Outline,
}

impl Reader<'_> {
    fn record(&mut self, table: &DeTable<'_>, start: usize) -> Node {
        let entries = table
            .iter()
            .map(|(key, value)| Node::key(&**key.get_ref(), self.shift + key.span().start, self.node(value)));
        Node::new(Kind::Record, start, entries.collect())
    }

    fn node(&mut self, value: &Spanned<DeValue<'_>>) -> Node {
        let span = self.shift + value.span().start..self.shift + value.span().end;
        match value.get_ref() {
            DeValue::String(_) => self.outline.add(string(self.file, span)),
            DeValue::Array(items) => {
                Node::new(Kind::List, span.start, items.iter().map(|item| self.node(item)).collect())
            }
            DeValue::Table(table) => self.record(table, span.start),
            _ => Node::other(span.start),
        }
    }
}

fn string(file: &str, span: Range<usize>) -> Literal {
    let quote = Quoting::opening(&file[span.clone()]).unwrap_or_default();
    let escapes = if quote.starts_with('"') { Escapes::Toml } else { Escapes::None };
    let lines = if quote.len() > 1 { Lines::Indented } else { Lines::One };
    let body = span.start + quote.len()..span.end - quote.len();
    // A line end right after the quotes is no part of the string.
    let skipped = ["\n", "\r\n"].into_iter().find(|end| file[body.clone()].starts_with(end)).map_or(0, str::len);
    Literal::quoted(file, span, body.start + skipped..body.end, Quoting::new(quote, escapes, lines), &[])
}
