//! What `diff` says in a terminal.

use anstyle::Style;
use prompthone_core::DiffKind;
use prompthone_project::text::{counted, head, visible};

use similar::ChangeTag;

use super::entries::{self, Entry, Excerpt};

use super::{FileDiff, tally, words};

use crate::render::style::{ADDED, BAD, CAUTION, FAINT, GOOD, REMOVED, STRONG};
use crate::render::tokens;

const RELATED_CHARACTERS: usize = 200;
const KIND_WIDTH: usize = "strengthened".len();

pub(super) fn render(files: &[(String, &FileDiff)], revision: &str) -> String {
    if files.is_empty() {
        return format!("No prompt has changed since {}.\n", visible(revision));
    }
    let mut report: Vec<String> = files.iter().map(|(name, file)| section(name, file)).collect();
    if files.len() > 1 {
        let changes = files.iter().flat_map(|(_, file)| &file.diff.changes);
        report.push(format!("{STRONG}{}:{STRONG:#} {}\n", counted(files.len(), "file"), tally(changes)));
    }
    report.join("\n")
}

fn section(name: &str, file: &FileDiff) -> String {
    let fate = file.fate().map(|fate| format!(" ({fate})")).unwrap_or_default();
    let (tally, tokens) = (tally(file.diff.changes.iter()), tokens::change(&file.diff.tokens));
    let entries = entries::of(file);
    let under_heading = |run: &[Entry]| {
        let heading = run[0].section.as_ref().map(|heading| format!("  {STRONG}# {}{STRONG:#}\n", visible(heading)));
        heading.into_iter().chain(run.iter().map(entry)).collect::<String>()
    };
    let entries: String = entries.chunk_by(|one, other| one.section == other.section).map(under_heading).collect();
    format!("{STRONG}{name}{fate}:{STRONG:#} {tally}\n  {:KIND_WIDTH$}  {tokens}\n{entries}", "tokens")
}

fn entry(entry: &Entry) -> String {
    let mut rows: Vec<String> = Vec::from_iter((!entry.message.is_empty()).then(|| visible(&entry.message)));
    if let Some((pieces, after)) = entry.merged.as_ref().zip(entry.after.as_ref()) {
        let text = words::joined(pieces, |tag, words| match tag {
            ChangeTag::Equal => visible(words),
            ChangeTag::Delete => format!("{REMOVED}[-{}-]{REMOVED:#}", visible(words)),
            ChangeTag::Insert => format!("{ADDED}{{+{}+}}{ADDED:#}", visible(words)),
        });
        rows.push(format!("{FAINT}~{}{FAINT:#} {text}", after.line));
    } else {
        rows.extend(entry.before.iter().flat_map(|excerpt| lines(excerpt, '-', REMOVED)));
        rows.extend(entry.after.iter().flat_map(|excerpt| lines(excerpt, '+', ADDED)));
    }
    let related = |Excerpt { line, text }: &Excerpt| {
        format!("{FAINT}compare line {line}: {}{FAINT:#}", visible(&head(text, RELATED_CHARACTERS)))
    };
    rows.extend(entry.related.as_ref().map(related));
    rows.extend(entry.repeats().map(|repeats| format!("{FAINT}{repeats}{FAINT:#}")));
    rows.resize(rows.len().max(entry.kinds.len()), String::new());
    let label =
        |kind: DiffKind| entry.nature.as_ref().map_or_else(|| kind.to_string(), |nature| format!("{kind} {nature}"));
    let row = |(index, row): (usize, &String)| {
        let kind = entry.kinds.get(index).map(|&kind| (label(kind), style(kind)));
        let (name, style) = kind.unwrap_or_default();
        format!(
            "  {style}{name}{style:#}{:gap$}{row}\n",
            "",
            gap = if row.is_empty() { 0 } else { (KIND_WIDTH + 2).saturating_sub(name.len()).max(1) }
        )
    };
    rows.iter().enumerate().map(row).collect()
}

fn lines(excerpt: &Excerpt, sign: char, style: Style) -> impl Iterator<Item = String> {
    let numbered = (excerpt.line..).zip(excerpt.text.lines()).filter(|(_, line)| !line.trim().is_empty());
    numbered.map(move |(number, line)| format!("{FAINT}{sign}{number}{FAINT:#} {style}{}{style:#}", visible(line)))
}

fn style(kind: DiffKind) -> Style {
    match kind {
        DiffKind::Reversed | DiffKind::Removed | DiffKind::Weakened => BAD,
        DiffKind::Added => GOOD,
        DiffKind::Reworded => FAINT,
        _ => CAUTION,
    }
}
