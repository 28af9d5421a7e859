//! JSON, with or without comments, and JSON lines.

use std::ops::Range;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::{Fault, MOST_LEVELS};
use crate::embedded::literal::{Escapes, Lines, Quoting};
use crate::embedded::outline::{Kind, Node};
use crate::embedded::{Literal, Outline};

pub(super) fn read(file: &str, start: usize) -> Result<Outline, Fault> {
    let mut outline = Outline::default();
    outline.nodes = Vec::from_iter(document(file, start..file.len(), &mut outline)?);
    Ok(outline)
}

pub(super) fn read_lines(file: &str, start: usize) -> Result<Outline, Fault> {
    let (mut outline, mut records, mut at) = (Outline::default(), Vec::new(), start);
    for line in file[start..].split_inclusive('\n') {
        records.extend(document(file, at..at + line.trim_end().len(), &mut outline)?);
        at += line.len();
    }
    outline.nodes.push(Node::new(Kind::List, start, records));
    Ok(outline)
}

fn document(file: &str, span: Range<usize>, outline: &mut Outline) -> Result<Option<Node>, Fault> {
    let options = ParseOptions {
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        ..ParseOptions::default()
    };
    let parsed = parse_to_ast(&file[span.clone()], &CollectOptions::default(), &options)
        .map_err(|error| Fault(span.start + error.range().start, error.kind().to_string().to_lowercase()))?;
    parsed.value.map(|value| Reader { file, shift: span.start, outline }.node(&value, 0)).transpose()
}

struct Reader<'a> {
    file: &'a str,
    /// Where the parser's offsets count from.
    shift: usize,
    outline: &'a mut Outline,
}

impl Reader<'_> {
    fn node(&mut self, value: &Value<'_>, level: usize) -> Result<Node, Fault> {
        let (start, end) = (self.shift + value.start(), self.shift + value.end());
        Ok(match value {
            _ if level > MOST_LEVELS => return Err(Fault::too_deep(start)),
            Value::StringLit(_) => {
                let quoting = Quoting::new("\"", Escapes::Script, Lines::One);
                self.outline.add(Literal::quoted(self.file, start..end, start + 1..end - 1, quoting, &[]))
            }
            Value::Array(array) => {
                let items = array.elements.iter().map(|item| self.node(item, level + 1));
                Node::new(Kind::List, start, items.collect::<Result<_, _>>()?)
            }
            Value::Object(object) => {
                let entries = object.properties.iter().map(|entry| {
                    Ok(Node::key(entry.name.as_str(), self.shift + entry.start(), self.node(&entry.value, level + 1)?))
                });
                Node::new(Kind::Record, start, entries.collect::<Result<_, _>>()?)
            }
            _ => Node::other(start),
        })
    }
}
