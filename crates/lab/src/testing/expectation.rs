//! What a case itself expects of an answer.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use boon::{Compiler, SchemaIndex, Schemas, SchemeUrlLoader, ValidationError};
use prompthone_core::internal::clean_reply;
use regex::Regex;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::cases::Row;

pub(super) enum Expectation {
    Equals(String),
    Contains(String),
    Matches(Rc<Regex>),
    Fits(Rc<Schema>),
}

pub(super) struct Schema(Schemas, SchemaIndex);

/// Most files repeat a few patterns and schemas, which are slow to compile.
#[derive(Default)]
pub(super) struct Reader {
    patterns: HashMap<String, Rc<Regex>>,
    schemas: HashMap<String, Rc<Schema>>,
}

impl Reader {
    pub(super) fn read(&mut self, row: &Row) -> Result<Vec<Expectation>> {
        let mut found = Vec::new();
        let is_list = row.cells.get("expected").is_some_and(|cell| cell.is_json && cell.text.starts_with('['));
        ensure!(!is_list, "`expected` is a list; write it as text, or use `regex` to allow several answers");
        found.extend(row.filled("expected").map(|text| Expectation::Equals(text.to_owned())));
        found.extend(texts(row, "contains")?.into_iter().map(Expectation::Contains));
        for pattern in texts(row, "regex")? {
            found.push(Expectation::Matches(remembered(&mut self.patterns, &pattern, compile_pattern)?));
        }
        if let Some(schema) = row.filled("schema") {
            found.push(Expectation::Fits(remembered(&mut self.schemas, schema, compile_schema)?));
        }
        Ok(found)
    }
}

fn remembered<T>(known: &mut HashMap<String, Rc<T>>, source: &str, compile: fn(&str) -> Result<T>) -> Result<Rc<T>> {
    const MOST_KEPT: usize = 64;
    if let Some(compiled) = known.get(source) {
        return Ok(Rc::clone(compiled));
    }
    if known.len() == MOST_KEPT {
        known.clear();
    }
    Ok(Rc::clone(known.entry(source.to_owned()).or_insert(Rc::new(compile(source)?))))
}

/// One text, or a list of them.
fn texts(row: &Row, column: &str) -> Result<Vec<String>> {
    let Some(text) = row.filled(column) else { return Ok(Vec::new()) };
    if !row.cells.get(column).is_some_and(|cell| cell.is_json) {
        return Ok(vec![text.to_owned()]);
    }
    let items: Vec<Value> =
        serde_json::from_str(text).ok().with_context(|| format!("`{column}` must be text or a list of texts"))?;
    let as_text = |item: Value| match item {
        Value::String(text) => Ok(text),
        Value::Number(_) | Value::Bool(_) => Ok(item.to_string()),
        _ => bail!("`{column}` must be text or a list of texts"),
    };
    items.into_iter().map(as_text).collect()
}

fn compile_pattern(pattern: &str) -> Result<Regex> {
    Regex::new(pattern).map_err(|error| {
        let message = error.to_string();
        anyhow!("`regex` is not valid: {}", message.lines().last().unwrap_or_default().trim_start_matches("error: "))
    })
}

fn compile_schema(source: &str) -> Result<Schema> {
    const NAME: &str = "urn:schema";
    let schema: Value = serde_json::from_str(source).context("`schema` is not JSON")?;
    let (mut compiler, mut schemas) = (Compiler::new(), Schemas::new());
    // A `$ref` must not read a file.
    compiler.use_loader(Box::new(SchemeUrlLoader::new()));
    let refusal = |error| anyhow!("`schema` is not a JSON Schema that stands alone: {error:#}");
    compiler.add_resource(NAME, schema).map_err(refusal)?;
    let index = compiler.compile(NAME, &mut schemas).map_err(refusal)?;
    Ok(Schema(schemas, index))
}

impl Expectation {
    /// `None` if the answer meets it.
    pub(super) fn fault(&self, answer: &str) -> Option<String> {
        match self {
            Self::Equals(expected) => (!is_same_text(expected, answer) && !is_same_json(expected, answer))
                .then(|| format!("expected \"{expected}\"")),
            Self::Contains(part) => {
                let composed = |text: &str| text.nfc().collect::<String>();
                (!composed(answer).contains(&composed(part))).then(|| format!("expected to contain \"{part}\""))
            }
            Self::Matches(pattern) => {
                (!pattern.is_match(answer.trim())).then(|| format!("expected to match {pattern}"))
            }
            Self::Fits(schema) => match json(answer) {
                None => Some("expected JSON that fits the schema, found other text".to_owned()),
                Some(value) => schema
                    .0
                    .validate(&value, schema.1)
                    .err()
                    .map(|error| format!("expected JSON that fits the schema: {}", first_cause(&error))),
            },
        }
    }
}

fn json(answer: &str) -> Option<Value> {
    serde_json::from_str(answer).or_else(|_| serde_json::from_str(clean_reply(answer))).ok()
}

fn first_cause(error: &ValidationError<'_, '_>) -> String {
    error.causes.first().map_or_else(|| format!("{} at \"{}\"", error.kind, error.instance_location), first_cause)
}

/// Apart from case, surrounding space and quotes, and a final full stop.
fn is_same_text(one: &str, other: &str) -> bool {
    let is_wrapping = |c: char| c.is_whitespace() || "\"'`“”‘’«»".contains(c);
    let [one, other] = [one, other].map(|text| {
        let text = text.trim_matches(is_wrapping);
        text.strip_suffix('.').unwrap_or(text).trim_matches(is_wrapping).nfc().collect::<String>().replace("\r\n", "\n")
    });
    // In Turkish, the small letter of I has no dot, and "sınır" is not "sinir".
    let lower = |text: &str, small: &str| text.replace('İ', "i").replace('I', small).to_lowercase();
    ["i", "ı"].into_iter().any(|small| lower(&one, small) == lower(&other, small))
}

/// An object or a list, in any layout.
fn is_same_json(expected: &str, answer: &str) -> bool {
    /// A number with this many digits may lose some when it is parsed.
    const INEXACT_DIGITS: usize = 16;
    fn is_same(one: &Value, other: &Value) -> bool {
        match (one, other) {
            (Value::Number(one), Value::Number(other)) => one.as_f64() == other.as_f64(),
            (Value::Array(one), Value::Array(other)) => {
                one.len() == other.len() && one.iter().zip(other).all(|(one, other)| is_same(one, other))
            }
            (Value::Object(one), Value::Object(other)) => {
                one.len() == other.len()
                    && one.iter().all(|(key, one)| other.get(key).is_some_and(|other| is_same(one, other)))
            }
            _ => one == other,
        }
    }
    let mut long_numbers =
        expected.split(|c: char| !c.is_ascii_digit()).filter(|digits| digits.len() >= INEXACT_DIGITS);
    let both = json(expected).filter(|value| value.is_object() || value.is_array()).zip(json(answer));
    both.is_some_and(|(expected, answer)| is_same(&expected, &answer))
        && long_numbers.all(|digits| answer.contains(digits))
}
