//! Finds the prompt and the answer in a record of a log.

use anyhow::{Context, Result, ensure};
use prompthone_project::record::Record;
use serde::Deserialize;

#[derive(Deserialize)]
struct Message {
    role: String,
    content: Option<Content>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Content {
    Text(String),
    Parts(Vec<Part>),
}

#[derive(Deserialize)]
struct Part {
    text: Option<String>,
}

impl Content {
    fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Parts(parts) => parts.iter().filter_map(|part| part.text.as_deref()).collect::<Vec<_>>().join("\n"),
        }
    }
}

/// In a chat, the prompt is the system's messages. A user's words count only without those, since under a system
/// prompt they are often only material for it.
pub(super) fn prompt_and_answer(record: &Record, field: &str) -> Result<(String, String)> {
    let Some(messages) = record.json("messages").filter(|_| record.json(field).is_none()) else {
        return Ok((record.string(field)?, record.string("answer")?));
    };
    let mut messages: Vec<Message> = serde_json::from_str(messages)
        .ok()
        .context("`messages` is not a list of objects with a `role` and a `content`")?;
    let text = |message: &Message| message.content.as_ref().map(Content::text).unwrap_or_default();
    let answer = match record.optional_string("answer")? {
        Some(answer) => answer,
        None => {
            let last = messages.pop_if(|message| message.role == "assistant");
            let answer = text(&last.context("`messages` does not end with the assistant's answer")?);
            ensure!(!answer.is_empty(), "the assistant's last message has no text");
            answer
        }
    };
    let apart =
        record.json("system").and_then(|json| serde_json::from_str::<Content>(json).ok()).map(|system| system.text());
    let rules = messages.iter().filter(|message| matches!(message.role.as_str(), "system" | "developer"));
    let rules: Vec<String> = apart.into_iter().chain(rules.map(text)).filter(|text| !text.trim().is_empty()).collect();
    let request = || messages.iter().rfind(|message| message.role == "user").map(text);
    let prompt = if rules.is_empty() { request() } else { Some(rules.join("\n\n")) };
    Ok((prompt.context("`messages` has no message of the system or the user")?, answer))
}
