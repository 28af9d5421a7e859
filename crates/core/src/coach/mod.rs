//! The coach: what a draft is for, how good it is, what it leaves open, and a better version.

mod assessment;
mod classifier;
mod clues;
mod complexity;
mod details;
mod features;
mod intent;
mod model;
mod notes;
mod questions;
mod rewrite;
mod scores;
mod structure;
mod survey;
mod task;
mod weave;

use std::collections::BTreeMap;

use serde::Serialize;

pub use classifier::WEIGHT_UNIT;
pub use features::Features;
pub use intent::Intent;
pub use model::Rejection;
pub use questions::{ModelQuestion, Question};
pub use scores::Scores;
pub use task::Task;

use crate::Language;
use crate::guard::Draft;
use crate::redaction::redacted;
use assessment::Assessment;
use notes::{Note, Noted};
use rewrite::Rewrite;

/// Settings for [`enhance`]. Start from the default, then set fields.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct EnhanceOptions {
    /// The language of every sentence. By default each sentence is judged on its own.
    pub language: Option<Language>,
    /// The user's answers, by the key of their question. Any other key becomes a label of its own; a blank answer
    /// counts as none.
    pub answers: BTreeMap<String, String>,
}

impl EnhanceOptions {
    fn given_answers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.answers.iter().map(|(key, answer)| (key.trim(), answer.trim())).filter(|(_, answer)| !answer.is_empty())
    }

    /// A line for each answer with its key, which may be all that marks it as a secret.
    #[doc(hidden)]
    pub fn labelled_answers(&self) -> String {
        self.given_answers().map(|(key, answer)| format!("{key}: {answer}\n")).collect()
    }
}

/// The result of [`enhance`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Enhancement {
    /// What kind of thing the draft asks for.
    pub intent: Intent,
    /// The kind of work within that intent.
    pub task: Task,
    /// Whether the draft, with the answers, is fine as it is. It then has no questions.
    pub ready: bool,
    /// From 0 to 6, by the draft's characters, code and lines.
    pub complexity: u8,
    /// The smallest class of model that suits the draft, from 1 to 3.
    pub tier: u8,
    /// Of the draft together with the answers.
    pub scores: Scores,
    /// What neither the draft nor the answers say, most useful first.
    pub questions: Vec<Question>,
    /// The keys of the task's questions that the draft or the answers plainly settle.
    pub settled: Vec<&'static str>,
    /// What the model would ask instead, if one wrote the rewrite.
    pub model_questions: Vec<ModelQuestion>,
    /// The better prompt, or the draft itself if there is nothing to improve.
    pub rewrite: String,
    /// What the rewrite says and the draft does not.
    pub additions: Vec<String>,
    /// `offline`, or the provider and model that wrote the rewrite.
    pub source: String,
}

/// Classifies and scores a draft, asks what it leaves open, and rewrites it with the answers that were given.
///
/// ```
/// use prompthone_core::{EnhanceOptions, Intent, enhance};
///
/// let mut options = EnhanceOptions::default();
/// options.answers.insert("language".into(), "Rust".into());
/// let result = enhance("Could you write a function to sort users?", &options);
/// assert_eq!(result.intent, Intent::Coding);
/// assert_eq!(result.rewrite, "Write a Rust function to sort users.");
/// ```
pub fn enhance(text: &str, options: &EnhanceOptions) -> Enhancement {
    let noted = Noted::read(text, options);
    let request = Draft::new(&*noted.request, options.language);
    let first = Assessment::of(&request, &[&noted.notes[..], &Note::given(options, None)].concat());
    let given = Note::given(options, first.language);
    let Rewrite { request, notes, additions } = Rewrite::new(request, noted.notes.clone(), given, &first);
    // The rewrite is what gets assessed, so that applying it changes neither a score nor a question.
    let is_unchanged = request.document.text == noted.request;
    let Assessment { intent, task, ready, questions, settled, scores, .. } =
        if is_unchanged { first } else { Assessment::of(&request, &notes) };
    let complexity = complexity::of(text);
    let enhancement = Enhancement {
        intent,
        task,
        ready,
        complexity,
        tier: complexity::tier(complexity),
        scores,
        questions,
        settled,
        model_questions: Vec::new(),
        rewrite: noted.write(&request.document, &notes),
        additions,
        source: "offline".to_owned(),
    };
    redacted(enhancement, &[text, &options.labelled_answers()])
}
