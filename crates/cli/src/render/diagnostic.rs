//! A finding in the style of a compiler's diagnostic.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Level, Message, Origin, Renderer, Snippet};
use prompthone_core::{Finding, Safety, Severity};
use prompthone_project::text::visible;

use super::text::{line_head, line_tail};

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

/// An error about a file as a whole.
pub(crate) fn of_file(name: &str, id: &str, message: &str) -> String {
    RENDERER.render(&[Level::ERROR.primary_title(message).id(id).element(Origin::path(name))])
}

fn render<'a>(name: &'a str, text: &str, finding: &Finding, notes: impl Iterator<Item = Message<'a>>) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        _ => Level::INFO.with_name(finding.severity.to_string()),
    };
    let here = Place { span: finding.start..finding.end, line: finding.line, column: finding.column, label: None };
    let others = finding.related.iter().map(|other| Place {
        span: other.start..other.end,
        line: other.line,
        column: other.column,
        label: Some(visible(&other.message)),
    });
    let (snippets, columns): (Vec<_>, Vec<_>) =
        std::iter::once(here).chain(others).map(|place| place.snippet(name, text)).unzip();
    let group = (level.primary_title(visible(&finding.message)).id(finding.rule.name()))
        .elements(snippets)
        .elements(finding.hint.as_deref().map(|hint| Level::HELP.message(visible(hint))))
        .elements(notes);

    // The renderer works each column out from the excerpt, and has no way to be told the true one.
    let rendered = RENDERER.render(&[group]);
    let (mut corrected, mut rest) = (String::new(), rendered.as_str());
    for (shown, true_place) in columns {
        if let Some((before, after)) = rest.split_once(&shown) {
            corrected.extend([before, &true_place]);
            rest = after;
        }
    }
    corrected + rest
}

struct Place {
    span: Range<usize>,
    line: usize,
    column: usize,
    /// The finding's own place has none.
    label: Option<String>,
}

impl Place {
    /// The snippet, with its position as the renderer will print it and as it should.
    fn snippet<'a>(self, name: &'a str, text: &str) -> (Snippet<'a, Annotation<'a>>, (String, String)) {
        let Excerpt { line, marked, further_lines } = Excerpt::new(text, self.span).unwrap_or_default();
        let position = |column: usize| format!("{name}:{}:{column}", self.line);
        let positions = (position(line[..marked.start].chars().count() + 1), position(self.column));
        let kind = if self.label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
        let label = self.label.or((further_lines > 0).then(|| format!("through line {}", self.line + further_lines)));
        (Snippet::source(line).path(name).line_start(self.line).annotation(kind.span(marked).label(label)), positions)
    }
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
