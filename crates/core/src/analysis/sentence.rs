//! The view through which the rest of the engine reads a sentence.

use std::ops::{Deref, Range};

use super::{Clause, Document, Mood, Strength, clause};
use crate::lang::{Class, Polarity, Words};
use crate::text::BlockKind;

#[derive(Clone, Copy)]
pub(crate) struct Sentence<'d> {
    pub(crate) document: &'d Document<'d>,
    words: Words<'d>,
}

impl<'d> Deref for Sentence<'d> {
    type Target = Words<'d>;

    fn deref(&self) -> &Words<'d> {
        &self.words
    }
}

impl<'d> Sentence<'d> {
    pub(super) fn new(document: &'d Document<'d>, words: Words<'d>) -> Self {
        Self { document, words }
    }

    pub(crate) fn previous(self) -> Option<Self> {
        self.document.sentence(self.index.checked_sub(1)?)
    }

    pub(crate) fn next(self) -> Option<Self> {
        self.document.sentence(self.index + 1)
    }

    /// At least one, in order.
    pub(crate) fn clauses(self) -> &'d [Clause] {
        self.document.clauses[self.index].get_or_init(|| clause::read(self).into())
    }

    /// The runs of clauses that would mean the same as sentences of their own.
    pub(crate) fn instructions(self) -> impl Iterator<Item = (Range<usize>, &'d [Clause])> {
        let runs = self.clauses().chunk_by(|_, next| !next.stands_apart);
        runs.map(|run| (run[0].tokens().start..run[run.len() - 1].tokens().end, run))
    }

    /// Each clause that asks for something to be done, with its verb.
    pub(crate) fn commands(self) -> impl Iterator<Item = (usize, &'d Clause)> {
        let positive = self.clauses().iter().filter(|clause| clause.polarity == Polarity::Positive);
        positive.filter_map(|clause| Some((clause.verb()?, clause)))
    }

    pub(crate) fn command_verb(self) -> Option<usize> {
        self.commands().next().map(|(verb, _)| verb)
    }

    /// The word that states the goal: a command's verb, the verb after "I want to", or a question word.
    pub(crate) fn goal_verb(self) -> Option<usize> {
        let command = self.command_verb().filter(|&at| !self.is(at, Class::NEGATION));
        command.or_else(|| self.grammar().stated_goal(self.words))
    }

    /// That of its first clause that is no statement.
    pub(crate) fn mood(self) -> Mood {
        let moods = self.clauses().iter().map(|clause| clause.mood);
        moods.into_iter().find(|&mood| mood != Mood::Statement).unwrap_or(Mood::Statement)
    }

    /// Whether the sentence asks a question that holds no command, however politely put.
    pub(crate) fn is_plain_question(self) -> bool {
        self.mood() == Mood::Question && self.command_verb().is_none()
    }

    /// Whether the sentence says what must or should be, as a command or with "must".
    pub(crate) fn instructs(self) -> bool {
        self.clauses().iter().any(|clause| matches!(clause.strength, Some(Strength::Required | Strength::Preferred)))
    }

    /// Whether the sentence tells the model not to do something, with or without a condition.
    pub(crate) fn forbids(self) -> bool {
        self.grammar().may_forbid(self.words)
            && self.clauses().iter().any(|clause| clause.polarity == Polarity::Negative)
    }

    pub(crate) fn has_condition(self) -> bool {
        clause::condition(self, 0..self.len()).is_some()
    }

    /// Whether the sentence tells the model who to be.
    pub(super) fn sets_role(self) -> bool {
        self.grammar().sets_role(self.words, self.command_verb())
    }

    /// A short line such as "**Backend**" or "Example 2", which serves as a heading.
    pub(crate) fn is_plain_title(self) -> bool {
        self.block().kind == BlockKind::Paragraph
            && self.len() <= 5
            && self.body_len() == self.len()
            && self.starts_line()
            && self.next().is_some_and(|next| next.starts_line())
            && self.mood() != Mood::Order
    }
}
