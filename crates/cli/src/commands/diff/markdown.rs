//! What `diff` says in a pull request. A prompt's text stands in `<code>`, where it can mention nobody and link nothing.

use prompthone_project::text::{head, visible};
use similar::ChangeTag;

use super::entries::{self, Entry};

use super::{FileDiff, tally, words};

use crate::render::tokens;

/// Of all files together. GitHub takes a job's summary of up to 1 MiB.
const MOST_ROWS: usize = 200;
const MOST_CHARACTERS: usize = 800;

pub(super) fn render(files: &[(String, &FileDiff)], revision: &str) -> String {
    let mut report = format!("## Instructions since {}\n", code(revision));
    if files.is_empty() {
        report += "\nNo prompt has changed.\n";
    }
    let mut room = MOST_ROWS;
    for (name, file) in files {
        let fate = file.fate().map(|fate| format!(" ({})", escaped(&fate))).unwrap_or_default();
        let (tally, tokens) = (tally(file.diff.changes.iter()), tokens::change(&file.diff.tokens));
        let tokens = escaped(&anstream::adapter::strip_str(&tokens).to_string());
        report += &format!("\n### {}{fate}\n\nChanges: {tally}. Tokens: {tokens}.\n", code(name));
        let listed = entries::of(file);
        let (shown, rest) = listed.split_at(room.min(listed.len()));
        room -= shown.len();
        if !shown.is_empty() {
            report += "\n| Change | Line | Instruction |\n|---|---|---|\n";
            report.extend(shown.iter().map(row));
        }
        if !rest.is_empty() {
            report += &format!("\nRun `hone diff` to see {} more.\n", rest.len());
        }
    }
    report
}

fn row(entry: &Entry) -> String {
    let kinds: Vec<&str> = entry.kinds.iter().map(|kind| kind.name()).collect();
    let line = entry.after.as_ref().or(entry.before.as_ref()).map_or(0, |excerpt| excerpt.line);
    let mark = |tag: ChangeTag, words: &str| {
        let words = head(words, MOST_CHARACTERS).lines().map(escaped).collect::<Vec<_>>().join("<br>");
        match tag {
            ChangeTag::Equal => words,
            ChangeTag::Delete => format!("<del>{words}</del>"),
            ChangeTag::Insert => format!("<ins>{words}</ins>"),
        }
    };
    let sides = [(ChangeTag::Delete, &entry.before), (ChangeTag::Insert, &entry.after)];
    let whole = sides.into_iter().filter_map(|(tag, excerpt)| Some(mark(tag, &excerpt.as_ref()?.text)));
    let text = match &entry.merged {
        Some(pieces) => words::joined(pieces, mark),
        None => whole.collect::<Vec<_>>().join("<br>"),
    };
    let nature = entry.nature.as_ref().map(|nature| format!(" {}", escaped(nature))).unwrap_or_default();
    let section = entry.section.as_deref().map(|heading| format!(", {}", code(heading))).unwrap_or_default();
    let notes = Some(&entry.message)
        .filter(|message| !message.is_empty())
        .map(|message| code(message))
        .into_iter()
        .chain(entry.related.as_ref().map(|related| format!("compare line {}", related.line)))
        .chain(entry.repeats());
    let notes: String = notes.flat_map(|note| ["<br>".to_owned(), note]).collect();
    format!("| **{}**{nature}{notes} | {line}{section} | <code>{text}</code> |\n", kinds.join(", "))
}

fn code(text: &str) -> String {
    format!("<code>{}</code>", escaped(text))
}

/// Markdown is still read between HTML tags, so its marks become entities too.
fn escaped(text: &str) -> String {
    let escape = |c: char| if "&<>|*_`[]\\~$@#".contains(c) { format!("&#{};", u32::from(c)) } else { c.to_string() };
    visible(text).chars().map(escape).collect()
}
