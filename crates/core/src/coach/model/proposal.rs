//! Reads the JSON object that a model was asked for.

use serde_json::{Deserializer, Value};

use super::Rejection;
use crate::reply::clean_reply;
use crate::{Intent, ModelQuestion, Scores};

/// A remark before the object may have braces of its own.
const MOST_STARTS: usize = 4;
const MOST_QUESTIONS: usize = 3;
const LONGEST_LABEL: usize = 30;
const LONGEST_QUESTION: usize = 160;

/// Only the rewrite is required: a slip in the rest is not worth another call.
pub(super) struct Proposal {
    pub(super) intent: Option<Intent>,
    pub(super) scores: Option<Scores>,
    pub(super) rewrite: String,
    pub(super) questions: Vec<ModelQuestion>,
}

impl Proposal {
    pub(super) fn parse(reply: &str) -> Result<Self, Rejection> {
        let reply = clean_reply(reply);
        let mut is_cut_off = reply.is_empty();
        for (start, _) in reply.match_indices('{').take(MOST_STARTS) {
            match Deserializer::from_str(&with_escaped_lines(&reply[start..])).into_iter::<Value>().next() {
                Some(Ok(object)) => {
                    if let Some(proposal) = Self::of(&object) {
                        return Ok(proposal);
                    }
                }
                Some(Err(error)) => is_cut_off |= error.is_eof(),
                None => {}
            }
        }
        Err(match is_cut_off {
            true => {
                Rejection::new("cut-off", "the reply ends before its JSON object does; reply with the object alone")
            }
            false => Rejection::new(
                "malformed",
                "the reply must be one JSON object whose \"rewrite\" is the prompt, as a string",
            ),
        })
    }

    fn of(object: &Value) -> Option<Self> {
        let rewrite = object["rewrite"].as_str().filter(|rewrite| !rewrite.trim().is_empty())?.to_owned();
        let score = |name: &str| Some(object["scores"][name].as_f64()?.round().clamp(1.0, 5.0) as u8);
        let scores = || Some(Scores::new(score("specificity")?, score("context")?, score("format")?));
        let intent = object["intent"].as_str().and_then(|name| name.trim().to_lowercase().parse().ok());
        let mut questions: Vec<ModelQuestion> = Vec::new();
        for question in object["questions"].as_array().into_iter().flatten().filter_map(question) {
            if questions.len() < MOST_QUESTIONS && questions.iter().all(|earlier| earlier.key != question.key) {
                questions.push(question);
            }
        }
        Some(Self { intent, scores: scores(), rewrite, questions })
    }
}

/// Only a short question under a label of plain words, since the label goes into the user's prompt.
fn question(object: &Value) -> Option<ModelQuestion> {
    let line = |name: &str, longest: usize| {
        let line = object[name].as_str()?.trim();
        (line.starts_with(char::is_alphanumeric) && line.chars().count() <= longest && !line.contains(char::is_control))
            .then(|| line.to_owned())
    };
    let key = line("label", LONGEST_LABEL)
        .filter(|label| label.chars().all(|c| c.is_alphanumeric() || " -'_".contains(c)))?;
    Some(ModelQuestion { key, text: line("question", LONGEST_QUESTION).filter(|text| text.ends_with('?'))? })
}

/// Small models break lines inside a string, which JSON forbids.
fn with_escaped_lines(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    let (mut is_in_string, mut follows_backslash) = (false, false);
    for c in json.chars() {
        is_in_string ^= c == '"' && !follows_backslash;
        follows_backslash = c == '\\' && !follows_backslash;
        match c {
            '\n' | '\r' | '\t' if is_in_string => escaped.extend(c.escape_default()),
            _ => escaped.push(c),
        }
    }
    escaped
}
