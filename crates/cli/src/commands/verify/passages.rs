//! The two sides of a change: in columns, or stacked where there is no room.

use anstyle::Style;
use prompthone_core::{Change, Passage};
use prompthone_project::text::visible;

use crate::render::style::{ADDED, FAINT, REMOVED};
use crate::render::text::{line_at, line_tail};
use crate::render::wrap::{padding, wrapped};

const LEAST_WIDTH_FOR_COLUMNS: usize = 80;
const INDENT: &str = "    ";
const DIVIDER: &str = " │ ";
const MAX_ROWS: usize = 16;

/// The original or the candidate.
pub(super) struct Version<'a> {
    /// As people see it.
    pub(super) name: String,
    pub(super) text: &'a str,
}

/// A line of one side.
#[derive(Default)]
struct Row {
    gutter: String,
    text: String,
    style: Style,
    /// For each character that is no white space, whether it is one of the very words that differ.
    marked: Vec<bool>,
}

impl Row {
    fn remark(text: String) -> Self {
        Self { gutter: String::new(), text, style: FAINT, marked: Vec::new() }
    }

    fn painted(&self) -> String {
        let Self { gutter, text, style, marked } = self;
        let mut marked = marked.iter();
        let paint = |word: &str| {
            let own: Vec<bool> = marked.by_ref().take(letters(word)).copied().collect();
            let style = if own.contains(&true) { style.bold().underline() } else { *style };
            format!("{style}{}{style:#}{}", word.trim_end(), &word[word.trim_end().len()..])
        };
        format!("{FAINT}{gutter}{FAINT:#}{}", text.split_inclusive(' ').map(paint).collect::<String>())
    }
}

fn letters(text: &str) -> usize {
    text.chars().filter(|c| !c.is_whitespace()).count()
}

pub(super) fn render(change: &Change, [original, candidate]: &[Version; 2], width: usize) -> String {
    // A change to the whole prompt, such as its language, has no place.
    if change.original.is_none() && change.candidate.is_none() {
        return String::new();
    }
    let in_columns = width >= LEAST_WIDTH_FOR_COLUMNS;
    let room = width.saturating_sub(INDENT.len());
    let room = if in_columns { (room - DIVIDER.chars().count()) / 2 } else { room };
    let left = rows(original, change.original.as_ref(), REMOVED, room);
    let right = rows(candidate, change.candidate.as_ref(), ADDED, room);
    if !in_columns {
        return left.iter().chain(&right).map(|row| format!("{INDENT}{}\n", row.painted())).collect();
    }
    let blank = Row::default();
    let line = |at: usize| {
        let left = left.get(at).unwrap_or(&blank);
        let gap = padding(&left.text, room.saturating_sub(left.gutter.len()));
        let (divider, right) =
            right.get(at).map_or((DIVIDER.trim_end(), String::new()), |row| (DIVIDER, row.painted()));
        format!("{INDENT}{}{gap}{FAINT}{divider}{FAINT:#}{right}\n", left.painted())
    };
    (0..left.len().max(right.len())).map(line).collect()
}

fn rows(version: &Version, passage: Option<&Passage>, style: Style, width: usize) -> Vec<Row> {
    // The end of a long path says more than its start.
    let name = line_tail(&version.name, width.saturating_sub(1));
    let mut rows: Vec<Row> = wrapped(&name, width).into_iter().map(Row::remark).collect();
    let Some(passage) = passage else {
        rows.push(Row::remark("(nothing)".to_owned()));
        return rows;
    };
    let first = line_at(version.text, passage.start);
    let digits = (first + passage.text.lines().count().saturating_sub(1)).to_string().len();
    let is_marked = |at: usize| passage.marks.iter().any(|mark| (mark.start..mark.end).contains(&(passage.start + at)));
    let characters = passage.text.char_indices().filter(|(_, c)| !c.is_whitespace());
    let mut marked =
        characters.flat_map(|(at, c)| std::iter::repeat_n(is_marked(at), letters(&visible(&c.to_string()))));
    for (number, line) in (first..).zip(passage.text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let mut number = Some(number.to_string());
        for text in wrapped(&visible(line), width.saturating_sub(digits + 2)) {
            let gutter = format!("{:>digits$}  ", number.take().unwrap_or_default());
            rows.push(Row { gutter, marked: marked.by_ref().take(letters(&text)).collect(), text, style });
        }
    }
    if rows.len() > MAX_ROWS {
        rows.truncate(MAX_ROWS - 1);
        rows.push(Row::remark("…".to_owned()));
    }
    rows
}
