//! What is asked, and what came of it.

use crate::failure::Failure;

/// One question for whichever model can answer it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The system message. An empty one is not sent.
    pub instructions: String,
    /// The user's message.
    pub input: String,
    /// A JSON Schema for the reply, which not every model honours. All providers take one that requires every
    /// property, sets `additionalProperties` to `false`, and bounds no number or length.
    pub schema: Option<serde_json::Value>,
    /// Room for the answer. Room for reasoning is added.
    pub max_output_tokens: u32,
    /// No room for reasoning is added.
    pub is_cap_exact: bool,
    /// Left out for a model that refuses one.
    pub temperature: Option<f64>,
    /// Models of a lower tier are left out.
    pub min_tier: u8,
}

impl Request {
    /// A request for any tier, with room for 1,024 tokens of plain text.
    pub fn new(instructions: impl Into<String>, input: impl Into<String>) -> Self {
        Self {
            instructions: instructions.into(),
            input: input.into(),
            schema: None,
            max_output_tokens: 1024,
            is_cap_exact: false,
            temperature: None,
            min_tier: 1,
        }
    }
}

/// The answer, if there is one, and how it was reached.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome<T> {
    /// The first reply that passed the check.
    pub answer: Option<Answer<T>>,
    /// Every attempt in order. Empty if no model is of a high enough tier.
    pub attempts: Vec<Attempt>,
}

impl<T> Outcome<T> {
    /// The tokens that providers reported over all attempts: input, output and reasoning.
    pub fn billed_tokens(&self) -> u64 {
        self.attempts.iter().filter_map(|attempt| attempt.billed_tokens).fold(0, u64::saturating_add)
    }
}

/// A reply that passed the check.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer<T> {
    /// What the check made of the reply.
    pub value: T,
    /// Who gave it, as `PROVIDER/MODEL`.
    pub model: String,
}

/// One call to a model, or the reason why it was passed over.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// `PROVIDER/MODEL`, or `PROVIDER` alone while its list has not been read.
    pub model: String,
    /// `None` for the attempt that gave the answer.
    pub failure: Option<Failure>,
    /// `None` if the provider reported no usage.
    pub billed_tokens: Option<u64>,
}
