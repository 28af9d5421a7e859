//! Takes the tools' schemas from the description of the HTTP API.

use anyhow::{Context, Result};
use rmcp::model::JsonObject;
use serde_json::Value;

use crate::operations::{self, Operation};

pub(super) struct Schemas(Value);

impl Schemas {
    pub(super) fn load() -> Result<Self> {
        Ok(Self(operations::openapi()?))
    }

    pub(super) fn input(&self, operation: &Operation) -> Result<JsonObject> {
        self.of(&self.0["paths"][operation.path]["post"]["requestBody"])
    }

    pub(super) fn output(&self, operation: &Operation) -> Result<JsonObject> {
        self.of(&self.0["paths"][operation.path]["post"]["responses"]["200"])
    }

    fn of(&self, body: &Value) -> Result<JsonObject> {
        let mut schema = body["content"]["application/json"]["schema"].clone();
        self.inline_references(&mut schema)?;
        let mut schema: JsonObject = serde_json::from_value(schema)?;
        // A model pays for every token of a schema, and JSON-RPC has ids of its own.
        schema.remove("examples");
        if let Some(Value::Object(properties)) = schema.get_mut("properties") {
            properties.remove("id");
        }
        Ok(schema)
    }

    /// Some clients, and the models behind them, cannot follow a `$ref`.
    fn inline_references(&self, schema: &mut Value) -> Result<()> {
        match schema {
            Value::Object(keywords) => {
                while let Some(Value::String(reference)) = keywords.remove("$ref") {
                    let target = self.0.pointer(reference.trim_start_matches('#')).and_then(Value::as_object);
                    for (keyword, value) in target.with_context(|| format!("no schema at {reference}"))? {
                        keywords.entry(keyword).or_insert_with(|| value.clone());
                    }
                }
                keywords.values_mut().try_for_each(|inner| self.inline_references(inner))
            }
            Value::Array(items) => items.iter_mut().try_for_each(|inner| self.inline_references(inner)),
            _ => Ok(()),
        }
    }
}
