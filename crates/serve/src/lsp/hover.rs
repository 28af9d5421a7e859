//! Explains the rules of the findings under the pointer. The editor itself shows their messages.

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position};
use prompthone_core::{Finding, Safety};
use prompthone_project::text::visible;

use super::document::Document;

const MOST_FINDINGS: usize = 4;

pub(super) fn at(document: &Document, position: Position, as_markdown: bool) -> Option<Hover> {
    let offset = document.text.offset(position);
    let mut findings = document.file()?.findings_at(offset..offset);
    findings.dedup_by_key(|finding| finding.rule);
    let range = Some(document.text.range(findings.first().map(|finding| finding.start..finding.end)?));
    let pages: Vec<String> = findings.iter().take(MOST_FINDINGS).map(|finding| page(finding, as_markdown)).collect();
    let kind = if as_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    Some(Hover { contents: HoverContents::Markup(MarkupContent { kind, value: pages.join("\n\n---\n\n") }), range })
}

fn page(finding: &Finding, as_markdown: bool) -> String {
    let (rule, strong) = (finding.rule, if as_markdown { "**" } else { "" });
    let guesses = finding.fixes.iter().filter(|fix| fix.safety == Safety::Display);
    let notes = finding.hint.iter().map(|hint| format!("Help: {}\n", visible(hint)));
    let notes: String = notes.chain(guesses.map(|fix| format!("Suggestion: {}\n", visible(&fix.title)))).collect();
    let notes = match notes.as_str() {
        "" => notes,
        // They may quote the prompt. No line of them starts with a fence, so none can end this one.
        _ if as_markdown => format!("```text\n{notes}```\n\n"),
        _ => notes + "\n",
    };
    // The whole page would cover the prompt.
    let why = rule.explanation().split("\n\n").next().unwrap_or_default().trim_end();
    format!("{strong}{rule}{strong}: {}\n\n{notes}{why}\n\n`hone rule {rule}` says more.", rule.summary())
}
