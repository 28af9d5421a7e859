//! One revision of a prompt, with its analysis.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Deref;

use super::voice::handed_over;
use super::{Clause, Sentence, Voice};
use crate::lang::{Language, Prompt, Sign};
use crate::text::{Block, BlockKind, Elements, Protection};

pub(crate) struct Document<'t> {
    prompt: Prompt<'t>,
    /// Per sentence.
    pub(super) clauses: Vec<OnceCell<Box<[Clause]>>>,
    pub(super) voices: OnceCell<Vec<Voice>>,
}

impl<'t> Deref for Document<'t> {
    type Target = Prompt<'t>;

    fn deref(&self) -> &Prompt<'t> {
        &self.prompt
    }
}

impl<'t> Document<'t> {
    pub(crate) fn parse(text: impl Into<Cow<'t, str>>, language: Option<Language>) -> Self {
        Self::parse_as_prose(text, language).with_material(language)
    }

    /// Reads what stands in any tag as words too, and handed-over text if it is told to.
    pub(crate) fn parse_opened(text: &'t str, language: Option<Language>, opens_material: bool) -> Self {
        let document = Self::read(text.into(), language, Elements::All);
        if opens_material { document } else { document.with_material(language) }
    }

    /// Reads what tags such as `<output_format>` hold as words too.
    pub(crate) fn parse_with_forms(text: &'t str, language: Option<Language>) -> Self {
        let document = Self::read(text.into(), language, Elements::Forms);
        // In "Summarise the following text. Use two sentences.", the text comes in a message of its own.
        let is_all_orders =
            !text.trim().contains(['\n', ':']) && document.sentences().all(|sentence| sentence.instructs());
        if is_all_orders { document } else { document.with_material(language) }
    }

    fn with_material(self, language: Option<Language>) -> Self {
        let is_handed_over = handed_over::find(&self);
        if !is_handed_over.contains(&true) {
            return self;
        }
        let mut prompt = self.prompt;
        prompt.protect(&is_handed_over, language);
        Self::of(prompt)
    }

    /// Reads handed-over text as words too.
    pub(crate) fn parse_as_prose(text: impl Into<Cow<'t, str>>, language: Option<Language>) -> Self {
        Self::read(text.into(), language, Elements::Instructions)
    }

    fn read(text: Cow<'t, str>, language: Option<Language>, elements: Elements) -> Self {
        let mut document = Self::of(Prompt::parse(text, language, elements));
        document.prompt.quotes_itself = handed_over::quotes_itself(&document);
        document
    }

    fn of(prompt: Prompt<'t>) -> Self {
        Self { clauses: vec![OnceCell::new(); prompt.sentence_count()], prompt, voices: OnceCell::new() }
    }

    /// Frees what was read of each sentence. It is read again on demand.
    pub(crate) fn forget_clauses(&mut self) {
        self.clauses.fill(OnceCell::new());
        self.prompt.forget_courtesies();
    }

    pub(crate) fn into_text(self) -> String {
        self.prompt.text.into_owned()
    }

    #[inline]
    pub(crate) fn sentence(&self, index: usize) -> Option<Sentence<'_>> {
        Some(Sentence::new(self, self.words(index)?))
    }

    /// The sentence that holds a byte, or else the next one.
    pub(crate) fn sentence_at(&self, offset: usize) -> Option<Sentence<'_>> {
        self.sentence(self.index_at(offset))
    }

    /// Every sentence, in order. A protected block is one sentence of one token.
    pub(crate) fn sentences(&self) -> impl DoubleEndedIterator<Item = Sentence<'_>> + Clone {
        (0..self.sentence_count()).filter_map(|index| self.sentence(index))
    }

    pub(crate) fn sentences_in(
        &self,
        block: &Block,
    ) -> impl DoubleEndedIterator<Item = Sentence<'_>> + Clone + use<'_, 't> {
        block.sentences.clone().filter_map(|index| self.sentence(index))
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
        self.has_sections() || self.prose().any(|sentence| sentence.sets_role() || sentence.signals(0, Sign::Standing))
    }
}
