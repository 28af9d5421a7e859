//! What a sentence is for within its prompt.

use super::{Document, Sentence};
use crate::lang::{Class, Sign, Table};
use crate::text::BlockKind;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Task,
    /// What the answer must take in.
    Coverage,
    Constraint,
    Exclusion,
    /// The form or length of the answer.
    Deliverable,
    Background,
}

impl Sentence<'_> {
    fn own_purpose(self, has_task: bool) -> Purpose {
        let is_title = self.is_label() || self.block().kind == BlockKind::Heading;
        let verb = self.command_verb().filter(|_| !self.has_sign(Sign::Persona));
        let binds = self.instructs() && self.command_verb().is_none();
        let holds_verb = |sign: Sign| verb.is_some_and(|verb| self.is_within(verb, sign));
        let limits = binds
            || self.has_sign(Sign::Limit)
            || holds_verb(Sign::Method)
            || (is_title && self.has_sign(Sign::Method));
        let instructs = verb.is_some() || binds || is_title;
        let is_request = verb.is_some() && !holds_verb(Sign::Method) && !holds_verb(Sign::Coverage);
        if self.forbids()
            || (is_title && self.has(Class::NEGATION))
            || holds_verb(Sign::Exclusion)
            || (is_title && self.has_sign(Sign::Exclusion))
        {
            Purpose::Exclusion
        } else if is_request && !has_task && !self.has_sign(Sign::Answer) {
            Purpose::Task
        } else if instructs && (self.has(Class::FORMAT) || self.has_sign(Sign::Format) || self.has_sign(Sign::Answer)) {
            Purpose::Deliverable
        } else if instructs && self.has_sign(Sign::Coverage) {
            Purpose::Coverage
        } else if instructs && limits && (has_task || !self.has_sign(Sign::Goal)) {
            Purpose::Constraint
        } else if verb.is_some() || self.is_question() || self.has_sign(Sign::Goal) {
            Purpose::Task
        } else {
            Purpose::Background
        }
    }

    /// The language in which this sentence asks to be answered, by its English name.
    pub(crate) fn asked_language(self) -> Option<&'static str> {
        let (at, name) = self.phrases(Table::Languages).next()?;
        let labelled =
            at == 0 && self.previous().is_some_and(|label| label.is_label() && label.has_sign(Sign::LanguageLabel));
        let is_verb_of_answer = |verb: usize| self.signals(verb, Sign::Answer) || self.has_sign(Sign::LanguageLabel);
        let is_manner = self.grammar().is_medium(*self, at);
        let speaks_of_answer = self.has_sign(Sign::Answer)
            || self.command_verb().is_some_and(|verb| {
                is_verb_of_answer(verb) || self.is(verb, Class::OUTPUT_VERB | Class::PRODUCING | Class::REQUEST)
            });
        (labelled || (is_manner && speaks_of_answer && !self.forbids())).then_some(name.value)
    }
}

impl Document<'_> {
    /// The purpose of each sentence. Items take that of their lead-in or heading, unless they forbid something.
    pub(crate) fn purposes(&self) -> Vec<Purpose> {
        let mut has_task = false;
        let (mut heading, mut lead_in) = (None, None);
        let purposes = self.sentences().map(|sentence| {
            let is_heading = sentence.block().kind == BlockKind::Heading;
            let follows_colon = sentence.previous().is_some_and(|previous| previous.end_mark() == ":");
            if !sentence.block().is_item() && !follows_colon {
                lead_in = None;
            }
            let own = sentence.own_purpose(has_task);
            let inherited = lead_in.or(heading).filter(|_| !is_heading && own != Purpose::Exclusion);
            let purpose = inherited.unwrap_or(own);
            // The list that a task introduces is what the task must cover.
            let passed_on = match purpose {
                Purpose::Task if !sentence.is_label() && !is_heading => Some(Purpose::Coverage),
                Purpose::Background | Purpose::Task => None,
                other => Some(other),
            };
            if is_heading {
                heading = passed_on;
            } else if sentence.end_mark() == ":" && !sentence.block().is_item() {
                lead_in = passed_on;
            }
            has_task |= purpose == Purpose::Task && !is_heading;
            purpose
        });
        purposes.collect()
    }

    /// Whether the prompt names a language or speaks of one, so that its own need not be the answer's.
    pub(crate) fn speaks_of_language(&self) -> bool {
        self.sentences().any(|sentence| {
            let is_of_answer = || sentence.has_sign(Sign::Answer) && sentence.has_sign(Sign::LanguageLabel);
            let is_asked_for = || sentence.has(Class::HANDOVER) && sentence.phrases(Table::Languages).next().is_some();
            sentence.asked_language().is_some() || is_of_answer() || is_asked_for()
        })
    }

    /// The sentence that names the language of the answer, and that language's English name.
    pub(crate) fn answer_language(&self) -> Option<(Sentence<'_>, &'static str)> {
        self.sentences().rev().find_map(|sentence| Some((sentence, sentence.asked_language()?)))
    }
}
