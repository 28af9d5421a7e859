//! The three wire formats behind one trait. Replies are read leniently, as any level of them may be absent.
//!
//! No format sends a temperature unless asked: current OpenAI and Anthropic models refuse one, and Gemini has deprecated it.

mod anthropic;
mod dialect;
pub mod errors;
mod gemini;
mod openai;

use serde_json::{Value, json};

pub(crate) use self::dialect::Dialect;
use crate::config::WireFormat;
use crate::failure::{Failure, FailureKind};

pub trait Wire: Sync {
    /// The header's name, and what precedes the key in it.
    fn key_header(&self) -> (&'static str, &'static str);
    fn version_header(&self) -> Option<(&'static str, &'static str)> {
        None
    }
    /// For a provider that would otherwise cut its list of models into pages.
    fn whole_list_query(&self) -> Option<&'static str> {
        None
    }
    fn path(&self, model: &str) -> String;
    fn body(&self, call: &Call) -> Value;
    /// `None` if `json` is not in this format.
    fn reply(&self, json: &Value) -> Option<Reply>;
}

pub fn of(format: WireFormat) -> &'static dyn Wire {
    match format {
        WireFormat::OpenAi => &openai::OpenAi,
        WireFormat::Gemini => &gemini::Gemini,
        WireFormat::Anthropic => &anthropic::Anthropic,
    }
}

pub struct Call<'a> {
    pub(crate) model: &'a str,
    pub(crate) instructions: &'a str,
    pub(crate) turns: &'a [(Role, &'a str)],
    pub(crate) schema: Option<&'a Value>,
    pub(crate) max_tokens: u32,
    pub(crate) temperature: Option<f64>,
    pub(crate) dialect: &'a Dialect,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    User,
    Model,
}

impl Call<'_> {
    fn messages(&self) -> impl Iterator<Item = Value> {
        let name = |role| if role == Role::User { "user" } else { "assistant" };
        self.turns.iter().map(move |&(role, text)| json!({"role": name(role), "content": text}))
    }
}

pub struct Reply {
    text: String,
    /// Why the model stopped, unless it was done.
    stopped_early: Option<FailureKind>,
    pub(crate) billed_tokens: Option<u64>,
}

impl Reply {
    /// The text after any leading reasoning block, if the reply is whole.
    pub fn into_answer(self) -> Result<String, Failure> {
        if let Some(kind) = self.stopped_early {
            return Err(kind.into());
        }
        let answer = match self.text.trim_start().strip_prefix("<think>") {
            Some(reasoning) => reasoning.split_once("</think>").map_or("", |(_, answer)| answer.trim_start()),
            None => &self.text,
        };
        if answer.trim().is_empty() { Err(FailureKind::CutOff.into()) } else { Ok(answer.to_owned()) }
    }
}

pub fn model_ids(json: &Value) -> Option<Vec<String>> {
    // Ollama's `data` is null until a model is pulled.
    let (list, key) = json.get("data").map(|list| (list, "id")).or_else(|| Some((json.get("models")?, "name")))?;
    Some(items(list).filter_map(|model| model[key].as_str()).map(|id| gemini::bare_id(id).to_owned()).collect())
}

/// Allows for the suffixes that Hugging Face takes, the tag that Ollama adds, and the date that Anthropic adds.
pub fn is_listed(id: &str, listed: &[String]) -> bool {
    let id = gemini::bare_id(id);
    let routed = id.rsplit_once(':').filter(|(model, _)| model.contains('/')).map(|(model, _)| model);
    let is_date = |digits: &str| digits.len() == "YYYYMMDD".len() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_added = |rest: &str| matches!(rest, "" | ":latest") || rest.strip_prefix('-').is_some_and(is_date);
    listed.iter().any(|entry| entry.strip_prefix(id).is_some_and(is_added) || Some(&**entry) == routed)
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn text_of_blocks(blocks: &Value) -> String {
    items(blocks).filter(|block| block["type"] == "text").filter_map(|block| block["text"].as_str()).collect()
}

/// `None` if none of the counts is there.
fn sum(usage: &Value, counts: &[&str]) -> Option<u64> {
    counts.iter().filter_map(|&name| usage[name].as_u64()).reduce(u64::saturating_add)
}
