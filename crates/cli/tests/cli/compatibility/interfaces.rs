//! The flags, the JSON results, the routes and the tools.

use prompthone_core::internal::say;

use super::promises::{Promises, add_fields, add_statements, assert_kept};
use super::with_the_hooks_files;
use crate::sandbox::{Sandbox, TIGHT, WORDY};
use crate::serve::openapi::Document;
use crate::{help, mcp};

/// Each entry of a short help: what is typed, and its description on one line.
fn entries(help: &str) -> Vec<(String, String)> {
    let mut entries: Vec<(String, String)> = Vec::new();
    for line in help.lines().filter(|line| line.starts_with("  ")) {
        let (typed, description) = line.trim().split_once("  ").unwrap_or((line.trim(), ""));
        if ["  -", "      --", "  <", "  ["].iter().any(|start| line.starts_with(start)) {
            entries.push((typed.to_owned(), description.trim().to_owned()));
        } else if let Some((_, description)) = entries.last_mut() {
            *description += &format!(" {}", line.trim());
        }
    }
    entries
}

#[test]
fn flags() {
    let (sandbox, mut promises) = (Sandbox::new(), Promises::new());
    for help::Help { command, .. } in help::of_every_command() {
        let words: Vec<&str> = command.iter().map(String::as_str).collect();
        let text = sandbox.run(&[&words[..], &["-h"]].concat()).output();
        let name = [&["hone"], &words[..]].concat().join(" ");
        for (typed, description) in entries(&text) {
            let noted = |label| Some(description.split_once(label)?.1.split_once(']')?.0);
            let long = typed.rsplit(", ").next().unwrap();
            let values = noted("[possible values: ").into_iter().flat_map(|values| values.split(", "));
            promises.extend(values.map(|value| format!("{name} {long} takes {value}")));
            let default = noted("[default: ").filter(|default| !default.contains(' '));
            promises.extend(default.map(|default| format!("{name} {long} defaults to {default}")));
            promises.extend([format!("{name} {long}"), format!("{name} {typed}")]);
        }
    }
    assert!(promises.contains("hone check --format <FORMAT> takes sarif"));
    assert_kept("flags", &promises);
}

#[test]
fn messages() {
    let promises = say::CODES
        .iter()
        .chain(prompthone_core::internal::of_files::CODES)
        .map(|(code, arguments)| format!("{code}({})", arguments.join(", ")));
    assert_kept("messages", &promises.collect());
}

const REPEATED: &str =
    "Run the whole test suite before every commit, and read each failure to its end before you go on.";
const RICH: &str = "Write a report on Acme for executives, as a table, in English, in at most 300 words. Keep it \
                    concise. Cover pricing and risks. Use at least 3 sources. Do not cover hiring.";
const STAGED: &str = "Project: a shop.\n\nStage 1: Design the cart.\n\nStage 2: Build the cart.";

/// Between them they fill every field. A name's first word is the shape that its result has.
const SAMPLES: &[(&str, &[&str])] = &[
    ("refine", &["refine", "--select", "filler,vague-verb", "Please handle the webhook payload."]),
    ("check", &["check", "--select", "filler,duplicate-block", "--max-tokens", "2", "-f", "twice.md"]),
    ("check fixed", &["check", "--select", "filler", "--fix", "wordy.md"]),
    ("check related", &["check", "--select", "contradiction", "Always use tabs. Never use tabs."]),
    ("files", &["count", "twice.md", "-f", "gone.md"]),
    ("count", &["count", TIGHT]),
    ("contract", &["contract", RICH]),
    ("verify violated", &["verify", "List at least 3 risks.", "List 3 risks."]),
    ("verify reworded", &["verify", "Explain the plan.", "Describe the scheme. Be concise."]),
    ("verify added", &["verify", "Raporu özetle.", "Summarise the report. Answer in Turkish."]),
    ("compile", &["compile", WORDY, "--reuse", "9", "--candidate", "twice.md"]),
    ("compile staged", &["compile", STAGED, "--stage", "2", "--expected-output", "90"]),
    ("enhance", &["enhance", "write a function to sort users", "--answer", "language=Rust"]),
    ("rule", &["rule", "filler"]),
    ("ledger", &["ledger", "stats"]),
];

#[test]
fn results() {
    let (sandbox, mut promises) = (with_the_hooks_files(), Promises::new());
    sandbox.file("wordy.md", WORDY).file("twice.md", format!("{WORDY}\n\n{REPEATED}\n\n{REPEATED}\n"));
    let json = |args: &[&str]| sandbox.run(&[args, &["--json"]].concat()).json();
    for (name, args) in SAMPLES {
        add_fields(&format!("{} ", name.split(' ').next().unwrap()), &json(args), &mut promises);
    }

    add_fields("doctor ", &json(&["doctor"]), &mut promises);
    let rules = json(&["rule"]);
    add_fields("rules ", &rules, &mut promises);
    for rule in rules["rules"].as_array().unwrap() {
        let names = ["name", "alias"].into_iter().filter_map(|key| rule[key].as_str());
        promises.extend(names.map(|name| format!("rules include {name}")));
    }
    add_fields("verify --git ", &crate::verify_git::sample_result(), &mut promises);
    add_fields("diff ", &crate::diff::sample_result(), &mut promises);
    add_fields("context ", &crate::context::sample_result(), &mut promises);
    add_fields("record ", &sandbox.pipe("{\"id\": 1}", &["count", "--jsonl"]).json(), &mut promises);
    add_fields("hook ", &sandbox.pipe("fix it", &["hook"]).json(), &mut promises);
    assert_kept("results", &promises);
}

#[test]
fn routes() {
    // The tests of `serve` hold the server to its document.
    let (document, mut promises) = (Document::served(), Promises::new());
    for (method, path, route) in document.routes() {
        add_statements(&format!("{method} {path} "), &document.inlined(route), &mut promises);
    }
    add_statements("security ", &document.0["components"]["securitySchemes"], &mut promises);
    let shortened = promises.iter().map(|line| line.replace(".content.application/json.schema", ".json"));
    assert_kept("openapi", &shortened.collect());
}

#[test]
fn tools() {
    let (document, mut promises) = (Document::served(), Promises::new());
    let statements = |schema: &serde_json::Value| {
        let mut statements = Promises::new();
        add_statements("", schema, &mut statements);
        // JSON-RPC has ids of its own.
        statements.remove(".properties.id: present");
        statements
    };
    for mut tool in mcp::tools() {
        let name = tool["name"].as_str().unwrap().to_owned();
        let path = format!("/v1/{}", name.replace("enhance", "classify"));
        // The schemas are promised once, as those of the route.
        let route = document.inlined(&document.0["paths"][&path]["post"]);
        for (key, body) in [("inputSchema", &route["requestBody"]), ("outputSchema", &route["responses"]["200"])] {
            let schema = tool.as_object_mut().unwrap().remove(key).unwrap();
            assert_eq!(statements(&schema), statements(&body["content"]["application/json"]["schema"]), "{name}");
        }
        promises.insert(format!("{name} has the schemas of {path}"));
        add_statements(&name, &tool, &mut promises);
    }
    assert_kept("mcp", &promises);
}
