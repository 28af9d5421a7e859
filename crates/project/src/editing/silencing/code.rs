//! A comment of the file's own language, above a string. One inside the string would be sent to the model.

use std::iter;

use prompthone_core::Rule;

use super::{Silencing, line_above};
use crate::embedded::Format;
use crate::prompt::Prompt;
use crate::rewriting::{Change, Rewritten};

const MOST_PLACES: usize = 4;
/// In a comment it is nothing. Between JSX tags, where `//` is text for the page, it is one more string.
const PROBE: &str = r#"{"a probe"}"#;
/// Other tools' comments that must stay right above their line.
const ON_NEXT_LINE: [&str; 3] = ["next-line", "-ignore", "@ts-"];

pub(super) fn ways(prompt: &Prompt, rule: Rule) -> impl Iterator<Item = Silencing> {
    let text = &*prompt.file.text;
    opener(prompt).into_iter().flat_map(move |opener| {
        let comment = move |at, words: &str| vec![line_above(text, at, rule, &format!("{opener} {words}"))];
        let keeps_code = move |&at: &usize| {
            Rewritten::new(&[(prompt, &Change { edits: comment(at, PROBE), ..Change::none(prompt) })]).is_ok()
        };
        places(text, prompt.span().start, opener).filter(keeps_code).map(move |at| Silencing {
            title: format!("Disable {rule} for this prompt"),
            edits: comment(at, &format!("hone: disable {rule}")),
        })
    })
}

fn opener(prompt: &Prompt) -> Option<&'static str> {
    let path = prompt.file.source.path()?;
    // We read a comment in plain JSON, but the program that loads the file would not.
    let is_strict = path.extension()?.eq_ignore_ascii_case("json");
    Format::of(path)?.comment().filter(|_| !is_strict)
}

/// The start of the string's line, and then of the less indented lines above it, whose statements hold it.
fn places<'t>(text: &'t str, at: usize, opener: &'t str) -> impl Iterator<Item = usize> {
    let start_of = |at: usize| text[..at].rfind('\n').map_or(0, |end| end + 1);
    let above = move |&start: &usize| start.checked_sub(1).map(start_of);
    let line = |start: usize| text[start..].lines().next().unwrap_or_default();
    let indent = move |start| line(start).find(|c: char| !c.is_whitespace()).unwrap_or(usize::MAX);
    let outer = move |inner: &usize| {
        let depth = indent(*inner);
        iter::successors(above(inner), above).find(|&start| indent(start) < depth)
    };
    let is_tied_to_next = move |&start: &usize| match line(start).trim().strip_prefix(opener) {
        Some(comment) => ON_NEXT_LINE.iter().any(|sign| comment.contains(sign)),
        None => line(start).ends_with('\\'),
    };
    let lines = iter::successors(Some(start_of(at)), outer).take(MOST_PLACES);
    lines.map(move |start| iter::successors(above(&start), above).take_while(is_tied_to_next).last().unwrap_or(start))
}
