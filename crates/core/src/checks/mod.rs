//! Turns a prompt's instructions into checks on its answer.
//!
//! `terms` reads a sentence's words, `phrases` finds the runs of them that speak of the whole answer, and `demands`
//! makes a `Requirement` of each run that it fully understands. A wrong check costs more than a missing one.

mod demands;
mod labels;
mod language;
mod layout;
mod listing;
mod measure;
mod phrases;
mod reading;
mod requirement;
mod shape;
mod task;
mod terms;

use serde::Serialize;

use self::requirement::{Outcome, Requirement};
use crate::Language;
use crate::analysis::Document;
use crate::message::{Arguments, CodedMessage, Message, say};
use crate::redaction::Quoting;
use crate::secret::Secrets;
use crate::text::Span;

/// Settings for [`grade`]. Start from the default, then set fields.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct GradeOptions {
    /// The language of the prompt. By default each sentence is judged on its own.
    pub language: Option<Language>,
}

/// The result of [`grade`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Grade {
    /// No check failed. That says nothing of the instructions in `unchecked`.
    pub passed: bool,
    /// In the prompt's order.
    pub checks: Vec<Check>,
    /// The instructions that no check covers in full.
    pub unchecked: Vec<Instruction>,
}

/// One thing that the prompt asks of its answer, and whether the answer has it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Check {
    /// What is checked, such as `words`, `json` or `language`.
    pub kind: &'static str,
    /// Whether the answer obeys.
    pub passed: bool,
    /// What was asked for, such as "at most 2 sentences".
    pub expected: String,
    /// The same, with what was found. It never quotes the answer.
    pub message: String,
    /// Names the wording of `message`, for a client that has its own.
    pub code: &'static str,
    /// What that wording leaves open.
    pub args: Arguments,
    /// The first byte of the instruction, in the prompt.
    pub start: usize,
    /// The byte after its last.
    pub end: usize,
}

/// A sentence of the prompt that asks for something.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Instruction {
    /// Its words.
    pub text: String,
    /// Its first byte.
    pub start: usize,
    /// The byte after its last.
    pub end: usize,
}

/// Checks an answer against each instruction of the prompt that can be checked without a model.
///
/// ```
/// use prompthone_core::{GradeOptions, grade};
///
/// let grade = grade("Be kind. Use no commas.", "Hello, Ada!", &GradeOptions::default());
/// assert!(!grade.passed);
/// assert_eq!(grade.checks[0].message, "expected no commas, found 1");
/// assert_eq!(grade.unchecked[0].text, "Be kind.");
/// ```
pub fn grade(prompt: &str, answer: &str, options: &GradeOptions) -> Grade {
    Checklist::new(prompt, options).grade(answer)
}

/// The instructions that give a check.
pub(crate) fn checked_spans(document: &Document<'_>) -> Vec<Span> {
    reading::read(document).0.into_iter().map(|(_, span)| span).collect()
}

/// A prompt's checks, derived once for many answers.
#[derive(Debug, Clone)]
pub struct Checklist {
    items: Vec<Item>,
    unchecked: Vec<Instruction>,
}

#[derive(Debug, Clone)]
struct Item {
    requirement: Requirement,
    expected: Message,
    instruction: Instruction,
}

impl Checklist {
    /// Reads the prompt.
    pub fn new(prompt: &str, options: &GradeOptions) -> Self {
        let (derived, unchecked) = reading::read(&Document::parse_with_forms(prompt, options.language));
        let secrets = Secrets::of(&[prompt]);
        let shown = |text: &str| secrets.as_ref().map_or_else(|| text.to_owned(), |secrets| secrets.hide(text));
        let instruction =
            |span: Span| Instruction { text: shown(&prompt[span.clone()]), start: span.start, end: span.end };
        let item = |(requirement, span): (Requirement, Span)| {
            let mut expected = requirement.describe();
            secrets.iter().for_each(|secrets| expected.hide(secrets));
            Item { expected, instruction: instruction(span), requirement }
        };
        Self {
            items: derived.into_iter().map(item).collect(),
            unchecked: unchecked.into_iter().map(instruction).collect(),
        }
    }

    /// What each check expects.
    pub fn expectations(&self) -> impl Iterator<Item = &str> {
        self.items.iter().map(|item| item.expected.english.as_str())
    }

    /// The instructions that no check covers in full.
    pub fn unchecked(&self) -> &[Instruction] {
        &self.unchecked
    }

    /// Takes on the checks of another prompt, on every subject on which this one is silent. Their spans are empty.
    pub fn adopt(&mut self, other: &Self) {
        let own = self.items.len();
        for item in &other.items {
            if !self.items[..own].iter().any(|known| known.requirement.has_subject_of(&item.requirement)) {
                let instruction = Instruction { start: 0, end: 0, ..item.instruction.clone() };
                self.items.push(Item { instruction, ..item.clone() });
            }
        }
    }

    /// Checks one answer.
    pub fn grade(&self, answer: &str) -> Grade {
        let answer = measure::Answer::new(answer);
        let (mut checks, mut unchecked) = (Vec::with_capacity(self.items.len()), self.unchecked.clone());
        for Item { requirement, expected, instruction } in &self.items {
            let Instruction { start, end, .. } = *instruction;
            let Some(Outcome { passed, found }) = requirement.judge(&answer) else {
                unchecked.extend((start < end).then(|| instruction.clone()));
                continue;
            };
            let Message { english: message, coded: CodedMessage { code, args } } = match found {
                Some(found) => say::expected_and_found(expected.clone(), found),
                None => say::expected(expected.clone()),
            };
            let (kind, expected) = (requirement.kind(), expected.english.clone());
            checks.push(Check { kind, passed, expected, message, code, args, start, end });
        }
        unchecked.sort_by_key(|instruction| instruction.start);
        unchecked.dedup_by_key(|instruction| instruction.start);
        Grade { passed: checks.iter().all(|check| check.passed), checks, unchecked }
    }
}
