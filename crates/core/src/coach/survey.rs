//! One walk over a prompt, which gathers the evidence for its intent, scores and questions.

use std::collections::VecDeque;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::clues::{self, Clue, Meaning};
use super::details::{Details, is_blank_form};
use super::intent::Votes;
use super::questions;
use crate::analysis::{Document, Sentence};
use crate::lang::{Aside, Class, PartOfSpeech};
use crate::score::is_filled_in;
use crate::text::{Protection, TokenKind, is_capitalized};

/// A statement with this many new words tells the reader something.
const LEAST_BACKGROUND_WORDS: usize = 3;

/// A request stands at the start or at the end of a long prompt, so the classifier reads this many tokens of each.
const OPENING_TOKENS: usize = 100;
const CLOSING_TOKENS: usize = 40;

/// A token's sentence, and its position there.
type Position = (usize, usize);

/// Whatever is repeated counts once.
#[derive(Default)]
pub(super) struct Survey {
    pub(super) votes: Votes,
    pub(super) details: Details,
    pub(super) content_words: usize,
    /// Names, numbers, quotations and identifiers.
    pub(super) particulars: usize,
    pub(super) constraints: usize,
    /// Sentences that inform, and ask for nothing.
    pub(super) statements: usize,
    opening: Vec<Position>,
    closing: VecDeque<Position>,
    courtesies: Vec<Position>,
}

struct Walk<'d> {
    survey: Survey,
    seen_words: FxHashSet<&'d str>,
    seen_clues: FxHashSet<*const Clue>,
    /// Those of the sentence at hand, each with its position.
    clues: Vec<(usize, &'static Clue)>,
    has_request: bool,
}

impl Survey {
    pub(super) fn of(document: &Document<'_>) -> Self {
        let mut walk = Walk {
            survey: Self::default(),
            seen_words: FxHashSet::with_capacity_and_hasher(48, FxBuildHasher),
            seen_clues: FxHashSet::with_capacity_and_hasher(24, FxBuildHasher),
            clues: Vec::new(),
            has_request: false,
        };
        document.sentences().filter(|&sentence| is_filled_in(sentence)).for_each(|sentence| walk.read(sentence));
        let mut survey = walk.survey;
        // Where nothing is asked in so many words, the first statement is the request.
        survey.statements = survey.statements.saturating_sub(usize::from(!walk.has_request));
        survey
    }

    /// Counts an answer as if the draft gave it.
    pub(super) fn add_answer(&mut self, key: &str) {
        match questions::detail(key) {
            Some(Details::CODE) => self.details |= Details::CODE | Details::MATERIAL | Details::LANGUAGE,
            Some(Details::TEXT) => self.details |= Details::TEXT | Details::MATERIAL,
            Some(detail) => self.details |= detail,
            None => self.constraints += 1,
        }
    }

    /// The tokens by which the draft is classified. Courtesies tell something only if there is nothing else.
    pub(super) fn telling_tokens(&self) -> impl Iterator<Item = Position> {
        let courtesies = self.courtesies.iter().filter(|_| self.opening.is_empty());
        self.opening.iter().chain(&self.closing).chain(courtesies).copied()
    }

    fn keep(&mut self, token: Position, is_courtesy: bool) {
        let kept = if is_courtesy { &mut self.courtesies } else { &mut self.opening };
        if kept.len() < OPENING_TOKENS {
            kept.push(token);
        } else if !is_courtesy {
            self.closing.drain(..usize::from(self.closing.len() == CLOSING_TOKENS));
            self.closing.push_back(token);
        }
    }
}

impl<'d> Walk<'d> {
    fn read(&mut self, sentence: Sentence<'d>) {
        let known_words = self.survey.content_words;
        let mut details = Details::empty();
        let mut is_courtesy = false;
        self.find_clues(sentence);
        for at in 0..sentence.len() {
            let own = self.clues.partition_point(|clue| clue.0 < at)..self.clues.partition_point(|clue| clue.0 <= at);
            let of_token = self.weigh_clues(sentence, at, own.clone()) | Details::shown_by(sentence, at);
            // A courtesy runs to the end of its sentence, or to the next request.
            is_courtesy = of_token.contains(Details::COURTESY) || (is_courtesy && !sentence.is(at, Class::REQUEST));
            if sentence.protection(at).is_none() || !is_blank_form(sentence.text(at)) {
                self.survey.keep((sentence.index, at), is_courtesy || sentence.is_courtesy(at));
            }
            if !is_courtesy {
                details |= of_token;
                self.count(sentence, at, !own.is_empty());
            }
        }
        let survey = &mut self.survey;
        let new_words = survey.content_words - known_words;
        let is_request = sentence.is_question() || sentence.goal_verb().is_some();
        self.has_request |= is_request && new_words > 0;
        details.set(Details::ANSWER_LANGUAGE, sentence.asked_language().is_some());
        survey.details |= details;
        if new_words > 0 && (details.contains(Details::CONSTRAINT) || sentence.forbids()) {
            survey.constraints += 1;
        } else if new_words >= LEAST_BACKGROUND_WORDS && !is_request {
            survey.statements += 1;
        }
    }

    fn find_clues(&mut self, sentence: Sentence<'d>) {
        self.clues.clear();
        let mut found = Vec::new();
        for at in 0..sentence.len() {
            if sentence.is_word(at) {
                clues::find(sentence, at, &mut found);
            } else if matches!(sentence.protection(at), Some(Protection::Path | Protection::Code)) {
                found.extend(clues::of_file(sentence.text(at).trim_matches('`')));
            }
            self.clues.extend(found.drain(..).map(|clue| (at, clue)));
        }
        self.survey.votes.enter(sentence, &self.clues);
    }

    fn weigh_clues(&mut self, sentence: Sentence<'d>, at: usize, own: std::ops::Range<usize>) -> Details {
        self.survey.votes.follow(sentence, at);
        let mut details = Details::empty();
        for &(_, clue) in &self.clues[own] {
            if let Meaning::Detail(detail) = clue.meaning {
                details |= detail;
            }
            if self.seen_clues.insert(clue) {
                self.survey.votes.weigh(sentence, at, clue);
            }
        }
        details
    }

    fn count(&mut self, sentence: Sentence<'d>, at: usize, is_clue: bool) {
        let survey = &mut self.survey;
        match sentence.kind(at) {
            Some(TokenKind::Word) if is_content(sentence, at) => {
                let is_new = self.seen_words.insert(sentence.key(at));
                let is_name = sentence.is_word(at.wrapping_sub(1)) && is_capitalized(sentence.text(at));
                survey.content_words += usize::from(is_new);
                survey.particulars += usize::from(is_new && is_name);
                // What is neither the medium nor its look is what a picture shows.
                if !is_clue
                    && !sentence.is(at, Class::PRODUCING)
                    && sentence.part_of_speech(at) != Some(PartOfSpeech::Verb)
                {
                    survey.details |= Details::SUBJECT;
                }
            }
            Some(
                TokenKind::Number
                | TokenKind::Protected(
                    Protection::Code | Protection::Identifier | Protection::Path | Protection::Quotation,
                ),
            ) => survey.particulars += usize::from(self.seen_words.insert(sentence.text(at))),
            _ => {}
        }
    }
}

/// Whether the token says what the sentence is about.
pub(super) fn is_content(sentence: Sentence<'_>, at: usize) -> bool {
    const EMPTY: Class = Class::FUNCTION.union(Class::CONNECTIVE).union(Class::ADVERB).union(Class::REQUEST);
    sentence.kind(at).is_some_and(|kind| kind != TokenKind::Punctuation)
        && !sentence.is(at, EMPTY)
        && !sentence.is_courtesy(at)
        && !sentence.plays(at, Aside::Intensifier)
}
