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

/// `names` holds the offset of each word that names a secret, in order.
pub(super) fn find(text: &str, names: &[usize]) -> Vec<Secret> {
    let mut found = Vec::new();
    // Every line and cell is a slice of the text.
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let mut read_until = 0;
    for &name in names {
        if name < read_until {
            continue;
        }
        let line_start = text[..name].rfind('\n').map_or(0, |end| end + 1);
        let mut lines = text[line_start..].lines().map(str::trim).peekable();
        let head = lines.next().unwrap_or_default();
        read_until = offset(head) + head.len();
        let Some(Table { delimiter, columns }) = lines.peek().and_then(|below| Table::headed_by(head, below)) else {
            continue;
        };
        for line in lines.take_while(|line| line.contains(delimiter)) {
            read_until = offset(line) + line.len();
            for (cell, column) in cells(line, delimiter).zip(&columns) {
                let secret = column
                    .and_then(|(name, kind)| Some(Secret { span: named::value(name, Link::Labelled, cell)?, kind }));
                found.extend(secret.map(|secret| secret.shifted(offset(cell))));
            }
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
