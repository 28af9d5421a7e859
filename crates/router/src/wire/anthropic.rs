//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::{Call, Reply, Wire, sum, text_of_blocks};
use crate::failure::FailureKind;

pub(super) struct Anthropic;

impl Wire for Anthropic {
    fn key_header(&self) -> (&'static str, &'static str) {
        ("x-api-key", "")
    }

    fn version_header(&self) -> Option<(&'static str, &'static str)> {
        Some(("anthropic-version", "2023-06-01"))
    }

    fn whole_list_query(&self) -> Option<&'static str> {
        Some("limit=1000")
    }

    fn path(&self, _: &str) -> String {
        "messages".to_owned()
    }

    fn body(&self, call: &Call) -> Value {
        let messages: Vec<Value> = call.messages().collect();
        let mut body = json!({"model": call.model, "max_tokens": call.max_tokens, "messages": messages});
        if !call.instructions.is_empty() {
            body["system"] = json!(call.instructions);
        }
        if let Some(temperature) = call.temperature {
            body["temperature"] = json!(temperature);
        }
        if let Some(schema) = call.schema {
            body["output_config"]["format"] = json!({"type": "json_schema", "schema": schema});
        }
        if let Some(effort) = &call.dialect.reasoning_effort {
            body["output_config"]["effort"] = json!(effort);
        }
        body
    }

    fn reply(&self, json: &Value) -> Option<Reply> {
        let stopped_early = match json["stop_reason"].as_str() {
            Some("end_turn" | "stop_sequence") | None => None,
            // The model did answer. The caller's check judges the text, and asks for a repair.
            Some("schema_enforcement_failed") => None,
            Some("max_tokens" | "model_context_window_exceeded") => Some(FailureKind::CutOff),
            Some(_) => Some(FailureKind::Declined),
        };
        let counts = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens"];
        Some(Reply {
            text: text_of_blocks(json.get("content")?),
            stopped_early,
            billed_tokens: sum(&json["usage"], &counts),
        })
    }
}
