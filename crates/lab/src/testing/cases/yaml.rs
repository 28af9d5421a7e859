//! Cases as a YAML list. A cell keeps its spelling, so `no` and `007` are text.

use std::collections::HashMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use saphyr_parser::{Event, Parser, ScalarStyle, StrInput};
use serde_json::{Map, Value};

use super::{Cell, Row};

const DEEPEST: usize = 64;
/// Aliases of aliases multiply, so the bytes that they may copy are bounded.
const MOST_ALIASED_BYTES: usize = 64 << 20;
const SHAPE: &str = "the file must be a list of cases, each like `- input: text`";

pub(super) struct Rows<'t> {
    parser: Parser<'t, StrInput<'t>>,
    line: usize,
    is_in_list: bool,
    has_failed: bool,
    anchors: HashMap<usize, Node>,
    aliased_bytes: usize,
}

#[derive(Clone)]
enum Node {
    Scalar { text: String, is_plain: bool },
    Nested(Value),
}

impl Node {
    fn is_null(&self) -> bool {
        matches!(self, Self::Scalar { text, is_plain: true } if matches!(text.as_str(), "" | "~" | "null"))
    }

    fn into_json(self) -> Value {
        match self {
            _ if self.is_null() => Value::Null,
            Self::Scalar { text, is_plain } => {
                let typed = serde_json::from_str::<Value>(&text)
                    .ok()
                    .filter(|value| is_plain && serde_json::to_string(value).is_ok_and(|spelling| spelling == text));
                typed.unwrap_or(Value::String(text))
            }
            Self::Nested(value) => value,
        }
    }

    fn into_cell(self) -> Cell {
        match self {
            Self::Scalar { text, .. } => Cell::plain(text),
            Self::Nested(value) => Cell::of_json(&value),
        }
    }
}

impl<'t> Rows<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Self {
            parser: Parser::new_from_str(text),
            line: 1,
            is_in_list: false,
            has_failed: false,
            anchors: HashMap::new(),
            aliased_bytes: 0,
        }
    }

    fn event(&mut self) -> Result<Event<'t>> {
        let Some(read) = self.parser.next() else { return Ok(Event::StreamEnd) };
        let (event, span) =
            read.map_err(|error| anyhow!("line {}: not valid YAML: {}", error.marker().line(), error.info()))?;
        self.line = span.start.line();
        Ok(event)
    }

    fn next_row(&mut self) -> Result<Option<Row>> {
        loop {
            match self.event()? {
                Event::StreamEnd => return Ok(None),
                Event::StreamStart | Event::DocumentStart(..) | Event::DocumentEnd => {}
                Event::SequenceStart(..) if !self.is_in_list => self.is_in_list = true,
                Event::SequenceEnd => self.is_in_list = false,
                Event::MappingStart(..) if self.is_in_list => return self.row().map(Some),
                _ => bail!("line {}: {SHAPE}", self.line),
            }
        }
    }

    fn row(&mut self) -> Result<Row> {
        let mut row = Row::new(self.line);
        while let Some((column, value)) = self.entry(0)? {
            ensure!(column != "<<", "line {}: `<<` merges are not read; use an alias for each value", self.line);
            if !value.is_null() {
                row.set(&column, value.into_cell())?;
            }
        }
        Ok(row)
    }

    fn entry(&mut self, depth: usize) -> Result<Option<(String, Node)>> {
        let Some(key) = self.node(depth)? else { return Ok(None) };
        let Node::Scalar { text, .. } = key else {
            bail!("line {}: a key must be text; put quotation marks around a value that starts with `{{`", self.line)
        };
        Ok(self.node(depth)?.map(|value| (text, value)))
    }

    /// `None` at the end of a list or a mapping.
    fn node(&mut self, depth: usize) -> Result<Option<Node>> {
        ensure!(depth < DEEPEST, "line {}: nested deeper than {DEEPEST} levels", self.line);
        let (node, anchor) = match self.event()? {
            Event::Scalar(text, style, anchor, _) => {
                (Node::Scalar { text: text.into_owned(), is_plain: style == ScalarStyle::Plain }, anchor)
            }
            Event::Alias(anchor) => {
                let node = self
                    .anchors
                    .get(&anchor)
                    .cloned()
                    .with_context(|| format!("line {}: an alias must name a value", self.line))?;
                self.aliased_bytes += node.clone().into_cell().text.len() + size_of::<Value>();
                ensure!(self.aliased_bytes <= MOST_ALIASED_BYTES, "line {}: the aliases copy over 64 MiB", self.line);
                (node, 0)
            }
            Event::SequenceStart(anchor, _) => {
                let mut items = Vec::new();
                while let Some(item) = self.node(depth + 1)? {
                    items.push(item.into_json());
                }
                (Node::Nested(items.into()), anchor)
            }
            Event::MappingStart(anchor, _) => {
                let mut members = Map::new();
                while let Some((key, value)) = self.entry(depth + 1)? {
                    members.insert(key, value.into_json());
                }
                (Node::Nested(members.into()), anchor)
            }
            _ => return Ok(None),
        };
        if anchor != 0 {
            self.anchors.insert(anchor, node.clone());
        }
        Ok(Some(node))
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = (!self.has_failed).then(|| self.next_row())?;
        self.has_failed = row.is_err();
        row.transpose()
    }
}
