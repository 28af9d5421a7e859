//! A finding in the style of a compiler's diagnostic.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Message, Renderer, Snippet};
use prompthone_core::{Finding, Safety, Severity};

use super::text::{line_head, line_tail, visible};

const CONTEXT_CHARS: usize = 50;
const MAX_MARKED_CHARS: usize = 70;
/// Wide enough never to cut. `Excerpt` does that first, as the renderer would take time in the length of the line.
const RENDERER: Renderer = Renderer::styled().term_width(1000);

pub(crate) fn without_fixes(name: &str, text: &str, finding: &Finding) -> String {
    render(name, text, finding, std::iter::empty())
}

pub(crate) fn with_fixes(name: &str, text: &str, finding: &Finding) -> String {
    let grades = [(Safety::Safe, "fix"), (Safety::Unsafe, "unsafe fix"), (Safety::Display, "suggestion")];
    let fixes = grades.into_iter().filter_map(|(safety, label)| {
        let titles: Vec<String> =
            finding.fixes.iter().filter(|fix| fix.safety == safety).map(|fix| visible(&fix.title)).collect();
        (!titles.is_empty()).then(|| Level::HELP.with_name(label).message(titles.join(" | ")))
    });
    render(name, text, finding, fixes)
}

fn render<'a>(name: &'a str, text: &str, finding: &Finding, notes: impl Iterator<Item = Message<'a>>) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        _ => Level::INFO.with_name(finding.severity.to_string()),
    };
    let Excerpt { line, marked, further_lines } = Excerpt::new(text, finding.start..finding.end).unwrap_or_default();
    let column_in_excerpt = line[..marked.start].chars().count() + 1;
    let label = (further_lines > 0).then(|| format!("through line {}", finding.line + further_lines));
    let underline = AnnotationKind::Primary.span(marked).label(label);
    let group = (level.primary_title(visible(&finding.message)).id(finding.rule.name()))
        .element(Snippet::source(line).path(name).line_start(finding.line).annotation(underline))
        .elements(finding.hint.as_deref().map(|hint| Level::HELP.message(visible(hint))))
        .elements(notes);

    // The renderer works the column out from the excerpt, and has no way to be told the true one.
    let place = |column: usize| format!("{name}:{}:{column}", finding.line);
    RENDERER.render(&[group]).replacen(&place(column_in_excerpt), &place(finding.column), 1)
}

/// The line on which a span starts, cut to fit a screen.
#[derive(Default)]
struct Excerpt {
    line: String,
    marked: Range<usize>,
    further_lines: usize,
}

impl Excerpt {
    fn new(text: &str, span: Range<usize>) -> Option<Self> {
        let before = line_tail(text.get(..span.start)?, CONTEXT_CHARS);
        let spanned = text.get(span.clone())?;
        let marked = line_head(spanned, MAX_MARKED_CHARS);
        let shown_whole = !spanned.contains('\n') && spanned.chars().nth(MAX_MARKED_CHARS).is_none();
        let after = if shown_whole { line_head(text.get(span.end..)?, CONTEXT_CHARS) } else { String::new() };
        Some(Self {
            line: format!("{before}{marked}{after}"),
            marked: before.len()..before.len() + marked.len(),
            further_lines: spanned.trim_end().matches('\n').count(),
        })
    }
}
