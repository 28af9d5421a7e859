//! Reads front matter strictly, and failing that as the lenient agents do.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use saphyr_parser::{Event, Parser};

use crate::encoding::without_mark;

pub(crate) struct FrontMatter {
    /// The opening `---`.
    pub(crate) opening: Range<usize>,
    /// Where the text after the closing `---` starts. `None` if there is none.
    pub(crate) end: Option<usize>,
    pub(crate) fields: Vec<Field>,
    pub(crate) fault: Option<Fault>,
}

pub(crate) struct Field {
    pub(crate) name: String,
    /// `None` for a list or a map.
    pub(crate) text: Option<String>,
    pub(crate) key: Range<usize>,
    /// The rest of the key's line, without the space around it.
    pub(crate) value: Range<usize>,
}

pub(crate) enum Fault {
    /// It is YAML once these fields' values are quoted.
    Unquoted(BTreeSet<String>),
    /// At this line, for this cause.
    Broken(Range<usize>, String),
}

/// A line's place, without its line end.
type Line = Range<usize>;
/// Each key with its text, which a list or a map lacks.
type Values = BTreeMap<String, Option<String>>;

fn lines(text: &str, start: usize) -> impl Iterator<Item = Line> {
    text[start..].split_inclusive('\n').scan(start, |at, line| {
        let start = std::mem::replace(at, *at + line.len());
        Some(start..start + line.trim_end().len())
    })
}

/// The opening line, the lines within, and the closing line if there is one.
fn frame(text: &str) -> Option<(Line, Vec<Line>, Option<Line>)> {
    let mut lines = lines(text, text.len() - without_mark(text).trim_start().len());
    let opening = lines.next().filter(|first| &text[first.clone()] == "---")?;
    let mut closing = None;
    let within = lines.take_while(|line| {
        closing = Some(line.clone()).filter(|line| &text[line.clone()] == "---");
        closing.is_none()
    });
    let within: Vec<Range<usize>> = within.collect();
    // A rule under a blank line, or with prose after it, is a divider.
    let first = within.iter().map(|line| &text[line.clone()]).find(|line| !line.is_empty() && !line.starts_with('#'));
    let starts_file = without_mark(&text[..opening.start]).is_empty();
    (first.is_some_and(|line| key_of(line).is_some()) || (starts_file && closing.is_some()))
        .then_some((opening, within, closing))
}

/// Where the text starts that follows any front matter.
pub(crate) fn body_start(text: &str) -> usize {
    let start = text.len() - without_mark(text).len();
    frame(text)
        .filter(|(opening, ..)| opening.start == start)
        .and_then(|(.., closing)| closing)
        .map_or(start, |line| line.end)
}

fn key_of(line: &str) -> Option<&str> {
    let (key, _) = line.split_once(':')?;
    (key.starts_with(char::is_alphabetic) && key.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)))
        .then_some(key)
}

impl FrontMatter {
    pub(crate) fn of(text: &str) -> Option<Self> {
        let (opening, within, closing) = frame(text)?;
        let Some(closing) = closing else { return Some(Self { opening, end: None, fields: Vec::new(), fault: None }) };
        let mut fields: Vec<Field> = within.iter().filter_map(|line| Field::on(text, line.clone())).collect();
        // The standard wants a closing bracket indented further than its key, but the usual parsers do not.
        let source = |line: &Range<usize>| {
            let line = &text[line.clone()];
            if matches!(line.trim(), "]" | "}") { format!(" {line}") } else { line.to_owned() }
        };
        let mut fault = None;
        let parsed = top_level(&within.iter().map(source).collect::<Vec<_>>().join("\n")).or_else(|strict| {
            let mut unquoted = BTreeSet::new();
            let mend =
                |line: &Range<usize>| match Field::on(text, line.clone()).filter(|field| field.needs_quotes(text)) {
                    Some(field) => {
                        unquoted.insert(field.name.clone());
                        format!("{}: {}", field.name, field.quoted(text))
                    }
                    None => source(line),
                };
            let mended = top_level(&within.iter().map(mend).collect::<Vec<_>>().join("\n"));
            let (line, cause) = &strict;
            let line = within.get(line.saturating_sub(1)).or(within.last()).unwrap_or(&opening);
            fault = Some(if mended.is_ok() {
                Fault::Unquoted(unquoted)
            } else {
                Fault::Broken(line.clone(), cause.clone())
            });
            mended
        });
        let mut values = parsed.unwrap_or_default();
        for field in &mut fields {
            field.text = values.remove(&field.name).unwrap_or_else(|| field.text.take());
        }
        // A quoted key has no line that the other reader knows.
        let unplaced = |(name, text)| Field { name, text, key: opening.clone(), value: opening.end..opening.end };
        fields.extend(values.into_iter().map(unplaced));
        Some(Self { opening, end: Some(closing.end), fields, fault })
    }

    /// Whether it is closed, and nothing but a byte order mark stands before it.
    pub(crate) fn is_in_place(&self, text: &str) -> bool {
        self.end.is_some() && without_mark(&text[..self.opening.start]).is_empty()
    }

    pub(crate) fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// The field, if it has a value.
    pub(crate) fn filled(&self, name: &str) -> Option<&Field> {
        self.field(name).filter(|field| field.text.as_ref().is_none_or(|text| !text.trim().is_empty()))
    }

    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        self.filled(name)?.text.as_deref()
    }
}

impl Field {
    /// As a reader of lines sees it.
    fn on(text: &str, line: Range<usize>) -> Option<Self> {
        let name = key_of(&text[line.clone()])?;
        let value = text[line.start + name.len() + 1..line.end].trim_start();
        let own = Some(value.trim_matches(['"', '\'']).to_owned());
        Some(Self {
            name: name.to_owned(),
            text: own,
            key: line.start..line.start + name.len(),
            value: line.end - value.len()..line.end,
        })
    }

    fn needs_quotes(&self, text: &str) -> bool {
        let value = &text[self.value.clone()];
        let is_quoted = ['"', '\''].into_iter().any(|quote| value.starts_with(quote) && value.ends_with(quote));
        // A bracket or a quote may open a value that goes on below.
        let goes_on = text[self.value.end..].lines().nth(1).is_some_and(|next| next.starts_with([' ', '\t']));
        !is_quoted && !goes_on && top_level(&format!("key: {value}")).is_err()
    }

    /// A JSON string is a YAML one.
    pub(crate) fn quoted(&self, text: &str) -> String {
        serde_json::Value::from(&text[self.value.clone()]).to_string()
    }
}

/// An error has its line and its cause.
fn top_level(yaml: &str) -> Result<Values, (usize, String)> {
    let (mut fields, mut key, mut depth) = (Values::new(), None, 0_usize);
    for event in Parser::new_from_str(yaml) {
        let (event, span) = event.map_err(|error| (error.marker().line(), error.info().to_owned()))?;
        let node = match (&event, depth) {
            (Event::Scalar(text, ..), 0) if text.is_empty() || text == "~" => None,
            (Event::Scalar(..) | Event::SequenceStart(..), 0) => {
                return Err((span.start.line(), "it is no list of `key: value` lines".to_owned()));
            }
            (Event::Scalar(text, ..), 1) => Some(Some(if text == "~" { String::new() } else { text.to_string() })),
            (Event::MappingStart(..) | Event::SequenceStart(..) | Event::Alias(_), 1) => Some(None),
            _ => None,
        };
        depth += usize::from(matches!(event, Event::MappingStart(..) | Event::SequenceStart(..)));
        depth -= usize::from(matches!(event, Event::MappingEnd | Event::SequenceEnd));
        match (node, key.take()) {
            (Some(value), Some(key)) => drop(fields.insert(key, value)),
            (Some(name), None) => key = Some(name.unwrap_or_default()),
            (None, waiting) => key = waiting,
        }
    }
    Ok(fields)
}
