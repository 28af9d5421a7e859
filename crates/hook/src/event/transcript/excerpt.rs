//! A stretch of a conversation, in terms that are the same for every agent.

use std::path::Path;

use super::tools::Action;
use crate::event::message::Message;

/// A result follows its call closely. The bound keeps the reading linear when the call is missing.
const MAX_STEPS_TO_RESULT: usize = 256;

pub enum Step {
    /// By the user.
    Typed(String),
    /// By the agent.
    Said(String),
    Call {
        /// Given while a later record may still say how it went.
        id: Option<String>,
        action: Action,
        failed: bool,
    },
    /// Stands for earlier turns.
    Summary,
}

pub struct Excerpt {
    steps: Vec<Step>,
    /// The id of each record, and how many steps came before it.
    records: Vec<(String, usize)>,
    /// The user took some of it back.
    pub(crate) was_rewound: bool,
    /// It starts where the conversation does, and every line of it was understood.
    pub is_complete: bool,
}

impl Excerpt {
    pub(super) fn new(is_complete: bool) -> Self {
        Self { steps: Vec::new(), records: Vec::new(), was_rewound: false, is_complete }
    }

    pub(super) fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// All but `message` itself, which the agent may or may not have written down yet.
    pub fn before(&self, message: &Message) -> &[Step] {
        match self.steps.split_last() {
            Some((Step::Typed(last), earlier)) if *last == message.text => earlier,
            _ => &self.steps,
        }
    }

    /// The agent's steps after the first message. Writes lag, so the end of an earlier turn may come before that.
    pub fn first_answer(&self) -> &[Step] {
        let mut turns = self.steps.split(|step| matches!(step, Step::Typed(_)));
        let before_any_message = turns.next().unwrap_or_default();
        turns.find(|answer| !answer.is_empty()).unwrap_or(before_any_message)
    }

    pub(super) fn add_text(&mut self, is_from_user: bool, text: &str) {
        if is_from_user {
            let typed = Message::typed(text).filter(|message| !message.text.is_empty());
            self.steps.extend(typed.map(|message| Step::Typed(message.text)));
        } else if !text.trim().is_empty() {
            self.steps.push(Step::Said(text.to_owned()));
        }
    }

    pub(super) fn add_calls(&mut self, id: Option<&str>, actions: Vec<Action>, failed: bool) {
        self.steps.extend(actions.into_iter().map(|action| Step::Call { id: id.map(str::to_owned), action, failed }));
    }

    pub(super) fn add_summary(&mut self) {
        self.steps.push(Step::Summary);
    }

    pub(super) fn mark_failed(&mut self, call: &str) {
        self.steps_of(call).for_each(|(_, failed)| *failed = true);
    }

    /// For a call that did nothing, such as one that the user refused.
    pub(super) fn drop_call(&mut self, call: &str) {
        self.steps_of(call).for_each(|(action, _)| *action = Action::Other);
    }

    fn steps_of(&mut self, call: &str) -> impl Iterator<Item = (&mut Action, &mut bool)> {
        self.steps.iter_mut().rev().take(MAX_STEPS_TO_RESULT).filter_map(move |step| match step {
            Step::Call { id: Some(id), action, failed } if id == call => Some((action, failed)),
            _ => None,
        })
    }

    pub(super) fn begin_record(&mut self, id: &str) {
        if self.records.last().is_none_or(|(latest, _)| latest != id) {
            self.records.push((id.to_owned(), self.steps.len()));
        }
    }

    /// Undoes the record `id` and all that follows. An unknown one lies before this stretch.
    pub(super) fn undo_from(&mut self, id: &str) {
        self.keep_records(self.find_record(id).unwrap_or(0));
    }

    /// Undoes what lies between the record `parent` and the one that is being read.
    pub(super) fn branch_after(&mut self, parent: &str) {
        let Some((current, _)) = self.records.pop() else { return };
        if let Some(index) = self.find_record(parent) {
            self.keep_records(index + 1);
        }
        self.begin_record(&current);
    }

    fn find_record(&self, id: &str) -> Option<usize> {
        self.records.iter().rposition(|(known, _)| known == id)
    }

    fn keep_records(&mut self, count: usize) {
        if let Some(&(_, steps_before)) = self.records.get(count) {
            self.was_rewound |= steps_before < self.steps.len();
            self.steps.truncate(steps_before);
            self.records.truncate(count);
        }
    }

    /// Makes the paths under `folder` relative, which takes fewer tokens.
    pub(super) fn shorten_paths(&mut self, folder: &Path) {
        for step in &mut self.steps {
            if let Step::Call { action: Action::Edit(path) | Action::Read(path), .. } = step
                && let Ok(relative) = Path::new(path).strip_prefix(folder)
            {
                *path = relative.to_string_lossy().into_owned();
            }
        }
    }
}
