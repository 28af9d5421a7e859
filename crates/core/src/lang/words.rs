//! The tokens of one sentence, as its language knows them.

use std::ops::Range;

use super::lexicon::{self, Entry, Phrase};
use super::prompt::{Known, Reading};
use super::{
    Class, Courtesy, Demand, Endings, Grammar, Language, Marker, PartOfSpeech, Prompt, Referring, Role, Sign, Table,
    Word,
};
use crate::text::{Block, BlockKind, Protection, Span, Token, TokenKind, is_capitalized};

/// Positions count tokens from the sentence's start. One outside it reads as nothing, so that neighbours can be looked
/// at without checks.
#[derive(Clone, Copy)]
pub(crate) struct Words<'d> {
    pub(super) prompt: &'d Prompt<'d>,
    pub(crate) index: usize,
    tokens: &'d [Token],
    known: &'d [Known],
    reading: &'d Reading,
}

/// A phrase of a word list, found in a sentence.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Match<Value> {
    /// The position after its last word.
    pub(crate) end: usize,
    pub(crate) value: Value,
}

impl<'d> Words<'d> {
    pub(super) fn new(prompt: &'d Prompt<'d>, index: usize) -> Self {
        let range = prompt.layout.sentences[index].tokens();
        let (tokens, known) = (&prompt.layout.tokens[range.clone()], &prompt.known[range]);
        Self { prompt, index, tokens, known, reading: &prompt.readings[index] }
    }

    /// A language without rules has no known words, so any grammar finds nothing in it.
    pub(crate) fn grammar(self) -> &'static dyn Grammar {
        self.language().unwrap_or(Language::DEFAULT).grammar()
    }

    pub(crate) fn len(self) -> usize {
        self.tokens.len()
    }

    pub(crate) fn language(self) -> Option<Language> {
        self.reading.language
    }

    pub(crate) fn block(self) -> &'d Block {
        &self.prompt.blocks()[self.block_index()]
    }

    pub(crate) fn block_index(self) -> usize {
        self.prompt.layout.sentences[self.index].block()
    }

    pub(super) fn previous(self) -> Option<Self> {
        self.prompt.words(self.index.checked_sub(1)?)
    }

    pub(super) fn next(self) -> Option<Self> {
        self.prompt.words(self.index + 1)
    }

    /// The folded spelling at a position; empty for protected text.
    pub(crate) fn key(self, at: usize) -> &'d str {
        self.tokens.get(at).map_or("", |token| self.prompt.layout.key(token))
    }

    pub(crate) fn text(self, at: usize) -> &'d str {
        self.tokens.get(at).map_or("", |token| &self.prompt.text[token.span()])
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

    pub(crate) fn entry(self, at: usize) -> &'static Entry {
        let known = self.known.get(at).zip(self.language());
        known.map_or(&lexicon::UNKNOWN[0], |(known, language)| &known.row.entries()[language as usize])
    }

    /// Whether the word at a position has any of the classes.
    pub(crate) fn is(self, at: usize, classes: Class) -> bool {
        self.known.get(at).is_some_and(|known| classes.intersects(known.class))
    }

    /// Whether a word list or the dictionary has the word.
    pub(crate) fn is_known(self, at: usize) -> bool {
        self.is(at, Class::all()) || self.entry(at).usual_part.is_some()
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

    /// The longest phrase of a table at a position that is `wanted`, and its end.
    fn longest(&self, at: usize, table: Table, wanted: impl Fn(&Phrase) -> bool) -> Option<(&'static Phrase, usize)> {
        let next = self.key(at + 1);
        self.entry(at).phrases(table, next).filter(|phrase| phrase.may_go_on_with(next) && wanted(phrase)).find_map(
            |phrase| {
                let (mut rest, mut end) = (phrase.rest(), at + 1);
                while !rest.is_empty() {
                    let after = rest.strip_prefix(self.key(end)).filter(|after| after.len() < rest.len())?;
                    (rest, end) = (if after.is_empty() { after } else { after.strip_prefix(' ')? }, end + 1);
                }
                Some((phrase, end))
            },
        )
    }

    /// Whether the word is the first of some phrase of a table, whatever follows it here.
    #[inline(always)]
    pub(crate) fn starts_phrase(&self, at: usize, table: Table) -> bool {
        // Nearly every look-up ends here.
        self.reading.tables & table.bit() != 0 && self.entry(at).tables & table.bit() != 0
    }

    /// The positions worth trying for a table: none, if no word of the sentence starts one of its phrases.
    pub(crate) fn starts_of(self, table: Table) -> Range<usize> {
        0..if self.reading.tables & table.bit() != 0 { self.len() } else { 0 }
    }

    /// The longest phrase of a table at a position, with its text.
    #[inline(always)]
    pub(crate) fn phrase(self, at: usize, table: Table) -> Option<Match<&'static str>> {
        let (phrase, end) = self.starts_phrase(at, table).then(|| self.longest(at, table, |_| true))??;
        Some(Match { end, value: phrase.text() })
    }

    /// Each phrase of a table in the sentence, with its position.
    pub(crate) fn phrases(self, table: Table) -> impl Iterator<Item = (usize, Match<&'static str>)> {
        self.starts_of(table).filter_map(move |at| Some((at, self.phrase(at, table)?)))
    }

    /// The longest phrase at a position that has a role of this set.
    #[inline(always)]
    pub(crate) fn role<R: Role>(self, at: usize) -> Option<Match<R>> {
        let (phrase, end) = self.starts_phrase(at, R::TABLE).then(|| self.longest(at, R::TABLE, |_| true))??;
        Some(Match { end, value: phrase.role() })
    }

    pub(crate) fn roles<R: Role>(self) -> impl Iterator<Item = (usize, Match<R>)> {
        self.starts_of(R::TABLE).filter_map(move |at| Some((at, self.role(at)?)))
    }

    pub(crate) fn plays<R: Role>(self, at: usize, role: R) -> bool {
        self.role(at).is_some_and(|found: Match<R>| found.value == role)
    }

    pub(crate) fn has_role<R: Role>(self, role: R) -> bool {
        self.starts_of(R::TABLE).any(|at| self.plays(at, role))
    }

    /// As `has_role` for any of the demands, but quicker: most sentences have some demand, as "to" and "of" are.
    pub(crate) fn demands(self, wanted: &[Demand]) -> bool {
        let bits = wanted.iter().fold(0, |bits, demand| bits | demand.bit());
        let mut starts = (0..self.len()).filter(|&at| self.entry(at).demands & bits != 0);
        self.reading.demands & bits != 0
            && starts.any(|at| self.role(at).is_some_and(|found| wanted.contains(&found.value)))
    }

    /// The role of the word by itself, whatever phrase it may start.
    pub(crate) fn referring(self, at: usize) -> Option<Referring> {
        self.entry(at).role()
    }

    /// The end of the phrase at a position that gives a sign.
    #[inline(always)]
    pub(crate) fn sign_end(self, at: usize, sign: Sign) -> Option<usize> {
        let may_signal = self.reading.signs & sign.bit() != 0 && self.entry(at).signs & sign.bit() != 0;
        may_signal.then(|| self.longest(at, Table::Signs, |phrase| phrase.role::<Sign>() == sign))?.map(|(_, end)| end)
    }

    #[inline(always)]
    pub(crate) fn signals(self, at: usize, sign: Sign) -> bool {
        self.sign_end(at, sign).is_some()
    }

    /// Each phrase that gives a sign.
    pub(crate) fn signs(self, sign: Sign) -> impl Iterator<Item = Range<usize>> {
        let len = if self.reading.signs & sign.bit() != 0 { self.len() } else { 0 };
        (0..len).filter_map(move |at| Some(at..self.sign_end(at, sign)?))
    }

    pub(crate) fn find_sign(self, sign: Sign) -> Option<Range<usize>> {
        self.signs(sign).next()
    }

    pub(crate) fn has_sign(self, sign: Sign) -> bool {
        self.find_sign(sign).is_some()
    }

    /// Whether the word at a position is part of a phrase that gives a sign.
    pub(crate) fn is_within(self, at: usize, sign: Sign) -> bool {
        const LONGEST_PHRASE: usize = 6;
        (at.saturating_sub(LONGEST_PHRASE)..=at).any(|start| self.sign_end(start, sign).is_some_and(|end| end > at))
    }

    /// The text that a table gives the noun at a position, whatever its endings.
    pub(crate) fn noun(self, at: usize, table: Table) -> Option<Match<&'static str>> {
        self.phrase(at, table).or_else(|| {
            let (noun, _) = self.has_endings().then(|| self.grammar().noun(self, at, table))??;
            Some(Match { end: at + 1, value: self.language()?.entry(noun).value(table)? })
        })
    }

    /// The role of the noun at a position, and the key of any endings that it has.
    pub(crate) fn noun_role<R: Role>(self, at: usize) -> Option<(Match<R>, &'d str)> {
        self.role(at).map(|found| (found, "")).or_else(|| {
            let (noun, endings) = self.has_endings().then(|| self.grammar().noun(self, at, R::TABLE))??;
            Some((Match { end: at + 1, value: self.language()?.entry(noun).role()? }, endings))
        })
    }

    pub(crate) fn word(self, at: usize) -> Word<'d> {
        self.grammar().word(self, at)
    }

    pub(crate) fn has_endings(self) -> bool {
        self.reading.has_endings
    }

    #[inline]
    pub(crate) fn endings(self, at: usize) -> Endings {
        if self.has_endings() { self.grammar().endings(self, at) } else { Endings::default() }
    }

    /// `None` for a token that is no word.
    pub(crate) fn part_of_speech(self, at: usize) -> Option<PartOfSpeech> {
        let of_content = || self.grammar().part_of_speech(self, at);
        self.is_word(at).then(|| if self.is(at, Class::FUNCTION) { PartOfSpeech::Function } else { of_content() })
    }

    /// Whether the word negates, by itself or through an ending.
    pub(crate) fn is_negated(self, at: usize) -> bool {
        self.is(at, Class::NEGATION) || self.endings(at).is_negated
    }

    #[inline(always)]
    pub(crate) fn marker(self, at: usize) -> Option<Match<Marker>> {
        self.starts_phrase(at, Table::Markers).then(|| self.grammar().marker(self, at))?
    }

    pub(crate) fn is_marker(self, at: usize, marker: Marker) -> bool {
        self.marker(at).is_some_and(|found| found.value == marker)
    }

    /// The marker at a position, if it bounds a number.
    pub(crate) fn bound(self, at: usize) -> Option<Match<Marker>> {
        self.marker(at).filter(|found| found.value.is_bound() && self.grammar().bounds_number(self, at..found.end))
    }

    pub(crate) fn number_word(self, at: usize) -> Option<Match<&'static str>> {
        if self.has_endings() { self.grammar().number_word(self, at) } else { self.phrase(at, Table::Numbers) }
    }

    pub(crate) fn is_definite(self, at: usize) -> bool {
        self.grammar().is_definite(self, at)
    }

    /// In digits or in words.
    pub(crate) fn is_number(self, at: usize) -> bool {
        self.kind(at) == Some(TokenKind::Number) || self.number_word(at).is_some()
    }

    /// The bytes that a run of tokens covers; an empty run stands where its next token starts.
    pub(crate) fn span_of(self, tokens: Range<usize>) -> Span {
        let end_of = |count: usize| self.tokens[count.clamp(1, self.len()) - 1].span().end;
        let start = self.tokens.get(tokens.start).map_or_else(|| end_of(self.len()), |token| token.span().start);
        start..if tokens.is_empty() { start } else { end_of(tokens.end) }
    }

    /// The position of the token that holds a byte.
    pub(crate) fn position_of(self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.span().end <= offset)
    }

    /// A phrase of `wordy.tsv`, where its plain form means the same.
    pub(crate) fn wordy_phrase(self, at: usize) -> Option<Match<&'static str>> {
        let found = self.phrase(at, Table::Wordy)?;
        let is_meant = self.prompt.quotes_itself
            || self.has(Class::MENTION)
            || self.grammar().is_meant_literally(self, at..found.end);
        (!is_meant).then_some(found)
    }

    pub(crate) fn span(self) -> Span {
        self.span_of(0..self.len())
    }

    pub(crate) fn source_of(self, tokens: Range<usize>) -> &'d str {
        &self.prompt.text[self.span_of(tokens)]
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
            Some(token) => token.span().start,
            None => self.next().map_or(block.span.end, |next| next.span().start.min(block.span.end)),
        };
        &self.prompt.text[start..end]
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

    /// Whether the token is code, a path, an identifier or a URL.
    pub(crate) fn is_code(self, at: usize) -> bool {
        matches!(
            self.protection(at),
            Some(Protection::Code | Protection::Path | Protection::Identifier | Protection::Url)
        )
    }

    pub(crate) fn holds_code(self) -> bool {
        (0..self.len()).any(|at| self.is_code(at))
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

    pub(crate) fn starts_line(self) -> bool {
        self.prompt.layout.sentences[self.index].starts_line
    }

    pub(crate) fn ends_block(self) -> bool {
        self.index + 1 == self.block().sentences.end
    }

    pub(crate) fn courtesies(self) -> &'d [Courtesy] {
        if !self.is_prose() || self.prompt.quotes_itself {
            return &[];
        }
        self.reading.courtesies.get_or_init(|| self.grammar().courtesies(self).into())
    }

    /// The first position from `at` on that is no mere courtesy.
    pub(crate) fn skip_courtesy(self, at: usize) -> usize {
        let idle = self.courtesies().iter().filter(|courtesy| !courtesy.may_matter);
        idle.fold(at, |at, courtesy| if courtesy.tokens.contains(&at) { courtesy.tokens.end } else { at })
    }

    pub(crate) fn is_courtesy(self, at: usize) -> bool {
        self.skip_courtesy(at) > at
    }
}
