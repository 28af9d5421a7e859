//! The shape of a prompt, in any language: blocks, sentences and tokens, with protected text as one kind of token.

mod blocks;
mod breaks;
mod case;
mod code;
mod key;
mod literals;
mod material;
mod packed;
mod pairs;
mod sentences;
mod tags;
mod tokens;
mod wrapping;

use std::ops::Range;

pub(crate) use blocks::{Block, BlockKind};
pub(crate) use breaks::is_abbreviation;
pub(crate) use case::{capitalize, is_capitalized, is_shouted};
pub(crate) use code::is_program;
pub(crate) use key::bit as key_bit;
pub(crate) use packed::{Packed, Run};
pub(crate) use tags::{Tag, directive_at, is_template_control};
pub(crate) use tokens::{Protection, Token, TokenKind};

use tags::ClosingTags;
pub(crate) use tags::Elements;
use tokens::Tokenizer;

/// UTF-8 byte offsets into the text.
pub(crate) type Span = Range<usize>;

/// A [`Span`] in half the memory, for what is kept of every word.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct SmallSpan(u32, u32);

/// A longer text is not read, since its offsets might not fit a [`SmallSpan`].
pub(crate) const LONGEST_TEXT: usize = 1 << 30;

impl SmallSpan {
    pub(crate) fn new(span: Span) -> Self {
        Self(span.start as u32, span.end as u32)
    }

    pub(crate) fn end_at(&mut self, end: usize) {
        self.1 = end as u32;
    }

    pub(crate) fn get(self) -> Span {
        self.0 as usize..self.1 as usize
    }
}

/// A run of tokens within one block. A colon ends one too, so a label stands apart from what it introduces.
#[derive(Debug, Clone)]
pub(crate) struct SentenceBounds {
    tokens: SmallSpan,
    block: u32,
    /// Where an editor wrapped the line, it does not.
    pub(crate) starts_line: bool,
}

impl SentenceBounds {
    fn new(tokens: Range<usize>, block: usize, starts_line: bool) -> Self {
        Self { tokens: SmallSpan::new(tokens), block: block as u32, starts_line }
    }

    pub(crate) fn tokens(&self) -> Range<usize> {
        self.tokens.get()
    }

    pub(crate) fn block(&self) -> usize {
        self.block as usize
    }
}

#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub(crate) blocks: Vec<Block>,
    pub(crate) sentences: Vec<SentenceBounds>,
    pub(crate) tokens: Vec<Token>,
    /// The text, with each token's key in the place of its spelling.
    keys: String,
}

impl Layout {
    pub(crate) fn parse(text: &str, elements: Elements) -> Self {
        if text.len() > LONGEST_TEXT {
            return Self::default();
        }
        let closing_tags = ClosingTags::index(text, elements);
        let mut blocks = blocks::split(text, &closing_tags);
        let mut layout = Self {
            tokens: Vec::with_capacity(text.len() / 4),
            sentences: Vec::with_capacity(blocks.len() + 3),
            keys: text.to_ascii_lowercase(),
            blocks: Vec::new(),
        };
        let mut tokenizer = Tokenizer::new(text, &closing_tags);
        for (index, block) in blocks.iter_mut().enumerate() {
            if block.span.start < tokenizer.protected_until() && !block.is_protected() {
                block.protect(Protection::Quotation);
            }
            let first_token = layout.tokens.len();
            let first_sentence = layout.sentences.len();
            tokenizer.read(block, &mut layout.tokens, &mut layout.keys);
            sentences::split(text, &mut layout, first_token, block, index);
            block.sentences = first_sentence..layout.sentences.len();
        }
        Self { blocks, ..layout }
    }

    /// Lower case and without Turkish diacritics, for look-ups. Empty for protected text.
    pub(crate) fn key(&self, token: &Token) -> &str {
        &self.keys[token.key_span()]
    }
}

/// The look-up key of a word that is not in the text.
pub(crate) fn key_of(word: &str) -> String {
    let mut key = String::with_capacity(word.len());
    key::push_key(word, &mut key);
    key
}

/// The line end that new lines must use to match the text around them.
pub(crate) fn line_end(text: &str) -> &'static str {
    match text.find('\n') {
        Some(at) if text[..at].ends_with('\r') => "\r\n",
        _ => "\n",
    }
}

/// The start of `text` on one line, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const MOST_CHARACTERS: usize = 72;
    let mut shown = String::with_capacity(text.len().min(MOST_CHARACTERS + '…'.len_utf8()));
    let (mut room, mut is_apart) = (MOST_CHARACTERS, false);
    for character in text.trim().chars() {
        if std::mem::replace(&mut is_apart, character.is_whitespace()) && is_apart {
            continue;
        }
        if room == 0 {
            shown.push('…');
            break;
        }
        shown.push(if is_apart { ' ' } else { character });
        room -= 1;
    }
    shown
}

#[cfg(test)]
mod tests;

/// A literal without the backticks or quotation marks around it.
pub(crate) fn bare_literal(literal: &str) -> &str {
    literal.trim_matches(|c: char| c.is_whitespace() || "`\"'“”‘’".contains(c))
}

/// Whether a text has the part, and not only inside a longer word.
pub(crate) fn holds_whole(text: &str, part: &str) -> bool {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let mut found = text.match_indices(part).map(|(at, _)| (&text[..at], &text[at + part.len()..]));
    !part.is_empty() && found.any(|(before, after)| !before.ends_with(is_letter) && !after.starts_with(is_letter))
}
