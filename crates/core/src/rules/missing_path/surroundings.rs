//! What the words of its own sentence say of a path.

use std::ops::Range;

use super::signs::{self, PathSign};
use crate::analysis::Sentence;

/// How many tokens away a word still bears on a path.
const REACH: usize = 24;
/// In tokens, from the "in" of "in the acme/web repository".
const LONGEST_PLACE_NAME: usize = 6;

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
        let ends_clause = |at: usize| sentence.key(at) == ";" || signs::is(PathSign::Pointer, sentence.key(at));
        let ends_phrase = |at: usize| match sentence.key(at) {
            "," => sentence.protection(at.wrapping_sub(1)).is_none(),
            // "Migration oluşturmadan önce" is a clause of its own, even without a comma.
            "once" | "sonra" if ends_converb(sentence.key(at.wrapping_sub(1))) => true,
            key => matches!(key, "(" | ")" | "—" | "–" | "|") || ends_clause(at),
        };
        let up_to = |ends: &dyn Fn(usize) -> bool| {
            let before = (0..path).rev().take(REACH).take_while(|&at| !ends(at)).count();
            let after = (path + 1..sentence.len()).take(REACH).take_while(|&at| !ends(at)).count();
            path - before..path + 1 + after
        };
        Self { sentence, path, clause: up_to(&ends_clause), phrase: up_to(&ends_phrase) }
    }

    /// Whether the path is an example.
    pub(super) fn illustrate(&self) -> bool {
        signs::among(PathSign::ExampleBefore, self.sentence, self.clause.start..self.path)
            || signs::among(PathSign::ExampleAfter, self.sentence, self.path..self.clause.end)
    }

    /// Whether the path is the reader's, banned, gone, planned or in doubt.
    pub(super) fn excuse(&self) -> bool {
        let (clause, phrase) = (&self.clause, &self.phrase);
        let has = |sign, tokens: Range<usize>| signs::among(sign, self.sentence, tokens);
        // A Turkish verb, and so its negation, follows its object.
        let mut governing = if self.verb_comes_last() { phrase.clone() } else { phrase.start..self.path };
        let presuming = governing.clone().rfind(|&at| self.is(PathSign::Presumes, at));
        has(PathSign::Before, presuming.filter(|&at| at < self.path).unwrap_or(phrase.start)..self.path)
            || has(PathSign::After, self.path..phrase.end)
            || self.is(PathSign::Past, self.path + 1)
            || has(PathSign::Beside, phrase.start.max(self.path.saturating_sub(3))..phrase.end.min(self.path + 3))
            || has(PathSign::Anywhere, clause.clone())
            || (has(PathSign::Existence, clause.clone()) && has(PathSign::Condition, clause.clone()))
            || (presuming.is_none() && governing.any(|at| self.sentence.is_negated(at)))
    }

    /// "In the upstream repo" or "under `~/.tool/`" holds for its whole sentence.
    pub(super) fn place_it_elsewhere(&self) -> bool {
        let near = self.path.saturating_sub(REACH)..self.clause.end;
        let is_home_folder = |at: usize| {
            let path = self.sentence.text(at).trim_matches('`');
            path.starts_with("~/") && path.ends_with('/')
        };
        (near.start..self.path).any(is_home_folder)
            || signs::among(PathSign::Elsewhere, self.sentence, near)
            || (self.path.saturating_sub(REACH).max(1)..self.clause.end).any(|at| {
                let is_led_to =
                    || (at.saturating_sub(LONGEST_PLACE_NAME)..at - 1).any(|at| self.is(PathSign::Locative, at));
                (self.is(PathSign::InRepository, at) || (self.is(PathSign::Repository, at) && is_led_to()))
                    && !self.is(PathSign::Ours, at - 1)
            })
    }

    pub(super) fn speak_of_imports(&self) -> bool {
        signs::among(PathSign::Imports, self.sentence, self.path.saturating_sub(REACH)..self.clause.end)
    }

    /// As in "keep the plan in", which "keep it short" and "leave it alone" are not.
    pub(super) fn keep_something_in_it(&self) -> bool {
        self.is_target() && self.phrase.clone().any(|at| self.is(PathSign::Keeps, at))
    }

    /// Whether the path is to be created.
    pub(super) fn make(&self) -> bool {
        let is = |sign, at| self.is(sign, at);
        let before = || {
            (self.phrase.start..self.path)
                .rev()
                .take_while(|&at| !is(PathSign::Source, at) && !is(PathSign::Presumes, at))
        };
        let after = || self.path + 1..self.phrase.end;
        let is_marked_new = self.sentence.key(self.path + 1) == "("
            && (is(PathSign::MakesBefore, self.path + 2) || is(PathSign::Adds, self.path + 2));
        is_marked_new
            || (self.phrase.start == 0 && is(PathSign::Naming, 0) && self.sentence.is_word(1) && !self.is_target())
            || before().any(|at| is(PathSign::MakesBefore, at) || is(PathSign::MakesBeside, at))
            || after().any(|at| is(PathSign::MakesBeside, at))
            || (!self.is_target()
                && before().take_while(|&at| !is(PathSign::Target, at)).any(|at| is(PathSign::Adds, at)))
            || (self.verb_comes_last()
                && after().take_while(|&at| !is(PathSign::Target, at)).any(|at| is(PathSign::Adds, at)))
    }

    /// The full stop of an "e.g." at the end of a line reads as the end of its sentence.
    pub(super) fn end_by_announcing_an_example(&self) -> bool {
        signs::among(PathSign::ExampleBefore, self.sentence, self.path.saturating_sub(1)..self.path)
    }

    /// Whether something goes to the path, or is in it.
    fn is_target(&self) -> bool {
        self.is(PathSign::Target, if self.verb_comes_last() { self.path + 1 } else { self.path.wrapping_sub(1) })
    }

    fn is(&self, sign: PathSign, at: usize) -> bool {
        signs::is(sign, self.sentence.key(at))
    }

    fn verb_comes_last(&self) -> bool {
        self.sentence.grammar().verb_comes_last()
    }
}

fn ends_converb(key: &str) -> bool {
    ["madan", "meden", "ktan", "kten"].iter().any(|ending| key.ends_with(ending))
}
