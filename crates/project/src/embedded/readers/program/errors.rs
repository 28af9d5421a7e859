//! Tells a broken file from one that is only newer than the grammar.

use tree_sitter::Node as Syntax;

/// The parser recovers from one of these within a few words, so a longer error is another.
const LONGEST_GAP: usize = 400;
/// How much is searched on each side of an error.
const REACH: usize = 200;
/// Valid TypeScript that the grammar lacks: `export type *`, `import("a").B[]`, and `tag<T>` before a template.
const GAPS: &[&str] = &["export type *", "import(", ">`"];

/// Where the first error is.
pub(super) fn first(root: Syntax<'_>, file: &str) -> Option<usize> {
    let mut pending = vec![root];
    let mut first = None;
    while let Some(syntax) = pending.pop() {
        let before = pending.len();
        pending.extend(syntax.children(&mut syntax.walk()).filter(Syntax::has_error));
        let is_error = syntax.is_error() || syntax.is_missing() || (syntax.has_error() && pending.len() == before);
        if is_error && !is_gap(syntax, file) {
            first = Some(first.map_or(syntax.start_byte(), |at: usize| at.min(syntax.start_byte())));
        }
    }
    first
}

fn is_gap(error: Syntax<'_>, file: &str) -> bool {
    let span = error.byte_range();
    if span.len() > LONGEST_GAP || error.language().name() == Some("python") {
        return false;
    }
    let [before, own, after] =
        [span.start.saturating_sub(REACH)..span.start, span.clone(), span.end..file.len().min(span.end + REACH)]
            .map(|span| String::from_utf8_lossy(&file.as_bytes()[span]));
    let line = [before.rsplit('\n').next(), Some(&own), after.lines().next()].map(Option::unwrap_or_default).concat();
    // In JSX, it takes every `&` for the start of an entity, and may stumble only at the next tag.
    let has_ampersand = |text: &str| text.replace("&&", "").contains('&');
    has_ampersand(&line) || (line.contains("</") && has_ampersand(&before)) || GAPS.iter().any(|gap| line.contains(gap))
}
