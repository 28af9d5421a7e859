//! The format of OpenAI, Groq, Hugging Face, Ollama and llama.cpp.

use serde_json::{Value, json};

use super::{Call, Reply, Wire, sum, text_of_blocks};
use crate::config::MaxTokensField;
use crate::failure::FailureKind;

pub(super) struct OpenAi;

impl Wire for OpenAi {
    fn key_header(&self) -> (&'static str, &'static str) {
        ("authorization", "Bearer ")
    }

    fn path(&self, _: &str) -> String {
        "chat/completions".to_owned()
    }

    fn body(&self, call: &Call) -> Value {
        let system = json!({"role": "system", "content": call.instructions});
        let messages: Vec<Value> =
            Some(system).filter(|_| !call.instructions.is_empty()).into_iter().chain(call.messages()).collect();
        let cap = match call.dialect.max_tokens_field {
            MaxTokensField::MaxTokens => "max_tokens",
            MaxTokensField::MaxCompletionTokens => "max_completion_tokens",
        };
        let mut body = json!({"model": call.model, "messages": messages, cap: call.max_tokens});
        if let Some(temperature) = call.temperature {
            body["temperature"] = json!(temperature);
        }
        if let Some(schema) = call.schema {
            let named = json!({"name": "reply", "strict": true, "schema": schema});
            body["response_format"] = json!({"type": "json_schema", "json_schema": named});
        }
        if let Some(effort) = &call.dialect.reasoning_effort {
            body["reasoning_effort"] = json!(effort);
        }
        body
    }

    fn reply(&self, json: &Value) -> Option<Reply> {
        let choice = &json.get("choices")?[0];
        let content = &choice["message"]["content"];
        let refused = choice["message"]["refusal"].as_str().is_some_and(|refusal| !refusal.is_empty());
        let stopped_early = match choice["finish_reason"].as_str() {
            Some("length") => Some(FailureKind::CutOff),
            Some("content_filter" | "tool_calls") => Some(FailureKind::Declined),
            _ => refused.then_some(FailureKind::Declined),
        };
        // Reasoning is part of `completion_tokens`, except on servers that count it in the total alone.
        let usage = &json["usage"];
        let billed_tokens = sum(usage, &["prompt_tokens", "completion_tokens"]).max(usage["total_tokens"].as_u64());
        let text = content.as_str().map_or_else(|| text_of_blocks(content), str::to_owned);
        Some(Reply { text, stopped_early, billed_tokens })
    }
}
