//! The view through which rules see words.

use std::ops::Range;

use super::document::Reading;
use super::lexicon::{Entries, Entry};
use super::{Class, Document, Language, Padding, Table};
use crate::text::{Block, BlockKind, Protection, Span, Token, TokenKind, is_capitalized};

/// Positions count tokens from the sentence's start. One outside it reads as nothing, so rules can look at
/// neighbours without checks.
#[derive(Clone, Copy)]
pub(crate) struct Sentence<'d> {
    pub(crate) document: &'d Document<'d>,
    pub(crate) index: usize,
    tokens: &'d [Token],
    entries: &'d [&'static Entries],
    reading: &'d Reading,
}

/// A phrase of a table, found in a sentence.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Match {
    /// The position after its last word.
    pub(crate) end: usize,
    pub(crate) value: &'static str,
}

impl<'d> Sentence<'d> {
    pub(super) fn new(document: &'d Document<'d>, index: usize) -> Self {
        let range = document.layout.sentences[index].tokens.clone();
        let (tokens, entries) = (&document.layout.tokens[range.clone()], &document.entries[range]);
        Self { document, index, tokens, entries, reading: &document.readings[index] }
    }

    pub(crate) fn len(self) -> usize {
        self.tokens.len()
    }

    pub(crate) fn language(self) -> Option<Language> {
        self.reading.language
    }

    pub(crate) fn block(self) -> &'d Block {
        &self.document.blocks()[self.block_index()]
    }

    pub(crate) fn block_index(self) -> usize {
        self.document.layout.sentences[self.index].block
    }

    pub(crate) fn previous(self) -> Option<Self> {
        self.document.sentence(self.index.checked_sub(1)?)
    }

    pub(crate) fn next(self) -> Option<Self> {
        self.document.sentence(self.index + 1)
    }

    /// The folded spelling at a position; empty for protected text.
    pub(crate) fn key(self, at: usize) -> &'d str {
        self.tokens.get(at).map_or("", |token| self.document.layout.key(token))
    }

    pub(crate) fn text(self, at: usize) -> &'d str {
        self.tokens.get(at).map_or("", |token| &self.document.text[token.span.clone()])
    }

    pub(crate) fn kind(self, at: usize) -> Option<TokenKind> {
        self.tokens.get(at).map(|token| token.kind)
    }

    pub(crate) fn is_word(self, at: usize) -> bool {
        self.kind(at) == Some(TokenKind::Word)
    }

    pub(crate) fn protection(self, at: usize) -> Option<Protection> {
        match self.kind(at)? {
            TokenKind::Protected(protection) => Some(protection),
            _ => None,
        }
    }

    fn entry(self, at: usize) -> Option<&'static Entry> {
        Some(self.language()?.entry(self.entries.get(at)?))
    }

    /// Whether the word at a position has any of the classes.
    pub(crate) fn is(self, at: usize, classes: Class) -> bool {
        self.entry(at).is_some_and(|entry| entry.class.intersects(classes))
            || self.reading.stem_classes.get(at).is_some_and(|class| class.intersects(classes))
    }

    /// Whether a word is set off by a capital. Among words in capitals, none is.
    pub(crate) fn stands_out(self, at: usize) -> bool {
        is_capitalized(self.text(at)) && !self.is_in_capitals()
    }

    pub(crate) fn is_in_capitals(self) -> bool {
        self.len() > 2 && (0..self.len()).all(|at| !self.is_word(at) || !self.text(at).contains(char::is_lowercase))
    }

    /// Whether any word has any of the classes.
    pub(crate) fn has(self, classes: Class) -> bool {
        self.reading.classes.intersects(classes)
    }

    pub(crate) fn reads(self, at: usize, keys: &[&str]) -> bool {
        keys.iter().enumerate().all(|(offset, key)| self.key(at + offset) == *key)
    }

    /// The longest phrase of a table that starts at a position.
    #[inline(always)]
    pub(crate) fn phrase(self, at: usize, table: Table) -> Option<Match> {
        // Nearly every call ends here.
        let entry = self.entry(at).filter(|entry| entry.tables().has(table))?;
        self.longest_phrase(entry, at, table)
    }

    fn longest_phrase(&self, entry: &Entry, at: usize, table: Table) -> Option<Match> {
        entry.phrases(table).find_map(|(rest, value)| {
            let mut words = rest.split_ascii_whitespace();
            Some(Match {
                end: words.try_fold(at + 1, |next, word| (self.key(next) == word).then_some(next + 1))?,
                value,
            })
        })
    }

    /// The positions worth trying for a table: none, if no word of the sentence starts one of its phrases.
    fn starts_of(self, table: Table) -> Range<usize> {
        0..if self.reading.tables.has(table) { self.len() } else { 0 }
    }

    /// Each phrase of a table in the sentence, with its position.
    pub(crate) fn phrases(self, table: Table) -> impl Iterator<Item = (usize, Match)> {
        self.starts_of(table).filter_map(move |at| Some((at, self.phrase(at, table)?)))
    }

    /// Whether the phrase at a position gives a sign of `signs.tsv`.
    pub(crate) fn signals(self, at: usize, sign: &str) -> bool {
        self.phrase(at, Table::Signs).is_some_and(|found| found.value.split(' ').any(|given| given == sign))
    }

    pub(crate) fn has_sign(self, sign: &str) -> bool {
        self.starts_of(Table::Signs).any(|at| self.signals(at, sign))
    }

    /// Whether a phrase of `openers.tsv` with this role stands anywhere in the sentence.
    pub(crate) fn has_opener(self, role: &str) -> bool {
        self.phrases(Table::Openers).any(|(_, found)| found.value == role)
    }

    /// In digits or in words.
    pub(crate) fn is_number(self, at: usize) -> bool {
        self.kind(at) == Some(TokenKind::Number) || self.number_word(at).is_some()
    }

    /// The bytes that a run of tokens covers; an empty run stands where its next token starts.
    pub(crate) fn span_of(self, tokens: Range<usize>) -> Span {
        let end_of = |count: usize| self.tokens[count.clamp(1, self.len()) - 1].span.end;
        let start = self.tokens.get(tokens.start).map_or_else(|| end_of(self.len()), |token| token.span.start);
        start..if tokens.is_empty() { start } else { end_of(tokens.end) }
    }

    /// The position of the token that holds a byte.
    pub(crate) fn position_of(self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.span.end <= offset)
    }

    /// A phrase of `wordy.tsv`, where its plain form means the same.
    pub(crate) fn wordy_phrase(self, at: usize) -> Option<Match> {
        let found = self.phrase(at, Table::Wordy)?;
        // "Put them in order to find one" holds no "in order to".
        let arranges = || {
            (at.saturating_sub(6)..at)
                .any(|before| matches!(self.key(before), "put" | "keep" | "sort" | "list" | "them" | "are"))
        };
        // "The event that triggers it" and "a Gaussian prior to smooth it" are meant as they stand.
        let is_literal = match self.key(at + 2) {
            "event" => !self.is(found.end, Class::DETERMINER | Class::PRONOUN),
            _ => {
                self.key(at) == "prior"
                    && !self.is(found.end, Class::DETERMINER)
                    && !self.key(found.end).ends_with("ing")
            }
        };
        let is_meant = is_literal
            || self.document.quotes_itself
            || self.has(Class::MENTION)
            || (self.key(at + 1) == "order" && arranges());
        (!is_meant).then_some(found)
    }

    pub(crate) fn span(self) -> Span {
        self.span_of(0..self.len())
    }

    pub(crate) fn source_of(self, tokens: Range<usize>) -> &'d str {
        &self.document.text[self.span_of(tokens)]
    }

    /// A run of tokens without the line breaks in it.
    pub(crate) fn one_line(self, tokens: Range<usize>) -> String {
        let space = |at: usize| if at == tokens.start || self.gap_before(at).is_empty() { "" } else { " " };
        tokens.clone().flat_map(|at| [space(at), self.text(at)]).collect()
    }

    /// What stands between a token and the one before it: white space, and any emphasis marks.
    pub(crate) fn gap_before(self, at: usize) -> &'d str {
        let block = self.block();
        let start = match at.checked_sub(1) {
            Some(before) => self.span_of(before..at).end,
            None => self.previous().map_or(0, |previous| previous.span().end).max(block.content_start),
        };
        let end = match self.tokens.get(at) {
            Some(token) => token.span.start,
            None => self.next().map_or(block.span.end, |next| next.span().start.min(block.span.end)),
        };
        &self.document.text[start..end]
    }

    /// The number of tokens before the closing punctuation.
    pub(crate) fn body_len(self) -> usize {
        self.len() - usize::from(self.end_mark().starts_with(['.', '!', '?', ':']))
    }

    pub(crate) fn end_mark(self) -> &'d str {
        self.key(self.len() - 1)
    }

    pub(crate) fn is_question(self) -> bool {
        self.end_mark().contains('?')
    }

    pub(crate) fn is_prose(self) -> bool {
        self.language().is_some()
            && matches!(self.block().kind, BlockKind::Paragraph | BlockKind::Item { .. })
            && self.protection(0) != Some(Protection::Material)
    }

    /// A few words and a colon, such as `Output format:`.
    pub(crate) fn is_label(self) -> bool {
        self.end_mark() == ":" && (2..=4).contains(&self.len()) && !self.has(Class::DETERMINER | Class::PRONOUN)
    }

    /// A short line such as "**Backend**" or "Example 2", which serves as a heading.
    pub(crate) fn is_plain_title(self) -> bool {
        self.block().kind == BlockKind::Paragraph
            && self.len() <= 5
            && self.body_len() == self.len()
            && self.starts_line()
            && self.next().is_some_and(Self::starts_line)
            && self.command_verb().is_none()
    }

    pub(crate) fn starts_line(self) -> bool {
        self.document.layout.sentences[self.index].starts_line
    }

    pub(crate) fn ends_block(self) -> bool {
        self.index + 1 == self.block().sentences.end
    }

    /// The words that add nothing to the request, in order.
    pub(crate) fn padding(self) -> &'d [Padding] {
        self.reading.padding.get_or_init(|| self.find_padding().into())
    }

    /// The first position from `at` on that is not safe to cut.
    pub(crate) fn skip_padding(self, at: usize) -> usize {
        let safe = self.padding().iter().filter(|padding| padding.is_safe);
        safe.fold(at, |at, padding| if padding.tokens.contains(&at) { padding.tokens.end } else { at })
    }

    pub(crate) fn is_padding(self, at: usize) -> bool {
        self.skip_padding(at) > at
    }
}
