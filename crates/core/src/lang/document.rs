//! One revision of a prompt, parsed once and shared by every rule.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::detect::Evidence;
use super::lexicon::{self, Entries, Tables};
use super::{Class, Language, Padding, Sentence, material, tr};
use crate::text::{Block, BlockKind, Layout, Protection, TokenKind};

pub(crate) struct Document<'t> {
    pub(crate) text: Cow<'t, str>,
    /// The language of most of the text; `None` for one without rules.
    pub(crate) language: Option<Language>,
    /// The prompt asks about or repeats its own words, so any edit would change the answer.
    pub(crate) quotes_itself: bool,
    pub(super) layout: Layout,
    /// Per token.
    pub(super) entries: Vec<&'static Entries>,
    /// Per sentence.
    pub(super) readings: Vec<Reading>,
    /// Per sentence, whether it is in the user's own voice.
    pub(super) own: OnceCell<Vec<bool>>,
}

#[derive(Default)]
pub(super) struct Reading {
    pub(super) language: Option<Language>,
    /// Every class that any word of the sentence has.
    pub(super) classes: Class,
    /// Every table in which a word of the sentence starts a phrase.
    pub(super) tables: Tables,
    /// Per token, the classes that it has through its stem. Empty in a language whose forms are all listed.
    pub(super) stem_classes: Vec<Class>,
    pub(super) padding: OnceCell<Box<[Padding]>>,
}

impl<'t> Document<'t> {
    pub(crate) fn parse(text: impl Into<Cow<'t, str>>, language: Option<Language>) -> Self {
        let mut document = Self::parse_as_prose(text, language);
        let is_material = material::find(&document);
        if is_material.contains(&true) {
            document.layout.protect_material(&is_material);
            document.read_sentences(language);
        }
        document
    }

    /// Reads handed-over text as words too.
    pub(crate) fn parse_as_prose(text: impl Into<Cow<'t, str>>, language: Option<Language>) -> Self {
        let text = text.into();
        let layout = Layout::parse(&text);
        let entries = layout.tokens.iter().map(|token| lexicon::look_up(layout.key(token))).collect();
        let mut document =
            Self { text, language, quotes_itself: false, layout, entries, readings: Vec::new(), own: OnceCell::new() };
        document.read_sentences(language);
        document.quotes_itself = material::quotes_itself(&document);
        document
    }

    fn read_sentences(&mut self, forced: Option<Language>) {
        let mut overall = Evidence::default();
        let evidence = self.layout.sentences.iter().map(|sentence| {
            let mut evidence = Evidence::default();
            for at in sentence.tokens.clone().filter(|&at| self.layout.tokens[at].kind == TokenKind::Word) {
                evidence.weigh(&self.text[self.layout.tokens[at].span.clone()], self.entries[at]);
            }
            evidence
                .weigh_endings(self.layout.tokens[sentence.tokens.clone()].iter().map(|word| self.layout.key(word)));
            overall += evidence;
            evidence
        });
        let evidence: Vec<Evidence> = evidence.collect();
        self.language = forced.or_else(|| overall.language(Some(Language::English)));
        let readings = self.layout.sentences.iter().zip(evidence).map(|(sentence, evidence)| {
            let language = forced.or_else(|| evidence.language(self.language));
            let words = self.entries[sentence.tokens.clone()].iter();
            let stem_classes: Vec<Class> = match language {
                Some(Language::Turkish) => {
                    let tokens = self.layout.tokens[sentence.tokens.clone()].iter();
                    tokens.map(|token| tr::stem_classes(self.layout.key(token))).collect()
                }
                _ => Vec::new(),
            };
            let listed = words.filter_map(|entries| Some(language?.entry(entries)));
            let start = (stem_classes.iter().copied().collect(), Tables::default());
            let (classes, tables) = listed.fold(start, |(classes, tables): (Class, Tables), entry| {
                (classes | entry.class, tables.union(entry.tables()))
            });
            Reading { language, classes, tables, stem_classes, padding: OnceCell::new() }
        });
        self.readings = readings.collect();
        self.own.take();
    }

    pub(crate) fn blocks(&self) -> &[Block] {
        &self.layout.blocks
    }

    pub(crate) fn sentence(&self, index: usize) -> Option<Sentence<'_>> {
        (index < self.readings.len()).then(|| Sentence::new(self, index))
    }

    /// The sentence that holds a byte, or else the next one.
    pub(crate) fn sentence_at(&self, offset: usize) -> Option<Sentence<'_>> {
        let Layout { sentences, tokens, .. } = &self.layout;
        self.sentence(sentences.partition_point(|sentence| tokens[sentence.tokens.end - 1].span.end <= offset))
    }

    /// Every sentence, in order. A protected block is one sentence of one token.
    pub(crate) fn sentences(&self) -> impl DoubleEndedIterator<Item = Sentence<'_>> + Clone {
        (0..self.readings.len()).map(|index| Sentence::new(self, index))
    }

    pub(crate) fn sentences_in(
        &self,
        block: &Block,
    ) -> impl DoubleEndedIterator<Item = Sentence<'_>> + Clone + use<'_, 't> {
        block.sentences.clone().map(|index| Sentence::new(self, index))
    }

    /// The sentences that rules may change: running text in a language that has rules.
    pub(crate) fn prose(&self) -> impl Iterator<Item = Sentence<'_>> + Clone {
        self.sentences().filter(|sentence| sentence.is_prose())
    }

    /// Whether headings, tags, front matter or labels give the prompt sections.
    pub(crate) fn has_sections(&self) -> bool {
        let divides = |block: &Block| {
            matches!(block.kind, BlockKind::Heading | BlockKind::Protected(Protection::FrontMatter | Protection::Tag))
        };
        self.blocks().iter().any(divides)
            || self.sentences().any(|sentence| sentence.is_label() && sentence.starts_line())
    }

    /// Whether the prompt sets standing rules or a role, rather than asking for one answer.
    pub(crate) fn gives_standing_instructions(&self) -> bool {
        self.has_sections() || self.prose().any(|sentence| sentence.sets_role() || sentence.signals(0, "standing"))
    }
}
