//! The questions that a prompt leaves open.

use serde::Serialize;

use super::Task;
use super::details::Details;
use crate::Language;
use crate::text::key_of;

/// Something that the prompt does not say, and should.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Question {
    /// Names its answer in [`EnhanceOptions::answers`](crate::EnhanceOptions::answers).
    #[cfg_attr(feature = "schema", schemars(description = "Names its answer in a request's `answers`."))]
    pub key: &'static str,
    /// In Turkish for a Turkish prompt, and otherwise in English.
    pub text: &'static str,
    /// Likely answers, if there are any; any other will do.
    pub choices: &'static [&'static str],
}

/// A question that a model thought of for one draft.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ModelQuestion {
    /// Names its answer, and labels that in the rewrite.
    pub key: String,
    /// One line of plain text.
    pub text: String,
}

/// A row of `questions.tsv`.
struct Wording {
    detail: Details,
    /// The one task that it is worded for.
    task: Option<Task>,
    /// Stands before the answer in a rewrite.
    label: &'static str,
    question: Question,
}

static WORDINGS: [&[Wording]; Language::ALL.len()] = include!(concat!(env!("OUT_DIR"), "/questions.rs"));

fn wordings(language: Option<Language>) -> impl Iterator<Item = &'static Wording> {
    WORDINGS[language.unwrap_or(Language::DEFAULT) as usize].iter()
}

fn keyed(key: &str, language: Option<Language>) -> Option<&'static Wording> {
    wordings(language).find(|wording| wording.question.key.eq_ignore_ascii_case(key))
}

pub(super) fn detail(key: &str) -> Option<Details> {
    keyed(key, None).map(|wording| wording.detail)
}

pub(super) fn label(key: &str, language: Option<Language>) -> Option<&'static str> {
    keyed(key, language).map(|wording| wording.label)
}

/// The key of the question whose answer has this label, in any language.
pub(super) fn key_labelled(label: &str) -> Option<&'static str> {
    let label = key_of(label);
    let mut all = WORDINGS.iter().copied().flatten();
    all.find(|wording| key_of(wording.label) == label).map(|wording| wording.question.key)
}

/// Those of every task.
pub(super) fn choices(detail: Details, language: Option<Language>) -> impl Iterator<Item = &'static str> {
    wordings(language)
        .filter(move |wording| wording.detail == detail)
        .flat_map(|wording| wording.question.choices)
        .copied()
}

pub(super) fn about(detail: Details, task: Task, language: Option<Language>) -> Option<Question> {
    let worded_for = |task| wordings(language).find(|wording| wording.detail == detail && wording.task == task);
    worded_for(Some(task)).or_else(|| worded_for(None)).map(|wording| wording.question.clone())
}
