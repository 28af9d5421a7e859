//! Reads the words that a sentence announces with a colon.

use super::terms::literal;
use crate::analysis::Sentence;
use crate::lang::{Language, Marker};
use crate::text::{Protection, Span, key_of};

/// A longer list is prose.
const MOST_BYTES: usize = 2000;
const MOST_WORDS: usize = 12;
const QUOTES: [char; 4] = ['"', '“', '”', '`'];

pub(super) struct Listing<'d> {
    /// All of it, if it stands on one line.
    pub(super) whole: Option<&'d str>,
    pub(super) items: Vec<&'d str>,
    pub(super) span: Span,
}

pub(super) fn after<'d>(lead_in: Sentence<'d>) -> Option<Listing<'d>> {
    let first = lead_in.next().filter(|_| lead_in.end_mark() == ":")?;
    let text: &'d str = &lead_in.document.text;
    let is_below = text[lead_in.span().end..first.span().start].contains('\n');
    let start = if first.block().is_item() && is_below { first.block().span.start } else { first.span().start };
    let mut reach = (start + MOST_BYTES).min(text.len());
    while !text.is_char_boundary(reach) {
        reach -= 1;
    }
    let rest = &text[start..reach];
    let is_fenced = first.protection(0) == Some(Protection::Fence);
    let lines: Vec<&str> = rest.lines().take_while(|line| !line.trim().is_empty() && !is_fenced).collect();
    let lines = match is_below {
        true if first.block().is_item() => lines.into_iter().take_while(|line| item(line).is_some()).collect(),
        true => lines,
        false => vec![first_sentence(lines.first()?)],
    };
    let last = lines.last()?;
    let span = start..last.as_ptr().addr() - text.as_ptr().addr() + last.len();
    let (whole, items): (_, Vec<&str>) = match lines[..] {
        [line] if item(line).is_none() => {
            let items = inline_items(line);
            (if line.starts_with(QUOTES) { items.first().copied() } else { Some(line) }.and_then(literal), items)
        }
        _ => (None, lines.iter().map(|line| head(item(line).unwrap_or(line))).collect()),
    };
    let is_term = |item: &&str| item.split_whitespace().count() <= MOST_WORDS;
    let items: Option<Vec<&str>> =
        items.into_iter().map(|item| literal(item.trim_matches('*')).filter(is_term)).collect();
    Some(Listing { whole, items: items.unwrap_or_default(), span })
}

/// The line up to the first full stop outside quotation marks.
fn first_sentence(line: &str) -> &str {
    let mut is_quoted = false;
    let end = line.char_indices().find(|&(at, c)| {
        is_quoted ^= QUOTES.contains(&c);
        let rest = &line[at + c.len_utf8()..];
        let closes = matches!(c, '.' | '?' | '!') || (matches!(c, '"' | '”') && line[..at].ends_with(['.', '?', '!']));
        closes
            && !is_quoted
            && rest.strip_prefix(' ').is_some_and(|next| next.trim_start().starts_with(char::is_uppercase))
    });
    end.map_or(line, |(at, c)| &line[..at + c.len_utf8()]).trim_end()
}

/// The text of a list item.
fn item(line: &str) -> Option<&str> {
    let line = line.trim();
    let numbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[char] = if numbered.len() < line.len() { &['.', ')'] } else { &['-', '*', '•'] };
    numbered.strip_prefix(marks)?.strip_prefix(' ')
}

/// "billing" for "billing: questions about invoices".
fn head(item: &str) -> &str {
    [": ", " - ", " – ", " — ", " ("]
        .into_iter()
        .fold(item, |item, mark| item.split(mark).next().unwrap_or(item))
        .trim()
}

pub(super) fn inline_items(line: &str) -> Vec<&str> {
    // A remark in brackets may hold a list of its own.
    let outside = || line.split(['(', ')']).step_by(2);
    let quoted: Vec<&str> = outside().flat_map(|part| part.split(QUOTES).skip(1).step_by(2)).collect();
    if !quoted.is_empty() {
        return quoted;
    }
    let is_joint = |word: &str| {
        Language::entries(&key_of(word)).any(|entry| matches!(entry.role(), Some(Marker::And | Marker::Or)))
    };
    let mut items = Vec::new();
    for part in outside().flat_map(|part| part.trim_end_matches('.').trim_matches(['[', ']']).split([',', '|', ';'])) {
        let (mut start, mut at) = (0, 0);
        for word in part.split_inclusive(' ') {
            at += word.len();
            if is_joint(word.trim()) {
                items.push(&part[start..at - word.len()]);
                start = at;
            }
        }
        items.push(&part[start..]);
    }
    items.retain(|item| !item.trim().is_empty());
    items
}
