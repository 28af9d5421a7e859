//! Writes the `hone:` comment that switches a finding off. Where such a comment has effect depends on what stands
//! around it, so each place is tried, from the narrowest.

use std::ops::Range;

use prompthone_core::{Edit, Finding, Rule};
use pulldown_cmark::{Event, Tag};

use super::OpenFile;
use crate::agents::front_matter::body_start;
use crate::agents::markdown;
use crate::encoding::without_mark;

#[derive(PartialEq)]
pub struct Silencing {
    pub title: String,
    /// Insertions, in order.
    pub edits: Vec<Edit>,
}

impl OpenFile {
    /// `None` if no comment can silence the finding without causing another.
    pub fn silencing(&self, finding: &Finding) -> Option<Silencing> {
        let text = &self.results.first()?.0.file.text;
        in_prose(text, finding).into_iter().find(|silencing| self.silences(text, &silencing.edits, finding))
    }

    fn silences(&self, text: &str, insertions: &[Edit], finding: &Finding) -> bool {
        let mut text = text.to_owned();
        insertions.iter().rev().for_each(|edit| text.insert_str(edit.start, &edit.replacement));
        let Ok(after) = Self::check(self.place.clone(), &text) else { return false };
        let count = |file: &Self, rule| file.findings().filter(|other| other.rule == rule).count();
        let before = insertions.iter().filter(|edit| edit.start <= finding.start);
        let moved = finding.start + before.map(|edit| edit.replacement.len()).sum::<usize>();
        after.results.len() == self.results.len()
            && !after.findings().any(|other| (other.rule, other.start) == (finding.rule, moved))
            && Rule::ALL
                .iter()
                .all(|&rule| count(&after, rule) + usize::from(rule == finding.rule) <= count(self, rule))
    }
}

fn in_prose(text: &str, finding: &Finding) -> Vec<Silencing> {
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

/// Indented like the line that holds `at`.
fn line_above(text: &str, at: usize, rule: Rule, line: &str) -> Edit {
    let start = text[..at].rfind('\n').map_or(text.len() - without_mark(text).len(), |end| end + 1);
    let indent = &text[start..text.len() - text[start..].trim_start_matches([' ', '\t']).len()];
    Edit::new(rule, start..start, [indent, line, line_end(text)].concat())
}

fn line_below(text: &str, at: usize, rule: Rule, line: &str) -> Edit {
    let end = text[at..].find(['\r', '\n']).map_or(text.len(), |length| at + length);
    Edit::new(rule, end..end, [line_end(text), line].concat())
}

fn line_end(text: &str) -> &'static str {
    if text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) { "\r\n" } else { "\n" }
}
