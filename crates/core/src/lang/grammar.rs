//! The questions that rules ask of a sentence, each answered by its language's grammar.

use std::ops::Range;

use super::{Language, Sentence, en};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PaddingKind {
    Politeness,
    Intensifier,
    Hedge,
    /// "etc." and its like.
    OpenEnd,
}

/// Words that add nothing to a request, in the role that they have here.
#[derive(Debug, Clone)]
pub(crate) struct Padding {
    pub(crate) tokens: Range<usize>,
    pub(crate) kind: PaddingKind,
    /// False when the cut may shift the meaning.
    pub(crate) is_safe: bool,
    /// Without it, the question is a command.
    pub(crate) ends_question: bool,
}

impl Padding {
    pub(super) fn safe(tokens: Range<usize>, kind: PaddingKind) -> Self {
        Self { tokens, kind, is_safe: true, ends_question: false }
    }
}

/// One prohibition, such as "never log tokens".
#[derive(Debug, Clone)]
pub(crate) struct Ban {
    /// With the words that forbid, without any joining word before them.
    pub(crate) tokens: Range<usize>,
    pub(crate) verb: usize,
    /// The verb as a command: "use" for "avoid using".
    pub(crate) plain_verb: String,
}

impl Sentence<'_> {
    pub(super) fn find_padding(self) -> Vec<Padding> {
        match self.language() {
            Some(Language::English) if self.is_prose() && !self.document.quotes_itself => en::padding(self),
            _ => Vec::new(),
        }
    }

    /// The position of the verb, if the sentence is a command or a request.
    pub(crate) fn command_verb(self) -> Option<usize> {
        match self.language()? {
            Language::English => en::command_verb(self),
            Language::Turkish => None,
        }
    }

    /// The sentence's bans, if it holds nothing else and none of them has a condition or an exception.
    pub(crate) fn plain_bans(self) -> Option<Vec<Ban>> {
        match self.language()? {
            Language::English => en::plain_bans(self),
            Language::Turkish => None,
        }
    }

    /// Whether the sentence tells the model not to do something, with or without a condition.
    pub(crate) fn forbids(self) -> bool {
        self.language() == Some(Language::English) && en::forbids(self)
    }
}
