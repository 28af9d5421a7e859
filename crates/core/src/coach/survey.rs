//! One walk over a prompt, which gathers the evidence for its intent, scores and questions.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::cues::{self, Cue, Meaning};
use super::details::Details;
use super::intent::Votes;
use super::{EnhanceOptions, questions};
use crate::Language;
use crate::lang::{Class, Document, Sentence, Table};
use crate::score::is_filled_in;
use crate::text::{Protection, TokenKind, is_capitalized, key_of};

/// A statement with this many new words tells the reader something.
const LEAST_BACKGROUND_WORDS: usize = 3;

/// Whatever is repeated counts once.
#[derive(Default)]
pub(super) struct Survey {
    pub(super) language: Option<Language>,
    pub(super) votes: Votes,
    pub(super) details: Details,
    pub(super) content_words: usize,
    /// Names, numbers, quotations and identifiers.
    pub(super) particulars: usize,
    pub(super) constraints: usize,
    /// Sentences that inform, and ask for nothing.
    pub(super) statements: usize,
}

struct Walk<'d> {
    survey: Survey,
    seen_words: FxHashSet<&'d str>,
    seen_cues: FxHashSet<*const Cue>,
    cues: Vec<&'static Cue>,
    has_request: bool,
}

impl Survey {
    pub(super) fn of(document: &Document<'_>, options: &EnhanceOptions) -> Self {
        let mut walk = Walk {
            survey: Self { language: document.language, ..Self::default() },
            seen_words: FxHashSet::with_capacity_and_hasher(48, FxBuildHasher),
            seen_cues: FxHashSet::with_capacity_and_hasher(24, FxBuildHasher),
            cues: Vec::new(),
            has_request: false,
        };
        document.sentences().filter(|&sentence| is_filled_in(sentence)).for_each(|sentence| walk.read(sentence));
        let mut survey = walk.survey;
        // Where nothing is asked in so many words, the first statement is the request.
        survey.statements = survey.statements.saturating_sub(usize::from(!walk.has_request));
        for (key, answer) in options.given_answers() {
            if key == "language" && Language::English.value(&key_of(answer), Table::CodeLanguages).is_some() {
                survey.votes.add_code_language();
            }
            match questions::wording(key, None) {
                Some(wording) => survey.details |= wording.detail,
                None => survey.constraints += 1,
            }
        }
        survey
    }
}

impl<'d> Walk<'d> {
    fn read(&mut self, sentence: Sentence<'d>) {
        let known_words = self.survey.content_words;
        let mut details = Details::empty();
        let mut is_courtesy = false;
        for at in 0..sentence.len() {
            let of_token = self.read_cues(sentence, at) | Details::shown_by(sentence, at);
            // A courtesy runs to the end of its sentence, or to the next request.
            is_courtesy = of_token.contains(Details::COURTESY) || (is_courtesy && !sentence.is(at, Class::REQUEST));
            if !is_courtesy {
                details |= of_token;
                self.count(sentence, at);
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

    fn read_cues(&mut self, sentence: Sentence<'d>, at: usize) -> Details {
        self.cues.clear();
        if sentence.is_word(at) {
            cues::find(sentence, at, &mut self.cues);
        } else if matches!(sentence.protection(at), Some(Protection::Path | Protection::Code)) {
            self.cues.extend(cues::of_file(sentence.text(at).trim_matches('`')));
        }
        self.survey.votes.follow(sentence, at, &self.cues);
        let mut details = Details::empty();
        for &cue in &self.cues {
            if let Meaning::Detail(detail) = cue.meaning {
                details |= detail;
            }
            if self.seen_cues.insert(cue) {
                self.survey.votes.weigh(sentence, at, cue);
            }
        }
        details
    }

    fn count(&mut self, sentence: Sentence<'d>, at: usize) {
        let survey = &mut self.survey;
        match sentence.kind(at) {
            Some(TokenKind::Word) if is_content(sentence, at) => {
                let is_new = self.seen_words.insert(sentence.key(at));
                let is_name = sentence.is_word(at.wrapping_sub(1)) && is_capitalized(sentence.text(at));
                survey.content_words += usize::from(is_new);
                survey.particulars += usize::from(is_new && is_name);
                // What is neither the medium nor its look is what a picture shows.
                if self.cues.is_empty() && !sentence.is(at, Class::VERB | Class::PRODUCING) {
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
        && !sentence.is_padding(at)
}
