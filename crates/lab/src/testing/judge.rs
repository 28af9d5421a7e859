//! Has the model rule on what no check can.

use prompthone_core::internal::clean_reply;
use serde::Deserialize;
use serde_json::{Value, json};

use super::caller::{Caller, Question};
use crate::request::object_schema;

pub(super) const INSTRUCTIONS: &str = include_str!("../instructions/judge.txt");
/// A model that is given more rules in one call skips some.
pub(super) const RULES_IN_A_CALL: usize = 30;
const TOKENS_PER_RULING: u32 = 20;

#[derive(Deserialize)]
struct Rulings {
    rules: Vec<Ruling>,
}

#[derive(Deserialize)]
struct Ruling {
    number: usize,
    obeyed: bool,
}

/// Whether each rule is obeyed, or why that is not known. `None` if the run has stopped.
pub(super) async fn judge(
    caller: &Caller<'_>,
    messages: &(String, String),
    answer: &str,
    rules: &[&str],
) -> Option<Result<Vec<bool>, String>> {
    let mut all = Vec::with_capacity(rules.len());
    for rules in rules.chunks(RULES_IN_A_CALL) {
        let question = question(messages, answer, rules);
        match caller.ask(&question, 0, |reply| rulings(reply, rules.len()).is_some()).await? {
            Ok(reply) => all.extend(rulings(&reply, rules.len()).unwrap_or_default()),
            Err(cause) => return Some(Err(format!("the judge gave no ruling: {cause}"))),
        }
    }
    Some(if all.len() == rules.len() { Ok(all) } else { Err("the judge gave no ruling".to_owned()) })
}

fn question((system, user): &(String, String), answer: &str, rules: &[&str]) -> Question {
    // Each text is masked as it stands, since JSON's escapes would hide a secret's name from the search.
    let masked = prompthone_core::internal::Masked::answered(system, user);
    let numbered: Vec<Value> =
        (1..).zip(rules).map(|(number, rule)| json!({"number": number, "text": masked.mask(rule)})).collect();
    let input =
        json!({"system": masked.text(), "user": masked.mask(user), "answer": masked.mask(answer), "rules": numbered});
    let mut question = Question::new(INSTRUCTIONS, &input.to_string());
    let ruling = object_schema([("number", json!({"type": "integer"})), ("obeyed", json!({"type": "boolean"}))]);
    question.request.schema = Some(object_schema([("rules", json!({"type": "array", "items": ruling}))]));
    question.request.max_output_tokens = TOKENS_PER_RULING * (RULES_IN_A_CALL as u32 + 5);
    question
}

/// `None` unless every rule has a ruling.
fn rulings(reply: &str, count: usize) -> Option<Vec<bool>> {
    let Rulings { rules } = serde_json::from_str(clean_reply(reply)).ok()?;
    let of = |number| rules.iter().filter(|ruling| ruling.number == number).map(|ruling| ruling.obeyed).min();
    (1..=count).map(of).collect()
}
