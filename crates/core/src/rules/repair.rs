//! Cuts words or sentences out, and mends the spacing, capitals, articles and end marks around the cut.

use std::ops::Range;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::analysis::Sentence;
use crate::lang::{Class, Sign};
use crate::text::{Span, capitalize, is_capitalized, is_program, is_shouted};
use crate::{Edit, Rule};

/// The edits that remove a run of tokens. `None` if emphasis marks stand in the way: stressed words are meant.
pub(super) fn cut(rule: Rule, sentence: Sentence<'_>, tokens: Range<usize>) -> Option<Vec<Edit>> {
    let is_plain = |at: usize| !sentence.gap_before(at).contains('*');
    if !(tokens.start..=tokens.end).all(is_plain) {
        return None;
    }
    if tokens.len() == sentence.len() {
        return Some(vec![Edit::new(rule, sentence_removal(sentence), "")]);
    }
    let cut = sentence.span_of(tokens.clone());
    let (space_before, space_after) = (sentence.gap_before(tokens.start), sentence.gap_before(tokens.end));
    let keeps_space_after =
        space_before.is_empty() || space_after.is_empty() || tokens.end == sentence.len() || space_after.contains('\n');
    let mut edits = Vec::from_iter(article_repair(rule, sentence, &tokens));
    edits.push(if tokens.start > 0 && keeps_space_after {
        Edit::new(rule, cut.start - space_before.len()..cut.end, "")
    } else {
        let initial = initial_to_raise(sentence, &tokens);
        let capital = if initial.is_empty() { String::new() } else { capital(sentence, tokens.end) };
        Edit::new(rule, cut.start..cut.end + space_after.len() + initial.len(), capital)
    });
    Some(edits)
}

/// The edit that turns a run of tokens into a word that starts as they do. The shared letters stay, so that a cut
/// before them is free to raise the first.
pub(super) fn shorten(rule: Rule, sentence: Sentence<'_>, tokens: Range<usize>, word: &str) -> Option<Edit> {
    let (span, source) = (sentence.span_of(tokens.clone()), sentence.source_of(tokens));
    // The new word keeps its accents in the same form as the text around it.
    let word: String = if is_nfc(source) { word.to_owned() } else { word.nfd().collect() };
    let shared = source.chars().zip(word.chars()).take_while(|(old, new)| old == new);
    let kept: usize = shared.map(|(letter, _)| letter.len_utf8()).sum();
    (kept > 0 && !source.contains('*')).then(|| Edit::new(rule, span.start + kept..span.end, &word[kept..]))
}

/// The first letter after the cut, if the cut took the sentence's capital.
fn initial_to_raise<'d>(sentence: Sentence<'d>, tokens: &Range<usize>) -> &'d str {
    let next = sentence.text(tokens.end);
    let opens_sentence = (0..tokens.start).rev().take(3).all(|before| !sentence.is_word(before))
        && sentence.key(tokens.start.wrapping_sub(1)) != ",";
    let takes_capital = opens_sentence && is_capitalized(sentence.text(tokens.start)) && sentence.is_word(tokens.end);
    // In "Hi, I need you to fix it" this makes the second cut wait, until it opens the sentence and hands the capital on.
    let is_cut_next = is_capitalized(next) && sentence.is_courtesy(tokens.end);
    match next.chars().next() {
        Some(initial) if takes_capital && (is_cut_next || !next.contains(char::is_uppercase)) => {
            &next[..initial.len_utf8()]
        }
        _ => "",
    }
}

/// The word's first letter as it opens a sentence: a capital, unless the word is a name from code.
fn capital(sentence: Sentence<'_>, at: usize) -> String {
    let is_code = is_program(sentence.key(at))
        || (sentence.text(at).is_ascii()
            && sentence.signals(at + 1, Sign::CodeNoun)
            && !sentence.is(at, Class::FUNCTION));
    if is_code {
        String::from_iter(sentence.text(at).chars().next())
    } else {
        sentence.grammar().capital(*sentence, at)
    }
}

fn article_repair(rule: Rule, sentence: Sentence<'_>, tokens: &Range<usize>) -> Option<Edit> {
    let at = tokens.start.checked_sub(1).filter(|_| sentence.is_word(tokens.end))?;
    let article = sentence.grammar().article_before(*sentence, at, tokens.end)?;
    let spelled = if is_shouted(sentence.text(tokens.start)) {
        article.to_uppercase()
    } else if is_capitalized(sentence.text(at)) {
        capitalize(article)
    } else {
        article.to_owned()
    };
    Some(Edit::new(rule, sentence.span_of(at..at + 1), spelled))
}

/// Turns the question mark of a request into the full stop of a command.
pub(super) fn end_as_command(rule: Rule, sentence: Sentence<'_>) -> Option<Edit> {
    let last = sentence.len() - 1;
    let start = sentence.span_of(last..last + 1).start - sentence.gap_before(last).len();
    let start = if sentence.gap_before(last).contains('*') { sentence.span_of(last..last + 1).start } else { start };
    // A quotation or "etc." may end the sentence by itself.
    let has_stop = sentence.text(last.wrapping_sub(1)).trim_end_matches(['"', '”']).ends_with(['.', '!', '?']);
    sentence.is_question().then(|| Edit::new(rule, start..sentence.span().end, if has_stop { "" } else { "." }))
}

/// A sentence with the white space that sets it apart.
pub(super) fn sentence_removal(sentence: Sentence<'_>) -> Span {
    let (span, block) = (sentence.span(), sentence.block());
    if sentence.index > block.sentences.start {
        return span.start - sentence.gap_before(0).len()..span.end;
    }
    if !sentence.ends_block() {
        return span.start..span.end + sentence.gap_before(sentence.len()).len();
    }
    blocks_removal(sentence, sentence)
}

/// The blocks from that of `first` to that of `last`, with the line breaks on one side of them.
pub(super) fn blocks_removal(first: Sentence<'_>, last: Sentence<'_>) -> Span {
    let blocks = first.document.blocks();
    let span = first.block().span.start..last.block().span.end;
    match (first.block_index().checked_sub(1).map(|before| &blocks[before]), blocks.get(last.block_index() + 1)) {
        (Some(before), _) => {
            // Trailing spaces belong to the line above, and may be part of protected text.
            let between = &first.document.text[before.span.end..span.start];
            before.span.end + between.find(['\r', '\n']).unwrap_or_default()..span.end
        }
        (None, Some(after)) => span.start..after.span.start,
        (None, None) => span,
    }
}
