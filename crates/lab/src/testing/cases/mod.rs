//! Reads a file of cases a row at a time, so that only its text is held.

mod sheet;
mod yaml;

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;
use serde_json::value::RawValue;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CaseFormat {
    JsonLines,
    Csv,
    Yaml,
}

impl CaseFormat {
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_lowercase().as_str() {
            "jsonl" | "ndjson" => Some(Self::JsonLines),
            "csv" | "tsv" => Some(Self::Csv),
            // A list in JSON is YAML too.
            "yaml" | "yml" | "json" => Some(Self::Yaml),
            _ => None,
        }
    }
}

pub struct CaseFile {
    pub name: String,
    pub text: String,
    pub format: CaseFormat,
}

/// The columns that mean something of their own.
pub(super) const RESERVED: [&str; 7] = ["id", "input", "expected", "contains", "regex", "schema", "rubric"];

pub(super) struct Row {
    pub(super) line: usize,
    pub(super) cells: BTreeMap<String, Cell>,
}

pub(super) struct Cell {
    /// A number keeps its spelling, and a list or an object is JSON.
    pub(super) text: String,
    pub(super) is_json: bool,
}

impl Row {
    fn new(line: usize) -> Self {
        Self { line, cells: BTreeMap::new() }
    }

    fn set(&mut self, column: &str, cell: Cell) -> Result<()> {
        let column = column.trim();
        let name = RESERVED.into_iter().find(|name| name.eq_ignore_ascii_case(column)).unwrap_or(column);
        ensure!(self.cells.insert(name.to_owned(), cell).is_none(), "line {}: `{name}` is given twice", self.line);
        Ok(())
    }

    pub(super) fn text(&self, column: &str) -> Option<&str> {
        let cell = self.cells.get(column).or_else(|| self.cells.get(&column.to_lowercase()));
        cell.map(|cell| cell.text.as_str())
    }

    /// A spreadsheet has no other way to leave a value out than an empty cell.
    pub(super) fn filled(&self, column: &str) -> Option<&str> {
        self.text(column).filter(|text| !text.trim().is_empty())
    }
}

impl Cell {
    fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_json: false }
    }

    fn of_json(value: &Value) -> Self {
        Self { text: value.to_string(), is_json: true }
    }
}

impl CaseFile {
    pub(super) fn rows(&self) -> Box<dyn Iterator<Item = Result<Row>> + '_> {
        let text = self.text.trim_start_matches('\u{feff}');
        match self.format {
            CaseFormat::JsonLines => {
                let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
                Box::new(lines.map(|(number, line)| json_row(number, line)))
            }
            CaseFormat::Csv => Box::new(sheet::rows(text)),
            CaseFormat::Yaml => Box::new(yaml::Rows::new(text)),
        }
    }
}

fn json_row(number: usize, line: &str) -> Result<Row> {
    let fields: BTreeMap<String, &RawValue> =
        serde_json::from_str(line.trim_start_matches('\u{feff}')).map_err(|error| {
            let cause = if error.is_data() {
                "not a JSON object".to_owned()
            } else {
                format!("not valid JSON (column {})", error.column())
            };
            anyhow!("line {number}: {cause}; each case is one object on one line")
        })?;
    let mut row = Row::new(number);
    for (column, json) in fields.iter().map(|(column, json)| (column, json.get())).filter(|(_, json)| *json != "null") {
        let cell = match json.starts_with('"') {
            true => Cell::plain(
                serde_json::from_str::<String>(json)
                    .ok()
                    .with_context(|| format!("line {number}: `{column}` is not valid Unicode"))?,
            ),
            false => Cell { text: json.to_owned(), is_json: json.starts_with(['[', '{']) },
        };
        row.set(column, cell)?;
    }
    Ok(row)
}
