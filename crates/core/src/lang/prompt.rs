//! A prompt's tokens, each with what its sentence's language knows of it.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use super::detect::Evidence;
use super::lexicon::{self, Row};
use super::{Class, Courtesy, Language, Words};
use crate::text::{Block, Elements, Layout, Protection, TokenKind};

pub(crate) struct Prompt<'t> {
    pub(crate) text: Cow<'t, str>,
    /// The language of most of the text; `None` for one without rules.
    pub(crate) language: Option<Language>,
    /// The prompt asks about or repeats its own words, so any edit would change the answer.
    pub(crate) quotes_itself: bool,
    pub(super) layout: Layout,
    /// Per token.
    pub(super) known: Vec<Known>,
    /// Per sentence.
    pub(super) readings: Vec<Reading>,
}

/// Packed, since there is one for every token.
#[derive(Clone, Copy)]
#[repr(Rust, packed(2))]
pub(super) struct Known {
    pub(super) row: Row,
    /// In the sentence's language, with the classes that the word has through its stem.
    pub(super) class: Class,
}

#[derive(Default)]
pub(super) struct Reading {
    pub(super) language: Option<Language>,
    evidence: Evidence,
    /// Its language puts grammar into endings. If not, nobody needs to ask for those of each word.
    pub(super) has_endings: bool,
    /// The classes, signs, demands and tables of all its words together, which spare most searches.
    pub(super) classes: Class,
    pub(super) signs: u64,
    pub(super) demands: u16,
    pub(super) tables: u32,
    pub(super) courtesies: OnceCell<Box<[Courtesy]>>,
}

impl<'t> Prompt<'t> {
    pub(crate) fn parse(text: Cow<'t, str>, language: Option<Language>, elements: Elements) -> Self {
        let layout = Layout::parse(&text, elements);
        let known = layout.tokens.iter().map(|token| Known { row: Row::of(layout.key(token)), class: Class::empty() });
        let mut prompt =
            Self { known: known.collect(), text, language, quotes_itself: false, layout, readings: Vec::new() };
        let evidence = prompt.weigh();
        prompt.read_sentences(evidence, language);
        prompt
    }

    /// Makes one protected token of each run of marked sentences.
    pub(crate) fn protect(&mut self, is_handed_over: &[bool], language: Option<Language>) {
        let bounds = self.layout.sentences.iter().map(|sentence| sentence.tokens());
        let weighed: Vec<_> = bounds.zip(self.readings.iter().map(|reading| reading.evidence)).collect();
        self.layout.protect_material(is_handed_over);
        let mut weighed = weighed.into_iter();
        let evidence = self.layout.sentences.iter().map(|sentence| {
            let first = sentence.tokens().start;
            let old = weighed.find(|(tokens, _)| tokens.start == first).map(|(_, evidence)| evidence);
            let is_material = self.layout.tokens[first].kind == TokenKind::Protected(Protection::Material);
            if is_material {
                self.known[first].row = Row::NONE;
            }
            old.filter(|_| !is_material).unwrap_or_default()
        });
        let evidence = evidence.collect();
        self.read_sentences(evidence, language);
    }

    /// The evidence of each sentence.
    fn weigh(&self) -> Vec<Evidence> {
        let words = |tokens: Range<usize>| self.layout.tokens[tokens.clone()].iter().zip(&self.known[tokens]);
        let mut all = vec![Evidence::default(); self.layout.sentences.len()];
        let mut overall = Evidence::default();
        for (evidence, sentence) in all.iter_mut().zip(&self.layout.sentences) {
            for (word, known) in words(sentence.tokens()).filter(|(token, _)| token.kind == TokenKind::Word) {
                evidence.weigh(&self.text[word.span()], known.row.entries());
            }
            overall += *evidence;
        }
        for (evidence, sentence) in all.iter_mut().zip(&self.layout.sentences) {
            // A word of the default language's dictionary has another's ending only by chance.
            let unknown = words(sentence.tokens())
                .filter(|(_, known)| known.row.entries()[Language::DEFAULT as usize].usual_part.is_none());
            evidence.weigh_endings(unknown.map(|(word, _)| self.layout.key(word)), overall);
        }
        all
    }

    /// `evidence` is that of each sentence.
    fn read_sentences(&mut self, evidence: Vec<Evidence>, forced: Option<Language>) {
        let Self { layout, known, .. } = self;
        let mut overall = Evidence::default();
        evidence.iter().for_each(|&evidence| overall += evidence);
        self.language = forced.or_else(|| overall.language(Some(Language::DEFAULT)));
        let readings = layout.sentences.iter().zip(evidence).map(|(sentence, evidence)| {
            let mut reading = Reading {
                language: forced.or_else(|| evidence.language(self.language)),
                evidence,
                ..Reading::default()
            };
            let known = &mut known[sentence.tokens()];
            for known in known.iter_mut() {
                let entry =
                    reading.language.map_or(&lexicon::UNKNOWN[0], |language| &known.row.entries()[language as usize]);
                known.class = entry.class;
                reading.signs |= entry.signs;
                reading.demands |= entry.demands;
                reading.tables |= entry.tables;
            }
            if let Some(of_stem) = reading.language.and_then(|language| language.grammar().classes_of_stem()) {
                reading.has_endings = true;
                let tokens = &layout.tokens[sentence.tokens()];
                known
                    .iter_mut()
                    .zip(tokens)
                    .for_each(|(known, token)| known.class = known.class.union(of_stem(layout.key(token))));
            }
            reading.classes = known.iter().map(|known| known.class).collect();
            reading
        });
        self.readings = readings.collect();
    }

    pub(crate) fn forget_courtesies(&mut self) {
        self.readings.iter_mut().for_each(|reading| reading.courtesies = OnceCell::new());
    }

    pub(crate) fn blocks(&self) -> &[Block] {
        &self.layout.blocks
    }

    pub(crate) fn sentence_count(&self) -> usize {
        self.readings.len()
    }

    pub(crate) fn words(&self, sentence: usize) -> Option<Words<'_>> {
        (sentence < self.readings.len()).then(|| Words::new(self, sentence))
    }

    /// The index of the sentence that holds a byte, or else of the next one.
    pub(crate) fn index_at(&self, offset: usize) -> usize {
        let Layout { sentences, tokens, .. } = &self.layout;
        sentences.partition_point(|sentence| tokens[sentence.tokens().end - 1].span().end <= offset)
    }
}
