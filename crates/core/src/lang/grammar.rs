//! The questions that rules ask of a sentence, each answered by its language's grammar.

use std::ops::Range;

use super::{Class, Inflection, Language, Match, Sentence, Table, en, tr};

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
    /// Without it, a hope is a command.
    pub(crate) is_wish: bool,
    /// The command that takes its place, where the courtesy is part of the verb: "özetle" for "özetler misin".
    pub(crate) plain_verb: Option<String>,
    /// The tied parts of a sentence change together, or its grammar would break.
    pub(crate) is_tied: bool,
}

impl Padding {
    /// "Etc." or its like, with the comma before it and any full stop of its own.
    pub(super) fn open_end(sentence: Sentence<'_>, words: Range<usize>) -> Self {
        let start = words.start - usize::from(sentence.key(words.start - 1) == ",");
        let has_own_stop = sentence.key(words.end) == "." && words.end + 1 < sentence.len();
        Self { is_safe: false, ..Self::safe(start..words.end + usize::from(has_own_stop), PaddingKind::OpenEnd) }
    }

    pub(super) fn safe(tokens: Range<usize>, kind: PaddingKind) -> Self {
        Self { tokens, kind, is_safe: true, ends_question: false, is_wish: false, plain_verb: None, is_tied: false }
    }

    /// How the command that takes its place reads.
    pub(crate) fn plain_inflection(&self) -> Option<Inflection> {
        self.plain_verb.as_deref().map(tr::inflection_of_command)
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
        match self.language().filter(|_| self.is_prose() && !self.document.quotes_itself) {
            Some(Language::English) => en::padding(self),
            Some(Language::Turkish) => tr::padding(self),
            None => Vec::new(),
        }
    }

    /// The position of the verb, if the sentence is a command or a request.
    pub(crate) fn command_verb(self) -> Option<usize> {
        match self.language()? {
            Language::English => en::command_verb(self),
            Language::Turkish => tr::commands(self).next(),
        }
    }

    /// The verb of every command in the sentence.
    pub(crate) fn command_verbs(self) -> Vec<usize> {
        if self.is_inflected() { tr::commands(self).collect() } else { en::joined_commands(self).collect() }
    }

    /// The word that states the goal: a command's verb, the verb after "I want to", or a question word.
    pub(crate) fn goal_verb(self) -> Option<usize> {
        let command = self.command_verb().filter(|&at| !self.is(at, Class::NEGATION));
        command.or_else(|| if self.is_inflected() { tr::stated_goal(self) } else { en::stated_goal(self) })
    }

    /// The phrase of a table that holds a command's verb, and where it starts: "work on", "ele al".
    pub(crate) fn verb_phrase(self, verb: usize, table: Table) -> Option<(usize, Match)> {
        let first = verb.saturating_sub(usize::from(self.is_inflected()));
        (first..=verb).find_map(|at| Some((at, self.phrase(at, table).filter(|found| found.end > verb)?)))
    }

    /// Up to `reach` words that a verb phrase governs, from the first of them to the head of its object.
    pub(crate) fn complement(self, verb: Range<usize>, reach: usize) -> Range<usize> {
        if self.is_inflected() {
            return tr::clause_start(self, verb.start).max(verb.start.saturating_sub(reach))..verb.start;
        }
        verb.end..self.body_len().min(verb.end + reach).max(verb.end)
    }

    /// A command of the word lists, worded to take the place of a verb phrase.
    pub(crate) fn command_like(self, verb: Range<usize>, command: &str) -> String {
        if self.is_inflected() {
            tr::command_like(self, verb.end - 1, command)
        } else {
            en::command_like(self, verb, command)
        }
    }

    /// Whether the sentence tells the model who to be.
    pub(super) fn sets_role(self) -> bool {
        if self.is_inflected() {
            return tr::sets_role(self);
        }
        self.command_verb().is_some_and(|verb| matches!(self.key(verb), "act" | "pretend"))
    }

    /// Whether a clause limits another, through a word or an ending.
    pub(crate) fn has_condition(self) -> bool {
        self.has(Class::SUBORDINATOR)
            || (self.is_inflected() && (0..self.len()).any(|at| self.is_word(at) && self.inflection(at).is_condition))
    }

    /// The sentence's bans, if it holds nothing else and none of them has a condition or an exception.
    pub(crate) fn plain_bans(self) -> Option<Vec<Ban>> {
        match self.language()? {
            Language::English => en::plain_bans(self),
            Language::Turkish => tr::plain_bans(self),
        }
    }

    /// A ban on one line, worded to stand under the head of a list of bans.
    pub(crate) fn ban_item(self, ban: &Ban) -> String {
        if self.is_inflected() { tr::ban_item(self, ban.tokens.clone()) } else { en::ban_item(self, ban) }
    }

    /// Whether the sentence tells the model not to do something, with or without a condition.
    pub(crate) fn forbids(self) -> bool {
        match self.language() {
            Some(Language::English) => en::forbids(self),
            Some(Language::Turkish) => tr::forbids(self),
            None => false,
        }
    }
}
