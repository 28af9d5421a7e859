//! The second call, in which a model holds a rewrite to each item of the original's contract.

use prompthone_core::internal::clean_reply;
use prompthone_core::{Output, PromptContract, VerifyOptions, contract};
use prompthone_router::Answer;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::models::Models;
use crate::request::{Bill, Task, object_schema};

/// The contract lists what is asked for, and a rewrite can also lose what is only told.
const BACKGROUND: &str = "every piece of background information";
const BYTES_PER_RULING: usize = 40;

pub(crate) enum Judgement {
    Confirmed,
    Loses(String),
    Adds,
}

#[derive(Deserialize)]
struct Reply {
    items: Vec<Ruling>,
    adds: bool,
}

#[derive(Deserialize)]
struct Ruling {
    number: usize,
    kept: bool,
}

impl Models {
    /// Both texts are masked. A refusal is an answer: no other model is asked for a kinder one.
    pub(crate) async fn confirm(
        &self,
        original: &str,
        rewrite: &str,
        min_tier: u8,
        bill: &mut Bill,
    ) -> Option<Answer<Judgement>> {
        let items = items(contract(original, &VerifyOptions::default()));
        let numbered: Vec<Value> =
            (1..).zip(&items).map(|(number, text)| json!({"number": number, "text": text})).collect();
        let task = Task {
            instructions: include_str!("instructions/confirm.txt"),
            input: &json!({"original": original, "rewrite": rewrite, "items": numbered}).to_string(),
            reply_bytes: items.len() * BYTES_PER_RULING,
            schema: Some(schema()),
            min_tier,
            otherwise: "a model's candidate stays unconfirmed",
        };
        self.ask(task, bill, |reply| judgement(reply, &items)).await
    }
}

fn items(PromptContract { task, coverage, constraints, deliverables, output, .. }: PromptContract) -> Vec<String> {
    let Output { language, format, depth, audience, .. } = output;
    let aspects = [("language", language), ("format", format), ("length", depth), ("audience", audience)];
    let of_answer = aspects.into_iter().filter_map(|(name, value)| Some(format!("the answer's {name}: {}", value?)));
    let mut items: Vec<String> = Vec::new();
    for item in task.into_iter().chain(coverage).chain(constraints).chain(deliverables).chain(of_answer) {
        if !items.contains(&item) {
            items.push(item);
        }
    }
    items.push(BACKGROUND.to_owned());
    items
}

fn judgement(reply: &str, items: &[String]) -> Result<Judgement, String> {
    let reply: Reply = serde_json::from_str(clean_reply(reply)).map_err(|_| "reply with the JSON object alone")?;
    let rulings = |number: usize| reply.items.iter().filter(move |ruling| ruling.number == number);
    if let Some((_, item)) = (1..).zip(items).find(|&(number, _)| rulings(number).any(|ruling| !ruling.kept)) {
        return Ok(Judgement::Loses(item.clone()));
    }
    match (1..=items.len()).find(|&number| rulings(number).next().is_none()) {
        _ if reply.adds => Ok(Judgement::Adds),
        Some(number) => Err(format!("item {number} has no entry; give one for each item")),
        None => Ok(Judgement::Confirmed),
    }
}

fn schema() -> Value {
    let ruling = object_schema([("number", json!({"type": "integer"})), ("kept", json!({"type": "boolean"}))]);
    object_schema([("items", json!({"type": "array", "items": ruling})), ("adds", json!({"type": "boolean"}))])
}
