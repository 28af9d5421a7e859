//! Holds a value to the part of JSON Schema that the OpenAPI document uses.
//!
//! It is stricter than the standard in one way: a key that the schema does not list is a mismatch.

use serde_json::Value;

pub(super) fn resolve<'a>(document: &'a Value, node: &'a Value) -> &'a Value {
    node["$ref"].as_str().map_or(node, |target| document.pointer(&target[1..]).expect(target))
}

pub(super) fn mismatches(document: &Value, schema: &Value, value: &Value, at: &str) -> Vec<String> {
    let schema = resolve(document, schema);
    if let Some(choices) = schema["anyOf"].as_array() {
        let outcomes: Vec<_> = choices.iter().map(|choice| mismatches(document, choice, value, at)).collect();
        return if outcomes.iter().any(Vec::is_empty) { Vec::new() } else { outcomes.concat() };
    }
    let is_listed = schema["enum"].as_array().is_none_or(|choices| choices.contains(value));
    if !is_listed || !has_type(&schema["type"], value) {
        return vec![format!("{at}: {value} is not {schema}")];
    }
    match value {
        _ if schema["type"].is_null() => Vec::new(),
        Value::Array(items) => items.iter().flat_map(|item| mismatches(document, &schema["items"], item, at)).collect(),
        Value::Object(fields) => {
            let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
            let missing = required.filter(|&key| !fields.contains_key(key)).map(|key| format!("{at}.{key} is missing"));
            let wrong = fields.iter().flat_map(|(key, value)| {
                match schema["properties"].get(key).or(schema.get("additionalProperties").filter(|&any| any != false)) {
                    Some(schema) => mismatches(document, schema, value, &format!("{at}.{key}")),
                    None => vec![format!("{at}.{key} is not documented")],
                }
            });
            missing.chain(wrong).collect()
        }
        _ => Vec::new(),
    }
}

fn has_type(wanted: &Value, value: &Value) -> bool {
    match (wanted, wanted.as_str()) {
        (Value::Null, _) => true,
        (Value::Array(types), _) => types.iter().any(|wanted| has_type(wanted, value)),
        (_, Some("null")) => value.is_null(),
        (_, Some("boolean")) => value.is_boolean(),
        (_, Some("integer")) => value.is_i64() || value.is_u64(),
        (_, Some("number")) => value.is_number(),
        (_, Some("string")) => value.is_string(),
        (_, Some("array")) => value.is_array(),
        (_, Some("object")) => value.is_object(),
        _ => panic!("{wanted} is no type"),
    }
}

#[test]
fn finds_wrong_missing_and_undocumented_fields() {
    let schema = serde_json::json!({"type": "object", "required": ["a"], "properties": {"b": {"type": "string"}}});
    assert_eq!(
        mismatches(&schema, &schema, &serde_json::json!({"b": 1, "c": 2}), ""),
        [".a is missing", r#".b: 1 is not {"type":"string"}"#, ".c is not documented"]
    );
}
