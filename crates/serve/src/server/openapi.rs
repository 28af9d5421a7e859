//! The OpenAPI document, made from the operations and the types of their requests and replies.

use schemars::Schema;
use serde_json::{Map, Value, json};

use super::reply::ErrorReply;
use super::status::{Health, ModelList};
use crate::operations::{OPERATIONS, Operation};
use crate::schemas::{self, Schemas};

const JSON: &str = "application/json";

/// Each status that carries an error, with its name in the document and its cause.
const REFUSALS: [(u16, &str, &str); 7] = [
    (400, "BadRequest", "The body is no JSON record, or an option is unknown or wrong."),
    (401, "Unauthorized", "The server has a token, and the request lacks it."),
    (403, "Forbidden", "The Host or the Origin is foreign."),
    (408, "Timeout", "The body did not arrive in time."),
    (413, "TooLarge", "The body is over 1 MiB."),
    (422, "Unprocessable", "The options cannot be met for this prompt."),
    (429, "Overloaded", "A limit is reached."),
];

pub(super) fn document() -> Value {
    let mut schemas = Schemas::new();
    let (text, any) = (json!({"type": "string"}), json!({"description": "An OpenAPI 3.1 document."}));
    let health = schemas.replies.subschema_for::<Health>().into();
    let models = schemas.replies.subschema_for::<ModelList>().into();
    let mut paths = json!({
        "/": public(get("page", "The web page", "text/html", &text)),
        "/healthz": public(get("health", "Say that the server is up", JSON, &health)),
        "/openapi.json": public(get("openapi", "This document", JSON, &any)),
        "/metrics": get("metrics", "Counts in Prometheus's text format", "text/plain", &text),
        "/v1/models": get("models", "Each model's health, in the order in which they are tried", JSON, &models),
    });
    let mut bodies = Vec::new();
    for operation in OPERATIONS {
        let request = (operation.request_schema)(&mut schemas.requests);
        let reply = (operation.reply_schema)(&mut schemas.replies);
        paths[operation.path] = post(operation, &request, &reply);
        bodies.extend([request, reply]);
    }
    let responses = refusals(&schemas.replies.subschema_for::<ErrorReply>());

    let mut definitions = Value::from(schemas.into_definitions());
    for name in bodies.iter().filter_map(schemas::referent) {
        definitions[name]["properties"]["id"] = json!({"description": "Any JSON value. A reply copies its request's."});
    }
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Prompthone",
            "summary": "A linter and compiler for prompts",
            "version": env!("CARGO_PKG_VERSION"),
        },
        "security": [{}, {"token": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {"token": {
                "type": "http",
                "scheme": "bearer",
                "description": "Needed if the server was started with HONE_SERVE_TOKEN.",
            }},
            "responses": responses,
            "schemas": definitions,
        },
    })
}

fn get(id: &str, summary: &str, media_type: &str, schema: &Value) -> Value {
    let responses = responses(media_type, schema, |status| matches!(status, 401 | 403));
    json!({"get": {"operationId": id, "summary": summary, "responses": responses}})
}

/// For a route that needs no token.
fn public(mut route: Value) -> Value {
    route["get"]["security"] = json!([]);
    route["get"]["responses"].as_object_mut().map(|responses| responses.remove("401"));
    route
}

fn post(operation: &Operation, request: &Schema, reply: &Schema) -> Value {
    let mut responses = responses(JSON, reply.as_value(), |status| status != 422 || operation.can_be_unprocessable);
    if operation.can_call_model {
        let schema = json!({"type": "string", "enum": ["miss", "shared", "hit"]});
        responses["200"]["headers"]["Hone-Cache"] =
            json!({"description": "Sent if a provider is on.", "schema": schema});
    }
    json!({"post": {
        "operationId": operation.path.rsplit('/').next(),
        "summary": operation.summary,
        "requestBody": {"required": true, "content": {JSON: {"schema": request}}},
        "responses": responses,
    }})
}

fn responses(media_type: &str, schema: &Value, can_refuse_with: impl Fn(u16) -> bool) -> Value {
    let mut responses = json!({"200": {"description": "OK", "content": {media_type: {"schema": schema}}}});
    for (status, name, _) in REFUSALS.into_iter().filter(|&(status, ..)| can_refuse_with(status)) {
        responses[status.to_string()] = json!({"$ref": format!("#/components/responses/{name}")});
    }
    responses
}

fn refusals(error: &Schema) -> Map<String, Value> {
    let describe = |(status, name, cause): (u16, &str, &str)| {
        let mut response = json!({"description": cause, "content": {JSON: {"schema": error}}});
        if status == 429 {
            response["headers"]["Retry-After"] =
                json!({"description": "Seconds to wait.", "schema": {"type": "integer"}});
        }
        (name.to_owned(), response)
    };
    REFUSALS.into_iter().map(describe).collect()
}
