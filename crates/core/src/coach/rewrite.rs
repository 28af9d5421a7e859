//! The offline rewrite: the refined request, with a structure where that helps, with the user's answers.

use super::Task;
use super::assessment::Assessment;
use super::notes::Note;
use super::structure::structured;
use super::survey::Survey;
use super::weave::{may_weave, weave};
use crate::guard::Draft;
use crate::{Options, Rule};

/// One fix can uncover another. Real prompts settle in a few.
const MOST_CHANGES: usize = 20;

pub(super) struct Rewrite<'t> {
    pub(super) request: Draft<'t>,
    /// The answers that do not stand in the request itself.
    pub(super) notes: Vec<Note>,
    pub(super) additions: Vec<String>,
}

impl<'t> Rewrite<'t> {
    pub(super) fn new(request: Draft<'t>, notes: Vec<Note>, given: Vec<Note>, assessment: &Assessment) -> Self {
        let request = match assessment.task {
            // Its courtesies are the message.
            Task::Chat => request,
            // What is to be edited may stand among the instructions.
            Task::EditText | Task::Translate => tightened(request),
            // Image and sound models read a description, not a brief.
            _ if assessment.intent.is_media() => tightened(request),
            _ => {
                let request = tightened(request);
                structured(&request).unwrap_or(request)
            }
        };
        let mut rewrite = Self { request, notes, additions: Vec::new() };
        given.into_iter().for_each(|answer| rewrite.work_in(answer, assessment));
        rewrite
    }

    /// A new answer takes the place of an old one.
    fn work_in(&mut self, answer: Note, assessment: &Assessment) {
        let old = self.notes.iter().position(|note| note.key == answer.key);
        let document = &self.request.document;
        let noun = (old.is_none() && may_weave(assessment.intent, &answer))
            .then(|| Survey::of(document).votes.product)
            .flatten();
        if let Some(woven) = noun.and_then(|noun| weave(document, noun, &answer)) {
            let is_new = woven.text != document.text;
            self.request = Draft::new(woven.text, self.request.language);
            if let Some(words) = woven.words {
                self.additions.extend(is_new.then_some(words));
                return;
            }
        }
        if old.is_none_or(|old| self.notes[old].value != answer.value) {
            self.additions.push(answer.text.clone());
            self.notes.retain(|note| note.key != answer.key);
            self.notes.insert(old.unwrap_or(self.notes.len()), answer);
        }
    }
}

/// With the safe fixes that add nothing. Unlike `refine`, this keeps no edits, scores or suggestions.
fn tightened(mut draft: Draft<'_>) -> Draft<'_> {
    let options = Options::default();
    let rules = options.rules.without(Rule::MissingFormat).without(Rule::Unstructured).without(Rule::VagueVerb);
    for _ in 0..MOST_CHANGES {
        let Some(fixed) = rules.passes().find_map(|rule| draft.run(rule, &options).fixed) else { break };
        draft = fixed;
    }
    draft
}
