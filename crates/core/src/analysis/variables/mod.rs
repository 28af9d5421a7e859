//! Finds the template variables whose values change with each call.

mod names;
mod syntax;

use self::names::{Changes, VariableSign, judge, mentions};
use self::syntax::Braces;
use super::{Document, Sentence};
use crate::text::{BlockKind, Protection, Span, Tag};

const MOST_VARIABLES: usize = 64;
/// How far back the words that introduce a variable are sought.
const MOST_BLOCKS_BACK: usize = 40;
const MOST_BYTES_BACK: usize = 200;
/// A prompt states its facts of the moment at the top. Further down, `Date: {date}` is more often a form to fill in.
const OPENING_BYTES: usize = 500;

/// The start of a prompt that is the same in every call.
pub fn stable_prefix(text: &str) -> &str {
    if candidates(text).next().is_none() {
        return text;
    }
    changing_variables(&Document::parse(text, None)).first().map_or(text, |first| &text[..first.start])
}

/// In order of position.
pub(crate) fn changing_variables(document: &Document<'_>) -> Vec<Span> {
    let mut found: Vec<_> = candidates(&document.text).collect();
    if found.iter().any(|(braces, _)| !braces.is_doubled) && !fills_single_braces(document) {
        found.retain(|(braces, _)| braces.is_doubled);
    }
    found.retain(|(braces, changes)| is_filled_in(document, braces, *changes));
    found.into_iter().map(|(braces, _)| braces.span).collect()
}

fn candidates(text: &str) -> impl Iterator<Item = (Braces<'_>, Changes)> {
    Braces::all(text).filter_map(|braces| judge(braces.name()?).map(|changes| (braces, changes))).take(MOST_VARIABLES)
}

/// Not in a skill, which has front matter, nor beside double braces or blanks that are left to the model.
fn fills_single_braces(document: &Document<'_>) -> bool {
    let is_other_use =
        |braces: Braces<'_>| (braces.is_doubled && braces.name().is_some()) || braces.is_blank_for_reader();
    document.blocks().first().is_none_or(|block| block.kind != BlockKind::Protected(Protection::FrontMatter))
        && !Braces::all(&document.text).any(is_other_use)
}

/// Whether a program puts a value here, as opposed to code, a sample or a form for the answer.
fn is_filled_in(document: &Document<'_>, braces: &Braces<'_>, changes: Changes) -> bool {
    let Some(sentence) = document.sentence_at(braces.span.start) else { return false };
    let holds = |at: &usize| sentence.span_of(*at..at + 1).contains(&(braces.span.end - 1));
    let Some(at) = (0..sentence.len()).find(holds) else { return false };
    let (token, variable) = (sentence.text(at), &document.text[braces.span.clone()]);
    let is_sure = changes == Changes::Surely;
    let before = line_before(&document.text, braces.span.start);
    let is_value = match sentence.protection(at) {
        Some(Protection::FrontMatter | Protection::Comment) => false,
        _ if Tag::at(token).is_some() => {
            let is_named = Tag::at(token).is_some_and(|tag| judge(tag.name).is_some());
            let opening = token.lines().next().unwrap_or_default();
            (is_named || (is_sure && braces.is_doubled)) && !token.contains('`') && !is_pattern(opening)
        }
        Some(Protection::Template) => {
            let is_in_opening = braces.span.start < OPENING_BYTES && sentence.body_len() == 1;
            let speaks_of_now = mentions(VariableSign::Changing, before) || mentions(VariableSign::Occasion, before);
            is_sure || braces.is_doubled || is_in_opening || speaks_of_now
        }
        // Quotation marks and fences often set off the value, while one backtick marks a mention.
        Some(Protection::Code) if !token.starts_with("```") => false,
        _ => {
            (is_sure || braces.is_doubled)
                && token.trim_matches(|mark: char| !"${}".contains(mark) && !mark.is_alphanumeric()) == variable
        }
    };
    let is_in_object = before.rfind('{') > before.rfind('}');
    is_value && !is_in_object && !is_pattern(before) && !is_under_pattern(document, sentence)
}

fn is_pattern(text: &str) -> bool {
    mentions(VariableSign::Pattern, text)
}

fn line_before(text: &str, end: usize) -> &str {
    let start = (end.saturating_sub(MOST_BYTES_BACK)..end).find(|&at| text.is_char_boundary(at)).unwrap_or(end);
    text[start..end].rsplit('\n').next().unwrap_or_default()
}

/// Whether the section's heading, or a label over the variable's lines, announces a format or an example.
fn is_under_pattern(document: &Document<'_>, sentence: Sentence<'_>) -> bool {
    let earlier = document.blocks().iter().take(sentence.block_index() + 1).rev().take(MOST_BLOCKS_BACK);
    let mut gaps = 0;
    for block in earlier {
        let end = block.span.end.min(sentence.span().start).max(block.span.start);
        let start = (end.saturating_sub(MOST_BYTES_BACK).max(block.span.start)..end)
            .find(|&at| document.text.is_char_boundary(at));
        let text = &document.text[start.unwrap_or(end)..end];
        if block.kind == BlockKind::Heading {
            return is_pattern(text);
        }
        let is_label = |line: &&str| line.trim_end_matches([' ', '*']).ends_with(':');
        if gaps < 2 && text.lines().filter(is_label).any(is_pattern) {
            return true;
        }
        gaps += usize::from(block.after_blank);
    }
    false
}
