//! A model's rewrite of a draft.

use prompthone_core::internal::Masked;
use prompthone_core::{EnhanceOptions, Enhancement};
use serde_json::{Value, json};

use crate::models::Models;
use crate::request::{Bill, Task, object_schema};

/// Room in the reply for three questions.
const QUESTION_BYTES: usize = 300;

impl Models {
    /// `offline` with the first rewrite that passes the guard, or as it is if there is none.
    pub async fn enhance(&self, text: &str, options: &EnhanceOptions, offline: Enhancement) -> Enhancement {
        if text.trim().is_empty() {
            return offline;
        }
        let draft = masked_draft(text, options);
        let task = Task {
            instructions: include_str!("instructions/enhance.txt"),
            input: &draft,
            reply_bytes: draft.len() + QUESTION_BYTES,
            schema: Some(schema()),
            min_tier: offline.tier,
            otherwise: "the rewrite is the offline one",
        };
        let check = |reply: &str| {
            offline.with_model_reply(text, options, "", reply).map_err(|rejection| {
                tracing::info!(kind = rejection.kind(), "rewrite rejected");
                rejection.to_string()
            })
        };
        let Some(mut answer) = self.ask(task, &mut Bill::default(), check).await else { return offline };
        answer.value.source = answer.model;
        answer.value
    }
}

/// Masks in the order that the guard does, the draft and then each answer, so that the placeholders agree.
fn masked_draft(text: &str, options: &EnhanceOptions) -> String {
    let masked = Masked::answered(text, &options.labelled_answers());
    let given = options.answers.iter().filter(|(_, answer)| !answer.trim().is_empty());
    let answers: Vec<_> = given.map(|(key, answer)| (key, masked.mask(answer))).collect();
    let lines: String = answers.iter().map(|(key, answer)| format!("\n{}: {answer}", masked.mask(key))).collect();
    if lines.is_empty() { masked.text().to_owned() } else { format!("{}\n{lines}", masked.text()) }
}

fn schema() -> Value {
    let score = |name| (name, json!({"type": "integer", "enum": [1, 2, 3, 4, 5]}));
    let question = object_schema(["label", "question"].map(|name| (name, json!({"type": "string"}))));
    object_schema([
        ("intent", json!({"type": "string"})),
        ("scores", object_schema(["specificity", "context", "format"].map(score))),
        ("rewrite", json!({"type": "string"})),
        ("questions", json!({"type": "array", "items": question})),
    ])
}
