//! What `diff` says in a pull request. A prompt's text stands in `<code>`, where it can mention nobody and link nothing.

use prompthone_project::text::head;
use similar::ChangeTag;

use super::account::{Account, tally};
use super::entries::Entry;
use super::sections::Section;
use super::words;
use crate::render::markdown::escaped;
use crate::render::tokens;

/// Of all files together. GitHub takes a job's summary of up to 1 MiB.
const MOST_ROWS: usize = 200;
const MOST_CHARACTERS: usize = 800;
const MOST_LINES: usize = 16;

pub(super) fn render(accounts: &[Account<'_>], revision: &str) -> String {
    let mut report = format!("## Instructions since {}\n", code(revision));
    if accounts.is_empty() {
        report += "\nNo prompt has changed.\n";
    }
    let mut room = MOST_ROWS;
    for Account { name, file, summary, sections, .. } in accounts {
        let fate = file.fate().map(|fate| format!(" ({})", escaped(&fate))).unwrap_or_default();
        let (tally, tokens) = (tally(file.diff.changes.iter()), tokens::change(&file.diff.tokens));
        let tokens = escaped(&anstream::adapter::strip_str(&tokens).to_string());
        report += &format!("\n### {}{fate}\n\nChanges: {tally}. Tokens: {tokens}.\n", code(name));
        let summary: Vec<String> =
            summary.iter().map(|(label, text)| format!("| {label} | | {} |\n", code(text))).collect();
        let listed = [summary, sections.iter().flat_map(rows).collect()].concat();
        let (shown, rest) = listed.split_at(room.min(listed.len()));
        room -= shown.len();
        if !shown.is_empty() {
            report += "\n| Change | Line | Instruction |\n|---|---|---|\n";
            report += &shown.concat();
        }
        if !rest.is_empty() {
            report += &format!("\nRun `hone diff` to see {} more.\n", rest.len());
        }
    }
    report
}

fn rows(section: &Section<'_>) -> Vec<String> {
    let remark = section.remark().map(|remark| format!(" {}", code(&remark))).unwrap_or_default();
    let title = section.title.map(|title| format!("<b>{}</b>", code(title))).unwrap_or_default();
    let heading = Some(title + &remark).filter(|it| !it.is_empty()).map(|heading| format!("| | | {heading} |\n"));
    let notes = section.notes.iter().map(|note| format!("| | | {} |\n", code(note)));
    heading.into_iter().chain(section.entries.iter().map(row)).chain(notes).collect()
}

fn row(entry: &Entry<'_>) -> String {
    let mark = |tag: ChangeTag, words: &str| {
        let words = escaped(&head(words, MOST_CHARACTERS));
        match tag {
            ChangeTag::Equal => words,
            ChangeTag::Delete => format!("<del>{words}</del>"),
            ChangeTag::Insert => format!("<ins>{words}</ins>"),
        }
    };
    let lines: Vec<String> =
        entry.lines.iter().take(MOST_LINES).map(|line| words::joined(&line.pieces, mark)).collect();
    let number = entry.lines.iter().find(|line| line.sign != '-').or(entry.lines.first()).map_or(0, |line| line.number);
    let notes = Some(&entry.message).filter(|message| !message.is_empty()).into_iter().chain(&entry.notes);
    let notes: String = notes.map(|note| format!("<br>{}", code(note))).collect();
    let more = if entry.lines.len() > MOST_LINES { "<br>…" } else { "" };
    format!("| **{}**{notes} | {number} | <code>{}{more}</code> |\n", entry.label, lines.join("<br>"))
}

fn code(text: &str) -> String {
    format!("<code>{}</code>", escaped(&head(text, MOST_CHARACTERS)))
}
