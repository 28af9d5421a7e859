//! A stretch of a conversation, in terms that are the same for every agent.

use std::path::Path;

use super::Action;
use crate::hook::message::Message;

pub(in crate::hook) enum Step {
    /// By the user.
    Typed(String),
    /// By the agent.
    Said(String),
    Call {
        id: String,
        action: Action,
        failed: bool,
    },
    /// Stands for earlier turns.
    Summary,
}

pub(in crate::hook) struct Excerpt {
    steps: Vec<Step>,
    /// It starts where the conversation does, and every line of it was understood.
    pub(in crate::hook) is_complete: bool,
}

impl Excerpt {
    pub(super) fn new(is_complete: bool) -> Self {
        Self { steps: Vec::new(), is_complete }
    }

    /// All but `message` itself, which the agent may or may not have written down yet.
    pub(in crate::hook) fn before(&self, message: &Message) -> &[Step] {
        match self.steps.split_last() {
            Some((Step::Typed(last), earlier)) if *last == message.text => earlier,
            _ => &self.steps,
        }
    }

    /// The agent's steps after the first message. Writes lag, so the end of an earlier turn may come before that.
    pub(in crate::hook) fn first_answer(&self) -> &[Step] {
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

    pub(super) fn add_calls(&mut self, id: &str, actions: Vec<Action>) {
        self.steps.extend(actions.into_iter().map(|action| Step::Call { id: id.to_owned(), action, failed: false }));
    }

    pub(super) fn add_summary(&mut self) {
        self.steps.push(Step::Summary);
    }

    pub(super) fn mark_failed(&mut self, call: &str) {
        let is_the_call = |step: &Step| matches!(step, Step::Call { id, .. } if id == call);
        for step in
            self.steps.iter_mut().rev().skip_while(|step| !is_the_call(step)).take_while(|step| is_the_call(step))
        {
            if let Step::Call { failed, .. } = step {
                *failed = true;
            }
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
