//! The commands and names that a prompt quotes in earnest. The excuses of a path hold for them too.

use super::commands::is_shell;
use super::context::frames;
use super::surroundings::Surroundings;
use crate::analysis::Document;
use crate::text::{Protection, Span};

/// Inline code, or the lines of a shell block.
pub struct QuotedCode {
    /// Without its backticks or its fence.
    pub span: Span,
    /// Whether it stands in a fence.
    pub is_block: bool,
}

/// Leaves out examples, bans, plans and what belongs to another project.
pub fn quoted_code(text: &str) -> Vec<QuotedCode> {
    let document = Document::parse_as_prose(text, None);
    let frames = frames(&document);
    let mut found = Vec::new();
    for sentence in document.sentences().filter(|_| document.language.is_some()) {
        if frames[sentence.index].is_excused() {
            continue;
        }
        for at in 0..sentence.len() {
            let (source, span) = (sentence.text(at), sentence.span_of(at..at + 1));
            let is_block = sentence.protection(at) == Some(Protection::Fence);
            let code = match source.split_once('\n') {
                Some((opening, lines)) if is_block && (is_shell(source) || !opening.contains(char::is_alphabetic)) => {
                    lines.trim_end().trim_end_matches(['`', '~'])
                }
                None if source.starts_with('`') && !is_block => source.trim_matches('`'),
                _ => continue,
            };
            let words = Surroundings::of(sentence, at);
            if !words.excuse() && !words.illustrate() && !words.place_it_elsewhere() {
                let start = span.start + (code.as_ptr().addr() - source.as_ptr().addr());
                found.push(QuotedCode { span: start..start + code.len(), is_block });
            }
        }
    }
    found
}
