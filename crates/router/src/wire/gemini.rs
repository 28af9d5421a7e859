//! Google's `generateContent`.

use serde_json::{Value, json};

use super::{Call, Reply, Role, Wire, items, sum};
use crate::failure::FailureKind;

pub(super) struct Gemini;

impl Wire for Gemini {
    fn key_header(&self) -> (&'static str, &'static str) {
        ("x-goog-api-key", "")
    }

    fn whole_list_query(&self) -> Option<&'static str> {
        Some("pageSize=1000")
    }

    fn path(&self, model: &str) -> String {
        format!("models/{}:generateContent", bare_id(model))
    }

    fn body(&self, call: &Call) -> Value {
        let turn = |&(role, text): &(Role, &str)| json!({"role": if role == Role::User { "user" } else { "model" }, "parts": [{"text": text}]});
        let mut config = json!({"maxOutputTokens": call.max_tokens});
        if let Some(temperature) = call.temperature {
            config["temperature"] = json!(temperature);
        }
        if let Some(schema) = call.schema {
            config["responseMimeType"] = json!("application/json");
            config["responseJsonSchema"] = schema.clone();
        }
        if let Some(level) = &call.dialect.reasoning_effort {
            config["thinkingConfig"] = json!({"thinkingLevel": level});
        }
        let mut body = json!({"contents": call.turns.iter().map(turn).collect::<Vec<_>>(), "generationConfig": config});
        if !call.instructions.is_empty() {
            body["systemInstruction"] = json!({"parts": [{"text": call.instructions}]});
        }
        body
    }

    fn reply(&self, json: &Value) -> Option<Reply> {
        ["candidates", "promptFeedback", "usageMetadata"].iter().find_map(|key| json.get(key))?;
        let candidate = &json["candidates"][0];
        let stopped_early = match candidate["finishReason"].as_str() {
            Some("STOP") | None => json["promptFeedback"].get("blockReason").map(|_| FailureKind::Declined),
            Some("MAX_TOKENS") => Some(FailureKind::CutOff),
            Some(_) => Some(FailureKind::Declined),
        };
        let spoken = items(&candidate["content"]["parts"]).filter(|part| part["thought"] != true);
        Some(Reply {
            text: spoken.filter_map(|part| part["text"].as_str()).collect(),
            stopped_early,
            billed_tokens: sum(
                &json["usageMetadata"],
                &["promptTokenCount", "candidatesTokenCount", "thoughtsTokenCount"],
            ),
        })
    }
}

pub(super) fn bare_id(name: &str) -> &str {
    name.strip_prefix("models/").unwrap_or(name)
}
