//! Writes the TypeScript types of the page and the extension, from the schemas that the Rust types give.

use std::path::Path;

use prompthone_core::internal::say;
use serde_json::Value;

use super::openapi::Document;

const UPDATE: &str = "UPDATE_DOCS=1 cargo test --workspace --all-features --test cli typescript";
/// Prettier's, since the file must pass its check.
const LINE_WIDTH: usize = 120;

#[test]
fn the_committed_types_match_the_rust_types() {
    assert_committed("web/src/api-types.ts", &module(&Document::served()));
}

#[test]
fn the_committed_message_codes_match_the_catalogue() {
    let line = |(code, arguments): &(&str, &[&str])| {
        let key = if code.contains('-') { format!("{code:?}") } else { (*code).to_owned() };
        format!("  {key}: {arguments:?},\n")
    };
    let codes: String = say::CODES.iter().map(line).collect();
    let module = format!(
        "// Generated from the engine's catalogue; do not edit. To update it, run:\n// {UPDATE}\n\n\
        /** Each code, with the names of its arguments. */\nexport const ARGUMENTS = {{\n{codes}}};\n\n\
        export type MessageCode = keyof typeof ARGUMENTS;\n"
    );
    assert_committed("web/src/page/messages/codes.ts", &module);
}

#[track_caller]
fn assert_committed(file: &str, content: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, content).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == content, "{file} is stale; rerun with UPDATE_DOCS=1");
}

fn module(document: &Document) -> String {
    let mut module = format!(
        "// Generated from the Rust types; do not edit. Offsets are UTF-8 bytes. To update it, run:\n// {UPDATE}\n"
    );
    for (name, schema) in document.0["components"]["schemas"].as_object().unwrap() {
        module += &format!("\n{}{}", comment(schema, ""), declaration(type_name(name), schema));
    }
    module += "\nexport interface Routes {\n";
    for (_, _, route) in document.routes().filter(|(method, ..)| method == "POST") {
        let [request, reply] = [&route["requestBody"], &route["responses"]["200"]]
            .map(|body| expression(&body["content"]["application/json"]["schema"]));
        module += &format!("  {}: {{ request: {request}; reply: {reply} }};\n", route["operationId"].as_str().unwrap());
    }
    module + "}\n"
}

/// `Error` would hide JavaScript's own.
fn type_name(schema_name: &str) -> &str {
    if schema_name == "Error" { "ErrorReply" } else { schema_name }
}

fn declaration(name: &str, schema: &Value) -> String {
    let Some(properties) = schema["properties"].as_object() else {
        let line = format!("export type {name} = {};", expression(schema));
        // As Prettier breaks a long union.
        let broken = || format!("export type {name} =\n  | {};", expression(schema).replace(" | ", "\n  | "));
        return if line.len() <= LINE_WIDTH { line } else { broken() } + "\n";
    };
    let required = schema["required"].as_array().unwrap();
    let field = |(key, field): (&String, &Value)| {
        let mark = if required.iter().any(|listed| listed == key) { "" } else { "?" };
        format!("{}  {key}{mark}: {};\n", comment(field, "  "), expression(field))
    };
    format!("export interface {name} {{\n{}}}\n", properties.iter().map(field).collect::<String>())
}

fn comment(schema: &Value, indent: &str) -> String {
    schema["description"].as_str().map(|text| format!("{indent}/** {text} */\n")).unwrap_or_default()
}

fn expression(schema: &Value) -> String {
    let union = |choices: Vec<String>| choices.join(" | ");
    if let Some(reference) = schema["$ref"].as_str() {
        type_name(reference.rsplit('/').next().unwrap()).to_owned()
    } else if let Some(values) = schema["enum"].as_array() {
        union(values.iter().map(Value::to_string).collect())
    } else if let Some(choices) = schema["anyOf"].as_array() {
        union(choices.iter().map(expression).collect())
    } else if let Some(kinds) = schema["type"].as_array() {
        union(kinds.iter().map(|kind| of_kind(kind, schema)).collect())
    } else {
        of_kind(&schema["type"], schema)
    }
}

fn of_kind(kind: &Value, schema: &Value) -> String {
    match kind.as_str() {
        None => "unknown".to_owned(),
        Some("integer") => "number".to_owned(),
        Some("array") => match expression(&schema["items"]) {
            union if union.contains(" | ") => format!("({union})[]"),
            item => format!("{item}[]"),
        },
        Some("object") => format!("Record<string, {}>", expression(&schema["additionalProperties"])),
        Some(same) => same.to_owned(),
    }
}
