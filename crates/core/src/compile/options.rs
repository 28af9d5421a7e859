//! What a caller of `compile` provides, and how the call can fail.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Evidence;
use crate::Language;
use crate::name::{UnknownName, find_named};

/// Counts tokens, since the engine holds no vocabulary.
pub trait TokenCounter {
    /// The encoding's name, or what an estimate rests on.
    fn label(&self) -> &str;
    /// False for an estimate.
    fn is_exact(&self) -> bool;
    /// The tokens of `text`.
    fn count(&self, text: &str) -> usize;
}

/// Who reads the compiled prompt.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Destination {
    /// A person reads it too, so it keeps its Markdown and gets no XML.
    Chat,
    /// Only a model reads it.
    #[default]
    System,
    /// A program reads it, so it always gets an XML candidate.
    Workflow,
}

impl FromStr for Destination {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        find_named(
            "destination",
            name,
            [("chat", Self::Chat), ("system", Self::System), ("workflow", Self::Workflow)].into_iter(),
        )
    }
}

/// A version of the prompt that a model wrote.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModelCandidate {
    /// `model`, or `english` for a translation.
    pub name: String,
    /// With its placeholders restored.
    pub text: String,
}

impl ModelCandidate {
    /// From its two fields.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

/// Settings for [`compile`](crate::compile()). Start from the default, then set fields.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct CompileOptions {
    /// The language of every sentence. By default each sentence is judged on its own.
    pub language: Option<Language>,
    /// How many calls will use the result; 1 by default.
    pub reuse: u32,
    /// Tokens per answer. By default it is estimated from the length that the prompt asks for, if it asks for one.
    pub expected_output: Option<u32>,
    /// Tokens spent on making the supplied candidates.
    pub optimizer_tokens: u32,
    /// The language of the answer: an English name, `en` or `tr`. By default, the one that the prompt names or is in.
    pub answer_language: Option<String>,
    /// Who reads the result.
    pub destination: Destination,
    /// Compile the project context and this one stage.
    pub stage: Option<u32>,
    /// Versions that the user or their agent wrote. They are named `supplied`, `supplied-2` and so on.
    pub candidates: Vec<String>,
    /// Versions that a model wrote. They are repaired, verified and counted as the supplied ones are.
    #[doc(hidden)]
    pub model_candidates: Vec<ModelCandidate>,
    /// The original without some of its sentences.
    #[doc(hidden)]
    pub pruned: Option<String>,
    /// By the name of each candidate that was tested or judged.
    #[doc(hidden)]
    pub evidence: BTreeMap<String, Evidence>,
    /// Take the preserved candidate of this name, whatever it saves.
    pub use_candidate: Option<String>,
    /// Let an unverified candidate win if it saves over 20%.
    pub accept_unverified: bool,
}

impl Default for CompileOptions {
    fn default() -> Self {
        Self {
            language: None,
            reuse: 1,
            expected_output: None,
            optimizer_tokens: 0,
            answer_language: None,
            destination: Destination::default(),
            stage: None,
            candidates: Vec::new(),
            model_candidates: Vec::new(),
            pruned: None,
            evidence: BTreeMap::new(),
            use_candidate: None,
            accept_unverified: false,
        }
    }
}

/// Why a prompt could not be compiled as asked. Its message is one line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CompileError {
    message: String,
}

impl CompileError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for CompileError {}
