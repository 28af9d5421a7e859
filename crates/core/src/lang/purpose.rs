//! What a sentence is for within its prompt.

use super::{Class, Document, Sentence, Table};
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
    /// The position and end of the first phrase that gives a cue.
    pub(crate) fn cue(self, name: &str) -> Option<std::ops::Range<usize>> {
        self.phrases(Table::Cues)
            .chain(self.phrases(Table::Purposes))
            .find(|(_, cue)| cue.value == name)
            .map(|(at, cue)| at..cue.end)
    }

    fn own_purpose(self, has_task: bool) -> Purpose {
        let is_title = self.is_label() || self.block().kind == BlockKind::Heading;
        let verb = self.command_verb().filter(|_| self.cue("role").is_none());
        let reminds = self.language() == Some(super::Language::English)
            && (0..self.len()).any(|at| {
                (at == self.skip_padding(0) || self.key(at.wrapping_sub(1)) == "you")
                    && super::en::ban_at(self, at).is_some()
            });
        let binds = (reminds || (0..self.len()).any(|at| self.binds(at))) && !self.is_question();
        let holds_verb = |name: &str| self.cue(name).zip(verb).is_some_and(|(cue, verb)| cue.contains(&verb));
        let limits = binds
            || self.cue("constraint").is_some()
            || holds_verb("manner")
            || (is_title && self.cue("manner").is_some());
        let instructs = verb.is_some() || binds || is_title;
        let is_request = verb.is_some() && !holds_verb("manner") && !holds_verb("coverage");
        if self.forbids()
            || (is_title && self.has(Class::NEGATION))
            || holds_verb("exclusion")
            || (is_title && self.cue("exclusion").is_some())
        {
            Purpose::Exclusion
        } else if is_request && !has_task && self.cue("answer").is_none() {
            Purpose::Task
        } else if instructs && (self.has(Class::FORMAT) || self.cue("format").is_some() || self.cue("answer").is_some())
        {
            Purpose::Deliverable
        } else if instructs && self.cue("coverage").is_some() {
            Purpose::Coverage
        } else if instructs && limits && (has_task || self.cue("goal").is_none()) {
            Purpose::Constraint
        } else if verb.is_some() || self.is_question() || self.cue("goal").is_some() {
            Purpose::Task
        } else {
            Purpose::Background
        }
    }

    /// The language in which this sentence asks to be answered, by its English name.
    pub(crate) fn asked_language(self) -> Option<&'static str> {
        let (at, name) = self.phrases(Table::Languages).next()?;
        let labelled =
            at == 0 && self.previous().is_some_and(|label| label.is_label() && label.cue("language").is_some());
        let is_verb_of_answer =
            |verb: usize| self.cue("answer").is_some_and(|cue| cue.start == verb) || self.cue("language").is_some();
        let is_manner = self.key(at.wrapping_sub(1)) == "in"
            || (self.is_inflected() && !["ye", "ya", "den", "dan"].iter().any(|case| self.key(at).ends_with(case)));
        let speaks_of_answer = self.cue("answer").is_some()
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
            let is_of_answer = || sentence.cue("answer").is_some() && sentence.cue("language").is_some();
            let is_asked_for = || sentence.has(Class::HANDOVER) && sentence.phrases(Table::Languages).next().is_some();
            sentence.asked_language().is_some() || is_of_answer() || is_asked_for()
        })
    }

    /// The sentence that names the language of the answer, and that language's English name.
    pub(crate) fn answer_language(&self) -> Option<(Sentence<'_>, &'static str)> {
        self.sentences().rev().find_map(|sentence| Some((sentence, sentence.asked_language()?)))
    }
}
