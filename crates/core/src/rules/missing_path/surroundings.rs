//! What the words of its own sentence say of a path.

use std::ops::Range;

use super::signs;
use crate::Language;
use crate::lang::Sentence;

/// How many tokens away a word still bears on a path.
const REACH: usize = 24;

pub(super) struct Surroundings<'d> {
    sentence: Sentence<'d>,
    path: usize,
    /// Up to a semicolon, and back to a "see".
    clause: Range<usize>,
    /// Within that, up to a bracket, a dash, or a comma that is not in a list of paths.
    phrase: Range<usize>,
}

impl<'d> Surroundings<'d> {
    pub(super) fn of(sentence: Sentence<'d>, path: usize) -> Self {
        let ends_clause = |at: usize| sentence.key(at) == ";" || signs::is("pointer", sentence.key(at));
        let ends_phrase = |at: usize| match sentence.key(at) {
            "," => sentence.protection(at.wrapping_sub(1)).is_none(),
            key => matches!(key, "(" | ")" | "—" | "–" | "|") || ends_clause(at),
        };
        let up_to = |ends: &dyn Fn(usize) -> bool| {
            let before = (0..path).rev().take(REACH).take_while(|&at| !ends(at)).count();
            let after = (path + 1..sentence.len()).take(REACH).take_while(|&at| !ends(at)).count();
            path - before..path + 1 + after
        };
        Self { sentence, path, clause: up_to(&ends_clause), phrase: up_to(&ends_phrase) }
    }

    /// Whether the path is an example, somebody else's, banned, gone or in doubt.
    pub(super) fn excuse(&self) -> bool {
        let (clause, phrase) = (&self.clause, &self.phrase);
        let has = |sign, tokens: Range<usize>| signs::among(sign, self.sentence, tokens);
        // A Turkish verb, and so its negation, follows its object.
        let mut governing = if self.is_turkish() { phrase.clone() } else { phrase.start..self.path };
        has("example-before", clause.start..self.path)
            || has("example-after", self.path..clause.end)
            || has("before", phrase.start..self.path)
            || has("after", self.path..phrase.end)
            || has("beside", phrase.start.max(self.path.saturating_sub(3))..phrase.end.min(self.path + 3))
            || has("anywhere", clause.clone())
            || (has("existence", clause.clone()) && has("condition", clause.clone()))
            || governing.any(|at| self.sentence.is_negated(at))
    }

    /// Whether the path is to be created.
    pub(super) fn make(&self) -> bool {
        let is = |sign, at| signs::is(sign, self.sentence.key(at));
        let before = || (self.phrase.start..self.path).rev().take_while(|&at| !is("source", at));
        let after = || self.path + 1..self.phrase.end;
        let is_marked_new = self.sentence.key(self.path + 1) == "(" && is("makes-before", self.path + 2);
        is_marked_new
            || before().any(|at| is("makes-before", at) || is("makes-beside", at))
            || after().any(|at| is("makes-beside", at))
            || before().take_while(|&at| !is("target", at)).any(|at| is("adds", at))
            || (self.is_turkish() && after().take_while(|&at| !is("target", at)).any(|at| is("adds", at)))
    }

    /// The full stop of an "e.g." at the end of a line reads as the end of its sentence.
    pub(super) fn end_by_announcing_an_example(&self) -> bool {
        signs::among("example-before", self.sentence, self.path.saturating_sub(1)..self.path)
    }

    fn is_turkish(&self) -> bool {
        self.sentence.language() == Some(Language::Turkish)
    }
}
