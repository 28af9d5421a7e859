//! The optional parts of a request. Support for them varies by model and by backend, so a refusal is learned from.

use crate::config::MaxTokensField;
use crate::failure::{Failure, FailureKind};

#[derive(Clone, Debug)]
pub(crate) struct Dialect {
    pub(crate) takes_schema: bool,
    pub(crate) takes_temperature: bool,
    pub(super) max_tokens_field: MaxTokensField,
    pub(super) reasoning_effort: Option<String>,
}

impl Dialect {
    pub(crate) fn new(max_tokens_field: MaxTokensField, reasoning_effort: Option<String>) -> Self {
        Self {
            takes_schema: true,
            takes_temperature: true,
            max_tokens_field,
            reasoning_effort: reasoning_effort.filter(|word| !word.is_empty()),
        }
    }

    /// gpt-oss reasons whatever it is told.
    pub(crate) fn may_reason(&self, model: &str) -> bool {
        self.reasoning_effort.as_deref() != Some("none") || model.contains("gpt-oss")
    }

    /// `None` unless `failure` names an option. Each changes one way only, so retrying ends.
    pub(crate) fn without_refused_option(mut self, failure: &Failure) -> Option<Self> {
        let message = failure.detail.to_lowercase();
        let names =
            |words: &[&str]| failure.kind == FailureKind::BadRequest && words.iter().any(|word| message.contains(word));
        if self.max_tokens_field == MaxTokensField::MaxTokens && names(&["max_completion_tokens"]) {
            self.max_tokens_field = MaxTokensField::MaxCompletionTokens;
        } else if self.takes_temperature && names(&["temperature"]) {
            self.takes_temperature = false;
        } else if self.reasoning_effort.is_some() && names(&["effort", "think"]) {
            self.reasoning_effort = None;
        } else if self.takes_schema
            && names(&["schema", "response_format", "response format", "output_config", "json mode"])
        {
            self.takes_schema = false;
        } else {
            return None;
        }
        Some(self)
    }
}
