//! The questions that rules ask of a sentence, each answered by its language's grammar.

use std::ops::Range;

use super::sentence::Match;
use super::{Language, Sentence, Table, en, tr};
use crate::text::TokenKind;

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
    /// The command that takes its place, where the courtesy is part of the verb: "özetle" for "özetler misin".
    pub(crate) plain_verb: Option<String>,
}

impl Padding {
    pub(super) fn safe(tokens: Range<usize>, kind: PaddingKind) -> Self {
        Self { tokens, kind, is_safe: true, ends_question: false, plain_verb: None }
    }

    /// How the command that takes its place reads.
    pub(crate) fn plain_inflection(&self) -> Option<Inflection> {
        self.plain_verb.as_deref().map(tr::inflection_of_command)
    }
}

/// What a word's endings say, in a language that puts its grammar there.
#[derive(Debug, Clone, Default)]
pub(crate) struct Inflection {
    /// A key, equal for the forms of one word. Empty for a word that only negates.
    pub(crate) stem: String,
    /// Lower case with its diacritics. A polite plural command is spelled as the plain one.
    pub(crate) spelling: String,
    pub(crate) is_negated: bool,
    /// The negation is a matter of form: "silmeden önce" is "before deleting".
    pub(crate) is_idiom: bool,
    /// A negated command.
    pub(crate) is_ban: bool,
    /// A value of `markers.tsv`: "required" or "optional".
    pub(crate) modality: Option<&'static str>,
    pub(crate) is_condition: bool,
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

impl<'d> Sentence<'d> {
    /// Whether the language puts negation, modality and conditions into the endings of words.
    pub(crate) fn is_inflected(self) -> bool {
        self.language() == Some(Language::Turkish)
    }

    pub(crate) fn inflection(self, at: usize) -> Inflection {
        if self.is_inflected() {
            return tr::inflection(self, at);
        }
        Inflection { stem: self.key(at).to_owned(), spelling: self.text(at).to_lowercase(), ..Inflection::default() }
    }

    /// The phrase of `markers.tsv` at a position, in the sense that it has here.
    pub(crate) fn marker(self, at: usize) -> Option<Match> {
        if self.is_inflected() { tr::marker(self, at) } else { self.phrase(at, Table::Markers) }
    }

    /// Whether the marker from `at` to `end` bounds a number, as "under" and "up to" need not.
    pub(crate) fn bounds_number(self, at: usize, end: usize) -> bool {
        if self.is_inflected() {
            return tr::bounds_number(self, at, end);
        }
        let is_number = |at: usize| self.kind(at) == Some(TokenKind::Number) || self.number_word(at).is_some();
        self.key(at) == "at"
            || (at.saturating_sub(2)..end + 2).any(|near| is_number(near) && (near > at || self.key(at) == "or"))
    }

    pub(crate) fn number_word(self, at: usize) -> Option<Match> {
        if self.is_inflected() { tr::number_word(self, at) } else { self.phrase(at, Table::Numbers) }
    }

    /// The unit at a position, and the key of any endings that it has.
    pub(crate) fn unit(self, at: usize) -> Option<(Match, &'d str)> {
        if self.is_inflected() { tr::unit(self, at) } else { Some((self.phrase(at, Table::Units)?, "")) }
    }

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
        match self.language() {
            Some(Language::English) => en::forbids(self),
            Some(Language::Turkish) => (0..self.len()).any(|at| self.is_word(at) && self.inflection(at).is_ban),
            None => false,
        }
    }
}
