//! Holds the OpenAPI document to what the server really does.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::client::Reply;
use super::schema::{mismatches, resolve};
use super::server::Server;
use crate::sandbox::Sandbox;

const JSON_SCHEMA: &str = "/content/application~1json/schema";

pub(crate) struct Document(pub(crate) Value);

impl Document {
    pub(super) fn of(server: &Server) -> Self {
        Self(server.get("/openapi.json", &[]).json(200))
    }

    pub(crate) fn served() -> Self {
        Self::of(&Server::start(&[]))
    }

    /// `node` with each reference replaced by its target.
    pub(crate) fn inlined(&self, node: &Value) -> Value {
        match resolve(&self.0, node) {
            Value::Object(fields) => fields.iter().map(|(key, field)| (key, self.inlined(field))).collect(),
            Value::Array(items) => items.iter().map(|item| self.inlined(item)).collect(),
            other => other.clone(),
        }
    }

    /// The method in capitals, the path and the description of each route.
    pub(crate) fn routes(&self) -> impl Iterator<Item = (String, &str, &Value)> {
        self.0["paths"].as_object().unwrap().iter().flat_map(|(path, methods)| {
            methods.as_object().unwrap().iter().map(|(method, route)| (method.to_uppercase(), path.as_str(), route))
        })
    }

    fn request_schema<'a>(&'a self, route: &'a Value) -> Option<&'a Value> {
        route["requestBody"].pointer(JSON_SCHEMA).map(|schema| resolve(&self.0, schema))
    }

    #[track_caller]
    pub(super) fn assert_describes(&self, path: &str, reply: &Reply, status: u16) {
        let (_, _, route) = self.routes().find(|&(_, known, _)| known == path).unwrap();
        let response = resolve(&self.0, &route["responses"][status.to_string()]);
        match response.pointer(JSON_SCHEMA) {
            Some(schema) => assert_eq!(mismatches(&self.0, schema, &reply.json(status), path), [""; 0]),
            None => {
                let media_type = reply.header("content-type").unwrap().split(';').next().unwrap();
                assert!(reply.status == status && response["content"][media_type].is_object(), "{path}: {reply:?}");
            }
        }
    }
}

fn expected_in(error: &str) -> impl Iterator<Item = &str> {
    error.split_once("expected one of ").unwrap().1.split(", ")
}

#[test]
fn it_lists_the_routes_that_are_served() {
    let server = Server::start(&[]);
    let document = Document::of(&server);
    let error = server.get("/nothing", &[]).error(404);
    let served: BTreeSet<String> = expected_in(&error).map(str::to_owned).collect();
    assert_eq!(document.routes().map(|(method, path, _)| format!("{method} {path}")).collect::<BTreeSet<_>>(), served);
    assert_eq!(document.0["info"]["version"], env!("CARGO_PKG_VERSION"));
}

#[test]
fn it_lists_the_options_that_each_route_takes() {
    let server = Server::start(&[]);
    let document = Document::of(&server);
    for (_, path, route) in document.routes().filter(|(method, ..)| method == "POST") {
        let refusal = server.post(path, &json!({"?": 0}));
        document.assert_describes(path, &refusal, 400);
        let error = refusal.error(400);
        let taken: BTreeSet<&str> = expected_in(&error).collect();
        let listed = document.request_schema(route).unwrap()["properties"].as_object().unwrap();
        assert_eq!(listed.keys().map(String::as_str).collect::<BTreeSet<_>>(), taken, "{path}");
    }
}

#[test]
fn it_describes_the_replies_to_its_examples_and_to_other_prompts() {
    let server = Server::start(&[]);
    let document = Document::of(&server);
    let prompts = [
        "",
        "fix it",
        "Lütfen en az 3 risk listeler misin? Tablo kullanma.",
        "Bitte fasse den Bericht kurz zusammen und schreibe ihn auf Deutsch.",
        "Please handle the thing in `src/a.rs`. Never use unsafe. Write a table of 200 words for beginners.",
    ];
    for (_, path, route) in document.routes() {
        let Some(schema) = document.request_schema(route) else {
            document.assert_describes(path, &server.get(path, &[]), 200);
            continue;
        };
        for example in schema["examples"].as_array().unwrap() {
            assert_eq!(mismatches(&document.0, schema, example, path), [""; 0]);
            document.assert_describes(path, &server.post(path, example), 200);
        }
        for prompt in prompts {
            let mut request = schema["examples"][0].clone();
            (request["text"], request["id"]) = (prompt.into(), 1.into());
            document.assert_describes(path, &server.post(path, &request), 200);
        }
    }
}

#[test]
fn it_says_which_routes_need_the_token() {
    let server = Server::start_in(Sandbox::new(), &[], &[("HONE_SERVE_TOKEN", "token")]);
    let document = Document::of(&server);
    for (method, path, route) in document.routes() {
        let status = if route["security"] == json!([]) { 200 } else { 401 };
        document.assert_describes(path, &server.begin(&method, path, &[]).reply(), status);
    }
}
