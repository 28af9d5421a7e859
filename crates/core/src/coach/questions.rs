//! The questions that a prompt leaves open.

use serde::Serialize;

use super::Intent;
use super::details::Details;
use super::survey::Survey;
use crate::Language;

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
    /// Likely answers; any other will do.
    pub choices: &'static [&'static str],
}

/// A row of `questions.tsv`.
pub(super) struct Wording {
    pub(super) detail: Details,
    /// Stands before the answer in a rewrite.
    pub(super) label: &'static str,
    question: Question,
}

static WORDINGS: [&[Wording]; Language::ALL.len()] = include!(concat!(env!("OUT_DIR"), "/questions.rs"));

fn wordings(language: Option<Language>) -> impl Iterator<Item = &'static Wording> {
    WORDINGS[language.unwrap_or(Language::DEFAULT) as usize].iter()
}

pub(super) fn wording(key: &str, language: Option<Language>) -> Option<&'static Wording> {
    wordings(language).find(|wording| wording.question.key.eq_ignore_ascii_case(key))
}

pub(super) fn open(survey: &Survey, intent: Intent) -> Vec<Question> {
    let mut open = intent.needs() - survey.details;
    // Whoever asks for a poem or an email has named its form.
    if survey.votes.names_product(Intent::Writing) {
        open -= Details::FORMAT;
    }
    let asked = open.iter().filter_map(|detail| wordings(survey.language).find(|wording| wording.detail == detail));
    asked.map(|wording| wording.question.clone()).collect()
}
