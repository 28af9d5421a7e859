//! Whose words a sentence holds. People paste text with no marks around it, so a sentence counts as the user's own
//! only on evidence, and no other is changed by default.

pub(super) mod handed_over;
pub(super) mod quoting;

use super::{Document, Mood, Sentence};
use crate::lang::{Class, Opener, Referring, Sign, Table};
use crate::text::{BlockKind, Protection};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Voice {
    /// The sentence plainly speaks to the model.
    Own,
    /// It may be pasted, mentioned or an example.
    InDoubt,
    /// The prompt hands it over, or reports it.
    Other,
}

impl Sentence<'_> {
    pub(crate) fn voice(self) -> Voice {
        self.document.voices.get_or_init(|| read(self.document))[self.index]
    }

    pub(crate) fn is_own(self) -> bool {
        self.voice() == Voice::Own
    }

    /// Whether the sentence is the first that asks for something.
    pub(super) fn is_first_request(self) -> bool {
        const REACH: usize = 8;
        self.index < REACH && !self.document.sentences().take(self.index).any(asks_something)
    }

    /// Whether the verb names what a model does, or how it is to answer.
    pub(super) fn names_work(self, verb: usize) -> bool {
        let how = [Sign::Method, Sign::Coverage, Sign::Exclusion, Sign::Answer, Sign::Persona];
        self.is(verb, Class::REQUEST | Class::HANDOVER | Class::EXAMINING | Class::PRODUCING)
            || self.signals(verb, Sign::Repeatable)
            || how.into_iter().any(|sign| self.is_within(verb, sign))
    }
}

fn read(document: &Document<'_>) -> Vec<Voice> {
    let mut reader = Reader { is_standing: opens_as_instructions(document), ..Reader::default() };
    let mut own: Vec<bool> = document.sentences().map(|sentence| reader.is_own(sentence)).collect();
    if !reader.is_standing {
        own[..end_of_discussed(document)].fill(false);
    }
    let voice = |(sentence, is_own): (Sentence<'_>, bool)| {
        if sentence.protection(0) == Some(Protection::Material) || sentence.grammar().reports_speech(*sentence) {
            Voice::Other
        } else if is_own {
            Voice::Own
        } else {
            Voice::InDoubt
        }
    };
    document.sentences().zip(own).map(voice).collect()
}

/// A title, front matter, a tag or a role opens a prompt that instructs throughout.
fn opens_as_instructions(document: &Document<'_>) -> bool {
    let is_titled = document.blocks().first().is_some_and(|first| {
        matches!(first.kind, BlockKind::Heading | BlockKind::Protected(Protection::FrontMatter | Protection::Tag))
    });
    is_titled || document.sentences().take(2).any(sets_role)
}

fn sets_role(sentence: Sentence<'_>) -> bool {
    sentence.is_prose() && (sentence.sets_role() || sentence.signals(0, Sign::Standing))
}

#[derive(Default)]
struct Reader {
    is_standing: bool,
    has_asked: bool,
    /// The prompt has spoken of a text, and no quotes or fence have shown it yet.
    awaits_text: bool,
    /// Someone else's words may have begun, and nothing shows where they end.
    is_handed_over: bool,
    /// The rest of the line is a row of examples, or words to be said.
    is_quoted_line: bool,
    role_block: Option<usize>,
}

impl Reader {
    fn is_own(&mut self, sentence: Sentence<'_>) -> bool {
        let block = sentence.block();
        if sentence.starts_line() {
            self.is_quoted_line = quoting::is_example_line(sentence);
        }
        if self.is_standing && sentence.index == block.sentences.start {
            self.is_handed_over &= block.kind == BlockKind::Paragraph && self.awaits_text;
        }
        if block.is_protected() || (sentence.body_len() == 1 && sentence.protection(0).is_some()) {
            self.awaits_text = false;
            return !self.is_handed_over;
        }
        if sets_role(sentence) && self.is_standing {
            self.role_block = Some(sentence.block_index());
        }
        self.is_quoted_line |= quoting::is_introduced(sentence) || quoting::opens_quote(sentence);
        let is_own = !self.is_quoted_line && self.has_evidence(sentence);
        self.is_handed_over |= !is_own;
        self.has_asked |= asks_something(sentence);
        self.awaits_text = match self.is_standing {
            true => (self.awaits_text && !is_own) || (sentence.ends_block() && announces_text(sentence)),
            false => self.awaits_text || mentions_text(sentence) || breaks_off(sentence),
        };
        is_own
    }

    fn has_evidence(&self, sentence: Sentence<'_>) -> bool {
        let asks = asks_something(sentence);
        if asks && !self.has_asked && !self.is_standing {
            // A prompt asks for something, so a request that no other follows is the user's.
            let mut later = sentence.document.sentences().skip(sentence.index + 1);
            let follows_text = self.awaits_text || self.is_handed_over;
            return !follows_text || (is_work(sentence) && !later.any(asks_something));
        }
        if self.is_handed_over {
            return false;
        }
        if sentence.skip_courtesy(0) >= sentence.body_len() {
            // Closing thanks belong to whoever spoke last.
            let is_open = |last: Sentence<'_>| last.is_plain_question() || breaks_off(last);
            return !(self.awaits_text && sentence.previous().is_some_and(is_open));
        }
        if self.role_block == Some(sentence.block_index()) && !sentence.starts_line() {
            return !asks || is_work(sentence) || sentence.has_role(Opener::Want);
        }
        if self.awaits_text {
            return asks && shapes_answer(sentence);
        }
        let is_rule = self.is_standing || sentence.block().is_item();
        if asks {
            is_work(sentence) || (is_rule && !is_personal(sentence))
        } else if is_rule {
            !is_personal(sentence) || sentence.has_sign(Sign::Standing)
        } else {
            !self.has_asked || !sentence.starts_line() || sentence.end_mark() == ":"
        }
    }
}

fn asks_something(sentence: Sentence<'_>) -> bool {
    sentence.is_prose() && (sentence.mood() != Mood::Statement || sentence.command_verb().is_some())
}

fn is_work(sentence: Sentence<'_>) -> bool {
    sentence.command_verb().is_some_and(|verb| sentence.names_work(verb))
        || sentence.forbids()
        || sentence.holds_code()
        || shapes_answer(sentence)
}

/// "Please keep it under 50 words" is about the answer, and no part of a pasted text.
fn shapes_answer(sentence: Sentence<'_>) -> bool {
    let is_size = |at: usize| sentence.is_number(at) && sentence.is(at + 1, Class::LENGTH);
    sentence.has(Class::FORMAT | Class::ANSWER_SIZE)
        || (0..sentence.len()).any(is_size)
        || (sentence.command_verb().is_some() && (names_manner(sentence) || sentence.has(Class::HANDOVER)))
}

/// Messages speak of their writer and their reader; standing rules seldom do.
fn is_personal(sentence: Sentence<'_>) -> bool {
    (sentence.skip_courtesy(0)..sentence.len()).any(|at| sentence.is(at, Class::PERSONAL))
}

fn names_manner(sentence: Sentence<'_>) -> bool {
    sentence.has_sign(Sign::Tone) || sentence.has_sign(Sign::Phrasing)
}

/// Whether the sentence speaks of words that it does not hold, and that may thus come next.
fn mentions_text(sentence: Sentence<'_>) -> bool {
    let verb = sentence.command_verb();
    let asks_for_new = verb.is_some_and(|verb| sentence.is(verb, Class::PRODUCING)) && !sentence.has(Class::POINTER);
    let names_text = |at: usize| {
        let is_text = sentence.is(at, Class::MATERIAL) && !sentence.signals(at, Sign::TopicTitle) && !asks_for_new;
        let is_speech = sentence.is(at, Class::SPEECH) && !sentence.is(at, Class::FUNCTION);
        Some(at) != verb
            && (is_text || is_speech || sentence.signals(at, Sign::Message) || sentence.signals(at, Sign::Reported))
    };
    let holds_it = || (0..sentence.len()).any(|at| sentence.protection(at) == Some(Protection::Quotation));
    let speaks_of_words = sentence.has(Class::HANDOVER | Class::MENTION | Class::VERSE)
        || sentence.has_sign(Sign::Dictating)
        || (sentence.is_plain_question() && names_manner(sentence))
        || (0..sentence.len()).any(|at| names_text(at) || points_ahead(sentence, at));
    speaks_of_words && !holds_it()
}

fn points_ahead(sentence: Sentence<'_>, at: usize) -> bool {
    sentence.is(at, Class::POINTER)
        && !sentence.is(at, Class::PERSONAL)
        && (at == 0 || !sentence.signals(at, Sign::Place))
        && (sentence.is(at + 1, Class::FUNCTION) || !sentence.signals(at + 1, Sign::GeneralTitle))
        && (sentence.is(at, Class::FORWARD) || sentence.is_standalone_pronoun(at) || at + 2 >= sentence.body_len())
}

/// Standing instructions speak of texts all the time, so there it takes a pointer or a verb that works on one.
fn announces_text(sentence: Sentence<'_>) -> bool {
    sentence.block().kind == BlockKind::Paragraph
        && (sentence.has(Class::HANDOVER) || (sentence.has(Class::FORWARD) && sentence.has(Class::MATERIAL)))
}

/// A short first line with no end mark is a request for the lines below it: "fix grammar".
fn breaks_off(sentence: Sentence<'_>) -> bool {
    const LONGEST_LINE: usize = 32;
    let rest = &sentence.document.text[sentence.span().start..];
    let line_len = rest.bytes().take(LONGEST_LINE).position(|byte| byte == b'\n');
    sentence.index == 0
        && sentence.block().kind == BlockKind::Paragraph
        && line_len.is_some_and(|len| rest[..len].trim_end().ends_with(char::is_alphanumeric))
}

/// The end of the opening sentences that a later one may be about: "Lock the door. Is that an imperative?"
fn end_of_discussed(document: &Document<'_>) -> usize {
    let Some(request) = document.sentences().find(|&sentence| asks_something(sentence)) else { return 0 };
    let verb = request.command_verb();
    let asks_for_text = verb.is_some_and(|verb| request.is(verb, Class::PRODUCING | Class::HANDOVER));
    let is_chore = !is_work(request);
    let looks_back = |later: Sentence<'_>| {
        let points = || {
            later.has(Class::ANAPHOR | Class::BACK_POINTER)
                || later.body_len() <= 3
                || (0..later.len()).any(|at| later.referring(at) == Some(Referring::Demonstrative))
        };
        let is_about_words = || {
            names_manner(later)
                || later.has(Class::MENTION | Class::WORDING | Class::HANDOVER)
                || later.phrases(Table::Languages).next().is_some()
        };
        let is_question = later.is_plain_question();
        let may_be_new_request =
            || is_question || later.command_verb().is_none_or(|verb| later.is(verb, Class::REQUEST));
        later.is_prose()
            && later.skip_courtesy(0) < later.body_len()
            && (((is_question || !asks_for_text) && points() && is_about_words())
                || (is_chore && later.index > request.index && !later.forbids() && may_be_new_request()))
    };
    // The sentence after a pasted text stands close to the prompt's end.
    const REACH: usize = 4;
    let last = document.sentences().rev().take(REACH).take_while(|later| later.index >= request.index);
    last.filter(|&later| looks_back(later)).map(|later| later.index).max().unwrap_or(0)
}
