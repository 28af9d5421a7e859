//! The one reader of word lists. A line is an entry, a tab and its value; `#` and a space start a comment.

use std::fs;
use std::io::ErrorKind;

use crate::{Result, key};

pub(crate) struct Line {
    pub(crate) entry: String,
    pub(crate) value: String,
}

impl Line {
    /// The key of the entry's first word, and those of the others with spaces between them.
    pub(crate) fn keys(&self) -> (String, String) {
        let mut keys = String::new();
        key::push_key(&self.entry, &mut keys);
        let (first, rest) = keys.split_once(' ').unwrap_or((&keys, ""));
        (first.to_owned(), rest.to_owned())
    }
}

/// A language need not have every list.
pub(crate) fn read(folder: &str, name: &str) -> Result<Vec<Line>> {
    let path = format!("data/{folder}/{name}.tsv");
    let text = match fs::read_to_string(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        text => text?,
    };
    let line = |line: &str| {
        let (entry, value) = line.split_once('\t').ok_or_else(|| format!("{path}: no tab in: {line}"))?;
        Ok(Line { entry: entry.to_owned(), value: value.to_owned() })
    };
    text.lines().filter(|line| !line.starts_with("# ")).map(line).collect()
}

/// `at-least` is the variant `AtLeast`.
pub(crate) fn variant(name: &str) -> String {
    name.split('-').map(|part| part[..1].to_uppercase() + &part[1..]).collect()
}

/// `answer-size` is the constant `ANSWER_SIZE`.
pub(crate) fn constant(name: &str) -> String {
    name.to_uppercase().replace('-', "_")
}
