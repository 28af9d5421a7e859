//! Finds secrets by the name at the head of their column.

use super::links::Link;
use super::names::{Name, is_harmless};
use super::signs::SecretSign;
use super::values::up_to;
use super::{Kind, Secret, named};

/// Of Markdown, a pasted sheet, CSV, and columns that are lined up.
const DELIMITERS: [&str; 5] = ["|", "\t", ",", ";", "  "];
const LONGEST_HEAD: usize = 512;

struct Table {
    delimiter: &'static str,
    /// For each column that holds secrets, what they are.
    columns: Vec<Option<(Name, Kind)>>,
}

pub(super) fn find(text: &str) -> Vec<Secret> {
    let mut found = Vec::new();
    let mut table: Option<Table> = None;
    let mut lines = text.lines().map(str::trim).peekable();
    while let Some(line) = lines.next() {
        let Some(Table { delimiter, columns }) = table.as_ref().filter(|table| line.contains(table.delimiter)) else {
            table = lines.peek().and_then(|below| Table::headed_by(line, below));
            continue;
        };
        for (cell, column) in cells(line, delimiter).zip(columns) {
            let secret =
                column.and_then(|(name, kind)| Some(Secret { span: named::value(name, Link::Labelled, cell)?, kind }));
            // Every cell is a slice of the text.
            found.extend(secret.map(|secret| secret.shifted(cell.as_ptr().addr() - text.as_ptr().addr())));
        }
    }
    found
}

impl Table {
    fn headed_by(line: &str, below: &str) -> Option<Self> {
        let is_shared =
            |delimiter: &&str| line.len() <= LONGEST_HEAD && line.contains(delimiter) && below.contains(delimiter);
        let delimiter = DELIMITERS.into_iter().find(is_shared)?;
        // Without a rule below it, a head is known by its labels, and by a row that is as wide.
        let is_label = |cell: &str| {
            (delimiter == "|" || !cell.is_empty())
                && cell.split(' ').count() <= 3
                && !cell.split(' ').any(|word| SecretSign::Grammar.has(word))
                && cell.chars().all(|c| c.is_alphabetic() || " _-\"".contains(c))
        };
        let is_head = is_rule(below)
            || (cells(line, delimiter).all(is_label)
                && cells(line, delimiter).count() == cells(below, delimiter).count());
        let columns: Vec<_> = cells(line, delimiter).filter(|_| is_head).map(column).collect();
        columns.iter().any(Option::is_some).then_some(Self { delimiter, columns })
    }
}

fn column(head: &str) -> Option<(Name, Kind)> {
    let mut words = up_to(head, |c| c == '(').split_whitespace().rev();
    let last = words.next()?;
    let name = Name::of(words.next().unwrap_or_default().trim_matches(['*', '`', '"']), last)?;
    Some((name, if name == Name::Vague || is_harmless(head) { Kind::Possible } else { Kind::Named }))
}

fn cells<'l>(line: &'l str, delimiter: &'l str) -> impl Iterator<Item = &'l str> {
    let cells = line.split(delimiter).map(|cell| cell.trim().trim_start_matches("**"));
    cells.filter(move |cell| delimiter != "  " || !cell.is_empty())
}

/// The line under the head of a table.
pub(super) fn is_rule(line: &str) -> bool {
    line.contains('-') && line.chars().all(|c| "|-:+ \r".contains(c))
}
