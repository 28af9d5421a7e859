//! The bodies of requests. Each option means what the flag of the same name does, and `null` is taken for absent.
//!
//! The comments on the fields are what clients and models read in the schemas.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use prompthone_core::{Destination, Language, Rule};
use prompthone_tokens::Encoding;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = json!({"text": "write a function that parses dates", "answers": {"language": "Rust"}}))]
pub(super) struct ClassifyRequest {
    /// The prompt.
    pub(super) text: String,
    /// By the key of their question.
    pub(super) answers: Option<BTreeMap<String, String>>,
    /// Ask no model.
    pub(super) offline: Option<bool>,
    /// The prompt's language. Without it, that is decided for each sentence.
    pub(super) language: Option<Language>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = json!({"text": "Could you please fix the login page?", "unsafe_fixes": false}))]
pub(super) struct RefineRequest {
    /// The prompt.
    pub(super) text: String,
    /// The prompt's language. Without it, that is decided for each sentence.
    pub(super) language: Option<Language>,
    /// Run only these rules.
    pub(super) select: Option<Vec<Rule>>,
    /// Skip these rules.
    pub(super) ignore: Option<Vec<Rule>>,
    /// Flag every pronoun and vague word.
    pub(super) strict: Option<bool>,
    /// Also apply the fixes that can shift the meaning.
    pub(super) unsafe_fixes: Option<bool>,
    /// Count in this encoding.
    #[schemars(extend("enum" = encoding_names()))]
    pub(super) encoding: Option<String>,
    /// Count as this model does. Excludes `encoding`.
    pub(super) model: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = json!({"text": "Please handle the thing and fix it.", "ignore": ["missing-format"]}))]
pub(super) struct CheckRequest {
    /// The prompt.
    pub(super) text: String,
    /// The prompt's language. Without it, that is decided for each sentence.
    pub(super) language: Option<Language>,
    /// Run only these rules.
    pub(super) select: Option<Vec<Rule>>,
    /// Skip these rules.
    pub(super) ignore: Option<Vec<Rule>>,
    /// Flag every pronoun and vague word.
    pub(super) strict: Option<bool>,
    /// Count in this encoding.
    #[schemars(extend("enum" = encoding_names()))]
    pub(super) encoding: Option<String>,
    /// Count as this model does. Excludes `encoding`.
    pub(super) model: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = json!({"text": "Fix the auth issue.", "model": "gpt-4o"}))]
pub(super) struct CountRequest {
    /// The prompt.
    pub(super) text: String,
    /// Count in this encoding.
    #[schemars(extend("enum" = encoding_names()))]
    pub(super) encoding: Option<String>,
    /// Count as this model does. Excludes `encoding`.
    pub(super) model: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = json!({"text": "List at least 3 risks.", "candidate": "List 3 risks."}))]
#[schemars(example = json!({"text": "Describe the plan.", "candidate": "Outline the scheme."}))]
pub(super) struct VerifyRequest {
    /// The prompt.
    pub(super) text: String,
    /// The rewrite.
    pub(super) candidate: String,
    /// The prompt's language. Without it, that is decided for each sentence.
    pub(super) language: Option<Language>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = json!({"text": "You must sign each tag. Be brief.", "candidate": "You may sign each tag."}))]
pub(super) struct DiffRequest {
    /// The prompt before the edit.
    pub(super) text: String,
    /// The prompt after it.
    pub(super) candidate: String,
    /// The prompt's language. Without it, that is decided for each sentence.
    pub(super) language: Option<Language>,
    /// Count in this encoding.
    #[schemars(extend("enum" = encoding_names()))]
    pub(super) encoding: Option<String>,
    /// Count as this model does. Excludes `encoding`.
    pub(super) model: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = json!({"text": "Be kind. Answer in one sentence.", "answer": "We open at nine. Come by!"}))]
pub(super) struct GradeRequest {
    /// The prompt.
    pub(super) text: String,
    /// What a model answered.
    pub(super) answer: String,
    /// The prompt's language. Without it, that is decided for each sentence.
    pub(super) language: Option<Language>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = json!({"text": "Please list at least 3 risks.", "candidate": "List 3 risks.", "reuse": 5000}))]
#[schemars(example = json!({
    "text": "# Context\nA shop.\n\n# Stage 1\nBuild the cart.\n\n# Stage 2\nBuild the till.",
    "stage": 2,
}))]
pub(super) struct CompileRequest {
    /// The prompt.
    pub(super) text: String,
    /// Your own version, weighed as `supplied`.
    pub(super) candidate: Option<String>,
    /// The prompt's language. Without it, that is decided for each sentence.
    pub(super) language: Option<Language>,
    /// Count in this encoding.
    #[schemars(extend("enum" = encoding_names()))]
    pub(super) encoding: Option<String>,
    /// Count as this model does. Excludes `encoding`.
    pub(super) model: Option<String>,
    /// Who reads the result: a person too, a model or a program.
    pub(super) destination: Option<Destination>,
    /// Compile the project context and this stage alone.
    pub(super) stage: Option<u32>,
    /// The language that the answer must be in.
    pub(super) answer_language: Option<String>,
    /// Take this preserved candidate, whatever it saves.
    #[serde(rename = "use")]
    pub(super) use_candidate: Option<String>,
    /// Let an unverified candidate win if it saves over 20%.
    pub(super) accept_unverified: Option<bool>,
    /// How many calls will use the result.
    pub(super) reuse: Option<NonZeroU32>,
    /// Tokens in each answer.
    pub(super) expected_output: Option<u32>,
    /// Tokens spent on making `candidate`.
    pub(super) optimizer_tokens: Option<u32>,
}

fn encoding_names() -> Vec<&'static str> {
    Encoding::ALL.iter().map(|encoding| encoding.name()).collect()
}
