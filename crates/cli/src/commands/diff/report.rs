//! What `diff` says in a terminal.

use anstyle::Style;
use prompthone_core::DiffKind;
use prompthone_project::text::{counted, visible};
use similar::ChangeTag;

use super::account::{Account, tally};
use super::entries::{Entry, Line, binds, whole};
use super::guesses::LABELS;
use super::sections::Section;
use super::words;
use crate::render::style::{ADDED, BAD, CAUTION, FAINT, GOOD, REMOVED, STRONG};
use crate::render::tokens;

const LABEL_WIDTH: usize = "gone from file".len();

pub(super) fn render(accounts: &[Account<'_>], revision: &str) -> String {
    if accounts.is_empty() {
        return format!("No prompt has changed since {}.\n", visible(revision));
    }
    let files = accounts.iter().flat_map(|account| account.twins.iter().chain([&account.file]));
    let (count, diffs) = (files.clone().count(), files.map(|file| &file.diff));
    let total = (count > 1).then(|| {
        let tokens: i128 = diffs.clone().map(|diff| diff.tokens.after as i128 - diff.tokens.before as i128).sum();
        let (files, tally) = (
            counted(count, if accounts.iter().any(|account| account.file.is_string()) { "prompt" } else { "file" }),
            tally(diffs.flat_map(|diff| &diff.changes)),
        );
        format!("{STRONG}{files}:{STRONG:#} {tally}; {tokens:+} tokens\n")
    });
    total.into_iter().chain(accounts.iter().map(file)).collect::<Vec<_>>().join("\n")
}

fn file(Account { name, file, summary, sections, .. }: &Account<'_>) -> String {
    let fate = file.fate().map(|fate| format!(" ({fate})")).unwrap_or_default();
    let mut report = format!("{STRONG}{name}{fate}:{STRONG:#} {}\n", tally(file.diff.changes.iter()));
    if file.texts()[0] != file.texts()[1] {
        report += &row("tokens", Style::new(), &tokens::change(&file.diff.tokens));
    }
    report.extend(summary.iter().map(|(label, text)| row(label, Style::new(), &visible(text))));
    report.extend(sections.iter().map(section));
    report
}

fn row(label: &str, style: Style, text: &str) -> String {
    format!("  {style}{label}{style:#}{:gap$}  {text}\n", "", gap = LABEL_WIDTH.saturating_sub(label.len()))
}

fn note(text: &str) -> String {
    row("", Style::new(), &format!("{FAINT}{}{FAINT:#}", visible(text)))
}

fn section(section: &Section<'_>) -> String {
    let title = section.title.map(|title| format!("  {STRONG}# {}{STRONG:#}", visible(title))).unwrap_or_default();
    let remark = section.remark().map(|remark| format!("  {FAINT}({}){FAINT:#}", visible(&remark))).unwrap_or_default();
    let heading = Some(title + &remark + "\n").filter(|heading| heading != "\n");
    // Plain lines that come or go together share one label, so that the others stand out.
    let is_plain = |it: &Entry<'_>| (whole(it.change).is_some() && !binds(it.change)) || LABELS.contains(&&*it.label);
    let runs = section.entries.chunk_by(|one, next| one.label == next.label && is_plain(one));
    let entries =
        runs.flat_map(|run| run.iter().enumerate().map(|(at, it)| entry(it, if at == 0 { &it.label } else { "" })));
    heading.into_iter().chain(entries).chain(section.notes.iter().map(|it| note(it))).collect()
}

fn entry(entry: &Entry<'_>, label: &str) -> String {
    let message = (!entry.message.is_empty()).then(|| visible(&entry.message));
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    let rows = labels.zip(message.into_iter().chain(entry.lines.iter().map(line)));
    let rows = rows.map(|(label, text)| row(label, style(entry.change.kind), &text));
    rows.chain(entry.notes.iter().map(|it| note(it))).collect()
}

fn line(Line { sign, number, pieces }: &Line) -> String {
    let text = match (sign, &pieces[..]) {
        ('-', [(ChangeTag::Delete, words)]) => format!("{REMOVED}{}{REMOVED:#}", visible(words)),
        ('+', [(ChangeTag::Insert, words)]) => format!("{ADDED}{}{ADDED:#}", visible(words)),
        _ => words::joined(pieces, |tag, words| match tag {
            ChangeTag::Equal => visible(words),
            // `[---quiet-]` would hide the flag's dashes.
            ChangeTag::Delete if words.starts_with('-') => format!("{REMOVED}[- {} -]{REMOVED:#}", visible(words)),
            ChangeTag::Delete => format!("{REMOVED}[-{}-]{REMOVED:#}", visible(words)),
            ChangeTag::Insert => format!("{ADDED}{{+{}+}}{ADDED:#}", visible(words)),
        }),
    };
    format!("{FAINT}{sign}{number}{FAINT:#} {text}")
}

fn style(kind: DiffKind) -> Style {
    match kind {
        DiffKind::Reversed | DiffKind::Removed | DiffKind::Weakened => BAD,
        DiffKind::Added => GOOD,
        DiffKind::Reworded => FAINT,
        _ => CAUTION,
    }
}
