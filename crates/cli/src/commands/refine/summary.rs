//! What `refine` says about its work.

use prompthone_core::internal::redacted;
use prompthone_core::{Edit, Finding, Safety};
use prompthone_project::prompt::{Prompt, PromptFile};
use prompthone_project::results::refine::Refined;
use prompthone_project::text::{counted, quoted, visible};

use crate::render::style::{ADDED, FAINT, REMOVED, STRONG};
use crate::render::text::widest;
use crate::render::{list, score, tokens};

/// A longer list would push the prompt off the screen.
const MAX_ROWS: usize = 12;
/// Further than this, a run without spaces is no word.
const MAX_WORD_CHARS: usize = 24;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) written: bool,
    pub(super) one_of_several: bool,
}

pub(super) fn render(prompt: &Prompt, result: &Refined, layout: Layout) -> String {
    let Refined { refinement, tokens } = result;
    let mut summary = String::from("\n");
    if layout.written || layout.one_of_several {
        let state = if layout.written && refinement.refined != *prompt.text { " rewritten" } else { "" };
        summary += &format!("{STRONG}{}{STRONG:#}{state}\n", prompt.label());
    }
    summary += &changes(&prompt.file, &redacted(refinement.edits.clone(), &[&prompt.text]));
    summary += &suggestions(&refinement.suggestions);
    summary += &format!("{STRONG}Tokens{STRONG:#}  {}\n", tokens::change(tokens));
    let (before, after) = (&refinement.score.before, &refinement.score.after);
    summary += &format!("{STRONG}Score{STRONG:#}   {} → {}\n", before.total, score::total(after));
    if !layout.one_of_several {
        summary += &score::dimensions(after);
    }
    summary
}

struct Row {
    place: String,
    rule: &'static str,
    detail: String,
}

fn changes(file: &PromptFile, edits: &[Edit]) -> String {
    if edits.is_empty() {
        return format!("{STRONG}No changes{STRONG:#}\n");
    }
    let rows = edits.iter().map(|edit| {
        let (line, column) = file.position(edit.start);
        let detail = describe_edit(file.without_secrets(), edit).unwrap_or_default();
        Row { place: format!("{line}:{column}"), rule: edit.rule.name(), detail }
    });
    format!("{STRONG}{}{STRONG:#}\n{}", counted(edits.len(), "change"), table(rows, "--diff"))
}

/// Shows whole words, since an edit that moves a capital ends inside one.
fn describe_edit(original: &str, edit: &Edit) -> Option<String> {
    let removed = original.get(edit.start..edit.end)?;
    let ends_in_word = [removed, &edit.replacement].iter().all(|text| text.ends_with(char::is_alphanumeric));
    let following = original.get(edit.end..)?.chars().take(MAX_WORD_CHARS);
    let rest_of_word: String = following.take_while(|c| ends_in_word && c.is_alphanumeric()).collect();
    let old = format!("{REMOVED}{}{REMOVED:#}", quoted(&format!("{removed}{rest_of_word}")));
    let new = format!("{ADDED}{}{ADDED:#}", quoted(&format!("{}{rest_of_word}", edit.replacement)));
    Some(match (removed, edit.replacement.as_str()) {
        ("", _) => format!("added {new}"),
        (_, "") => format!("removed {old}"),
        _ => format!("{old} → {new}"),
    })
}

fn suggestions(findings: &[Finding]) -> String {
    if findings.is_empty() {
        return String::new();
    }
    let rows = findings.iter().map(|finding| {
        let hint = finding.hint.iter().map(|hint| format!("\n{FAINT}{}{FAINT:#}", visible(hint)));
        Row {
            place: format!("{}:{}", finding.line, finding.column),
            rule: finding.rule.name(),
            detail: std::iter::once(visible(&finding.message)).chain(hint).collect(),
        }
    });
    let has_fix = findings.iter().flat_map(|finding| &finding.fixes).any(|fix| fix.safety != Safety::Display);
    let remedy = if has_fix { format!(" {FAINT}(review with -i){FAINT:#}") } else { String::new() };
    format!("{STRONG}{}{STRONG:#}{remedy}\n{}", counted(findings.len(), "suggestion"), table(rows, "hone check"))
}

fn table(rows: impl ExactSizeIterator<Item = Row>, shows_all: &str) -> String {
    let remainder = list::remainder(rows.len(), MAX_ROWS, shows_all);
    let rows: Vec<Row> = rows.take(MAX_ROWS).collect();
    let place_width = widest(rows.iter().map(|row| &row.place));
    let rule_width = widest(rows.iter().map(|row| row.rule));
    let new_line = format!("\n{}", " ".repeat(place_width + rule_width + 6));
    let mut table = String::new();
    for Row { place, rule, detail } in rows {
        let detail = detail.replace('\n', &new_line);
        table += &format!("  {FAINT}{place:place_width$}{FAINT:#}  {rule:rule_width$}  {detail}\n");
    }
    table + &remainder
}
