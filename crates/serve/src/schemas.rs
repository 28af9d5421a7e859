//! JSON schemas of requests and replies, made from their types.

use anyhow::{Context, Result};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

const DEFINITIONS_PATH: &str = "/components/schemas";

/// The schemas of named types, by name.
pub(crate) type Definitions = Map<String, Value>;

/// Gives references to types, and collects their definitions.
pub(crate) struct Schemas {
    pub(crate) requests: SchemaGenerator,
    pub(crate) replies: SchemaGenerator,
}

impl Schemas {
    pub(crate) fn new() -> Self {
        let settings = SchemaSettings::draft2020_12()
            .with(|settings| settings.definitions_path = DEFINITIONS_PATH.into())
            .with_transform(RecursiveTransform(list_values))
            .with_transform(RecursiveTransform(absent_rather_than_null))
            .with_transform(RecursiveTransform(drop_integer_width))
            .with_transform(RecursiveTransform(plain_description));
        Self {
            requests: settings.clone().for_deserialize().into_generator(),
            replies: settings.for_serialize().into_generator(),
        }
    }

    pub(crate) fn into_definitions(mut self) -> Definitions {
        self.requests.take_definitions(true).into_iter().chain(self.replies.take_definitions(true)).collect()
    }
}

/// The name of the definition that `schema` refers to.
pub(crate) fn referent(schema: &Schema) -> Option<&str> {
    schema.get("$ref")?.as_str()?.rsplit('/').next()
}

/// Replaces each reference with its definition.
pub(crate) fn inline(schema: &mut Schema, definitions: &Definitions) -> Result<()> {
    if let Some(name) = referent(schema) {
        let definition = definitions.get(name).and_then(Value::as_object);
        for (keyword, value) in definition.with_context(|| format!("no schema is named {name}"))? {
            // A type's description would be repeated wherever the type is used.
            if keyword != "description" {
                schema.insert(keyword.clone(), value.clone());
            }
        }
        schema.remove("$ref");
    }
    let mut inlined = Ok(());
    let mut inline_part = |part: &mut Schema| {
        if inlined.is_ok() {
            inlined = inline(part, definitions);
        }
    };
    schemars::transform::transform_subschemas(&mut inline_part, schema);
    inlined
}

/// Clients understand `enum` better than a choice of documented constants.
fn list_values(schema: &mut Schema) {
    let Some(choices) = schema.get("oneOf").and_then(Value::as_array) else { return };
    let Some(values) = choices.iter().map(|choice| choice.get("const").cloned()).collect::<Option<Value>>() else {
        return;
    };
    schema.remove("oneOf");
    schema.insert("type".to_owned(), json!("string"));
    schema.insert("enum".to_owned(), values);
}

/// A field that may be left out is never sent as `null`, and some models cannot take a type that has two forms.
fn absent_rather_than_null(schema: &mut Schema) {
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let Some(Value::Object(properties)) = schema.get_mut("properties") else { return };
    for (_, property) in properties.iter_mut().filter(|(name, _)| !required.iter().any(|listed| listed == *name)) {
        let Some(keywords) = property.as_object_mut() else { continue };
        if let Some([kind, null]) = keywords.get("type").and_then(Value::as_array).map(Vec::as_slice)
            && null == "null"
        {
            keywords.insert("type".to_owned(), kind.clone());
        }
        if let Some([Value::Object(present), null]) = keywords.get("anyOf").and_then(Value::as_array).map(Vec::as_slice)
            && null["type"] == "null"
        {
            keywords.extend(present.clone());
            keywords.remove("anyOf");
        }
    }
}

/// Validators warn of a format such as `uint8`, and the width of a Rust integer is no promise.
fn drop_integer_width(schema: &mut Schema) {
    if schema.remove("format").is_some() {
        schema.remove("maximum");
        if schema.get("minimum").is_some_and(|minimum| minimum == 0) {
            schema.remove("minimum");
        }
    }
}

/// Turns a Rust comment into one line for readers of JSON.
fn plain_description(schema: &mut Schema) {
    if let Some(Value::String(text)) = schema.get_mut("description") {
        let first_paragraph = text.split("\n\n").next().unwrap_or_default();
        *text = first_paragraph.replace('\n', " ").replace("[`", "`").replace("`]", "`").replace("`None`", "`null`");
    }
}
