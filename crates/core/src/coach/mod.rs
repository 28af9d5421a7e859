//! The coach: what a draft is for, how good it is, what it leaves open, and a better version.

mod clues;
mod complexity;
mod details;
mod intent;
mod model;
mod questions;
mod rewrite;
mod scores;
mod survey;

use std::collections::BTreeMap;

use serde::Serialize;

pub use intent::Intent;
pub use model::Rejection;
pub use questions::Question;
pub use scores::Scores;

use crate::Language;
use crate::guard::Draft;
use crate::redaction::redacted;
use survey::Survey;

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
    /// From 0 to 6, by the draft's characters, code and lines.
    pub complexity: u8,
    /// The smallest class of model that suits the draft, from 1 to 3.
    pub tier: u8,
    /// Of the draft together with the answers.
    pub scores: Scores,
    /// What neither the draft nor the answers say.
    pub questions: Vec<Question>,
    /// The better prompt.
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
/// assert_eq!(result.rewrite, "Write a function to sort users.\n\nLanguage: Rust");
/// ```
pub fn enhance(text: &str, options: &EnhanceOptions) -> Enhancement {
    let draft = Draft::new(text, options.language);
    let survey = Survey::of(&draft.document, options);
    let intent = survey.votes.winner();
    let complexity = complexity::of(text);
    let (rewrite, additions) = rewrite::offline(draft, intent, options);
    let enhancement = Enhancement {
        intent,
        complexity,
        tier: complexity::tier(complexity),
        scores: Scores::of(&survey, intent),
        questions: questions::open(&survey, intent),
        rewrite,
        additions,
        source: "offline".to_owned(),
    };
    redacted(enhancement, &[text, &options.labelled_answers()])
}
