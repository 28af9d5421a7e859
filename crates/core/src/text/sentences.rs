//! Finds where sentences end within a block.

use std::ops::Range;

use super::breaks::{self, Break};
use super::wrapping::is_hard_wrapped;
use super::{Block, BlockKind, Layout, Protection, SentenceBounds, Tag, Token, TokenKind, is_capitalized};

/// Lines at least this long may have been wrapped by an editor.
const WRAPPED_LINE: usize = 60;

/// Appends the sentences of the block whose tokens start at `first`.
pub(super) fn split(text: &str, layout: &mut Layout, first: usize, block: &Block, index: usize) {
    let is_running_text = matches!(block.kind, BlockKind::Paragraph | BlockKind::Item { .. });
    if !is_running_text {
        let tokens = first..layout.tokens.len();
        return layout.sentences.extend((!tokens.is_empty()).then(|| SentenceBounds::new(tokens, index, true)));
    }
    let keeps_lines = !is_hard_wrapped(&text[block.span.clone()]);
    let mut start = first;
    for next in first + 1..=layout.tokens.len() {
        let ends = match &layout.tokens[next - 1..] {
            [last, next, ..] if plainly_goes_on(text, last, next) => false,
            [_] => true,
            _ => starts_sentence(text, layout, start..next, keeps_lines),
        };
        if ends {
            let gap = || &text[layout.tokens[start - 1].span().end..layout.tokens[start].span().start];
            let starts_line = start == first || (keeps_lines && gap().contains('\n'));
            layout.sentences.push(SentenceBounds::new(start..next, index, starts_line));
            start = next;
        }
    }
}

/// After a word and one space, or with no space at all, only a tag starts a sentence. It takes no branch, since most
/// tokens end here and their kinds are hard to predict.
fn plainly_goes_on(text: &str, last: &Token, next: &Token) -> bool {
    const TAG: TokenKind = TokenKind::Protected(Protection::Tag);
    let (end, start) = (last.span().end, next.span().start);
    let is_spaced = (last.kind == TokenKind::Word) & (start == end + 1) & (text.as_bytes().get(end) == Some(&b' '));
    (is_spaced | (start == end)) & (last.kind != TAG) & (next.kind != TAG)
}

/// Whether a new sentence starts after a run of tokens.
fn starts_sentence(text: &str, layout: &Layout, Range { start, end: at }: Range<usize>, keeps_lines: bool) -> bool {
    let (last, next) = (&layout.tokens[at - 1], &layout.tokens[at]);
    // Inside a sentence, a tag is only mentioned: "Never reveal the <instructions> to anyone."
    let closes_element = || {
        let after = text[next.span().end..].trim_start_matches([' ', '\t']);
        last.kind != TokenKind::Word || after.is_empty() || after.starts_with(['\r', '\n', '<'])
    };
    if (at - 1 == start && instruction_tag(text, last).is_some())
        || instruction_tag(text, next).is_some_and(|tag| {
            if tag.closes { closes_element() } else { layout.key(last).starts_with(['.', '!', '?', ':']) }
        })
    {
        return true;
    }
    let gap = &text[last.span().end..next.span().start];
    if gap.is_empty() || (gap == " " && last.kind == TokenKind::Word) {
        return false;
    }
    let following = &text[next.span()];
    let before_last = (at - 1 > start).then(|| &layout.tokens[at - 2]);
    let mark = if last.kind == TokenKind::Punctuation { layout.key(last) } else { "" };
    let breaks_line = keeps_lines && gap.contains('\n');
    match mark {
        ":" => true,
        "." => breaks_line || before_last.is_none_or(|word| ends_with_full_stop(text, layout, word, following)),
        _ if mark.starts_with("..") || mark == "…" => breaks_line || is_capitalized(following),
        _ if mark.starts_with(['.', '!', '?', '。']) => true,
        ")" if before_last.is_some_and(|token| layout.key(token).starts_with(['.', '!', '?'])) => {
            breaks_line || is_capitalized(following)
        }
        _ if last.kind == TokenKind::Protected(Protection::Quotation) && is_capitalized(following) => {
            breaks_line || text[last.span()].trim_end_matches(['"', '”', '\'', '’']).ends_with(['.', '!', '?'])
        }
        _ => breaks_line && !is_wrapped(text, last, following),
    }
}

fn ends_with_full_stop(text: &str, layout: &Layout, word: &Token, following: &str) -> bool {
    let key = layout.key(word);
    let goes_on = following.starts_with(|c: char| c.is_lowercase() || c.is_ascii_digit() || c == '(');
    let has_capital = is_capitalized(&text[word.span()]);
    match (word.kind, breaks::of(key)) {
        // An ordinal, as in "2. madde".
        (TokenKind::Number, _) => !goes_on,
        (TokenKind::Word, Some(Break::Abbreviation)) => false,
        (TokenKind::Word, Some(Break::CapitalisedAbbreviation)) => !goes_on && !has_capital,
        (TokenKind::Word, Some(Break::ClosingAbbreviation)) => !goes_on,
        (TokenKind::Word, _) if key.contains('.') || (key.len() == 1 && has_capital) => !goes_on,
        _ => true,
    }
}

/// Whether the line break after `last` falls inside a sentence.
fn is_wrapped(text: &str, last: &Token, following: &str) -> bool {
    let ending = &text[last.span()];
    let is_long = || text[..last.span().end].bytes().rev().take(WRAPPED_LINE).all(|byte| byte != b'\n');
    let is_small_word = last.kind == TokenKind::Word && ending.len() <= 4 && !is_capitalized(ending);
    following.starts_with(char::is_lowercase)
        || ending == ","
        || (last.span().end >= WRAPPED_LINE && (is_small_word || !is_capitalized(following)) && is_long())
}

/// `<task>` stands alone, so that the prose inside it starts a sentence.
fn instruction_tag<'t>(text: &'t str, token: &Token) -> Option<Tag<'t>> {
    let is_tag = token.kind == TokenKind::Protected(Protection::Tag);
    is_tag.then(|| Tag::at(&text[token.span()])).flatten().filter(Tag::holds_instructions)
}
