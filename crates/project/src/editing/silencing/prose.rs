//! `<!-- hone: ... -->`, in a file that is one prompt.

use std::ops::Range;

use prompthone_core::{Finding, Rule};
use pulldown_cmark::{Event, Tag};

use super::{Silencing, line_above, line_below};
use crate::agents::front_matter::body_start;
use crate::agents::markdown;
use crate::encoding::without_mark;

pub(super) fn ways(text: &str, finding: &Finding) -> Vec<Silencing> {
    let (rule, body) = (finding.rule, body_start(text));
    let comment = |action: &str| format!("<!-- hone: {action} {rule} -->");
    let above = |at: usize, action| line_above(text, at, rule, &comment(action));
    let below = |at: usize, action| line_below(text, at, rule, &comment(action));
    let here = |edits| Silencing { title: format!("Disable {rule} here"), edits };

    let mut ways = Vec::new();
    // A comment would break the front matter, and for these two rules any comment covers the file.
    if finding.start >= body && !matches!(rule, Rule::FrontMatter | Rule::NeverLoaded) {
        let blocks = blocks_around(text, finding.start);
        let unbreakable = blocks.iter().find(|(tag, _)| matches!(tag, Tag::CodeBlock(_) | Tag::Table(_)));
        ways.push(here(vec![above(unbreakable.map_or(finding.start, |(_, span)| span.start), "disable-next-line")]));
        ways.extend(blocks.first().map(|(_, span)| {
            here(vec![above(span.start, "disable"), below(text[..span.end].trim_end().len(), "enable")])
        }));
    }
    let top = if without_mark(&text[..body]).is_empty() { above(body, "disable") } else { below(body, "disable") };
    ways.push(Silencing { title: format!("Disable {rule} for this file"), edits: vec![top] });
    ways
}

/// From the outermost.
fn blocks_around(text: &str, at: usize) -> Vec<(Tag<'_>, Range<usize>)> {
    let around = markdown::events(text).filter_map(|(event, span)| match event {
        Event::Start(tag) if span.contains(&at) => Some((tag, span)),
        _ => None,
    });
    around.collect()
}
