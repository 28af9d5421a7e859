//! Has the model draft cases, for the user to read.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use prompthone_core::internal::{Masked, clean_reply};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::caller::{Caller, Question};
use super::template::Template;

const CASES_IN_A_CALL: usize = 10;
const TOKENS_PER_CASE: u32 = 300;
const MOST_FRUITLESS_CALLS: usize = 3;
const EARLIER_SHOWN: usize = 30;

#[derive(Deserialize)]
struct Drafts {
    cases: Vec<BTreeMap<String, Value>>,
}

/// Up to `count` different cases, each a line of JSON. A secret of the prompt stays a placeholder in them.
pub async fn generate(caller: &Caller<'_>, prompt: &str, count: usize) -> Result<Vec<String>> {
    let masked = Masked::secrets(prompt);
    let variables = Template::new(prompt).variables;
    let mut fields: BTreeSet<&str> = variables.iter().filter(|it| it.is_sure).map(|it| it.name).collect();
    fields.extend(fields.is_empty().then_some("input"));
    let (mut lines, mut seen) = (Vec::new(), BTreeSet::new());
    let (mut fruitless, mut last_fault) = (0, "its replies held no new case".to_owned());
    while lines.len() < count && fruitless < MOST_FRUITLESS_CALLS {
        let (before, wanted) = (lines.len(), (count - lines.len()).min(CASES_IN_A_CALL));
        let earlier = &lines[before.saturating_sub(EARLIER_SHOWN)..];
        let input = json!({"prompt": masked.text(), "fields": fields, "count": wanted, "earlier": earlier});
        let mut question = Question::new(include_str!("../instructions/generate.txt"), &input.to_string());
        question.request.schema = Some(schema(&fields));
        question.request.max_output_tokens = TOKENS_PER_CASE * CASES_IN_A_CALL as u32;
        match caller.ask(&question, fruitless, |reply| drafts(reply).is_some()).await {
            Some(Ok(reply)) => {
                let cases = drafts(&reply).into_iter().flatten().filter_map(|draft| case(&draft, &fields));
                lines.extend(cases.filter(|(given, _)| seen.insert(given.clone())).map(|(_, line)| line).take(wanted));
            }
            Some(Err(cause)) => last_fault = cause,
            None => {
                last_fault = caller.stop().unwrap_or(last_fault);
                break;
            }
        }
        fruitless = if lines.len() > before { 0 } else { fruitless + 1 };
    }
    if lines.is_empty() {
        bail!("the model drafted no case: {last_fault}");
    }
    Ok(lines)
}

fn drafts(reply: &str) -> Option<Vec<BTreeMap<String, Value>>> {
    serde_json::from_str::<Drafts>(clean_reply(reply)).ok().map(|drafts| drafts.cases)
}

/// The values that tell it from other cases, and its line. `None` if it lacks a field.
fn case(draft: &BTreeMap<String, Value>, fields: &BTreeSet<&str>) -> Option<(String, String)> {
    let text = |field: &str| {
        Some((
            field.to_owned(),
            draft.get(field).filter(|value| value.as_str().is_some_and(|text| !text.trim().is_empty()))?.clone(),
        ))
    };
    let mut case: Map<String, Value> = fields.iter().map(|field| text(field)).collect::<Option<_>>()?;
    let given = Value::from(case.clone()).to_string();
    case.extend(text("expected"));
    Some((given, Value::from(case).to_string()))
}

fn schema(fields: &BTreeSet<&str>) -> Value {
    let names: BTreeSet<&str> = fields.iter().copied().chain(["expected"]).collect();
    let properties: Value = names.iter().map(|&name| (name, json!({"type": "string"}))).collect();
    let case = json!({"type": "object", "properties": properties, "required": names, "additionalProperties": false});
    crate::request::object_schema([("cases", json!({"type": "array", "items": case}))])
}
