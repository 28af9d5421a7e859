//! The flags, the JSON results, the routes and the tools.

use insta::assert_snapshot;
use serde_json::{Value, json};

use super::promises::{Promises, add_fields, add_statements, assert_kept};
use super::with_the_hooks_files;
use crate::sandbox::{Sandbox, TIGHT, WORDY};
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
        let text = |flag| sandbox.run(&[&words[..], &[flag]].concat()).output();
        let name = [&["hone"], &words[..]].concat().join(" ");
        assert_snapshot!(format!("help_{}", name.replace(' ', "_")), text("--help"));

        for (typed, description) in entries(&text("-h")) {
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
        let result = json(args);
        assert_snapshot!(format!("json_{}", name.replace(' ', "_")), format!("{result:#}"));
        add_fields(&format!("{} ", name.split(' ').next().unwrap()), &result, &mut promises);
    }

    // These hold this machine's paths, or the whole rule reference, so only their shapes are kept.
    add_fields("doctor ", &json(&["doctor"]), &mut promises);
    let rules = json(&["rule"]);
    add_fields("rules ", &rules, &mut promises);
    for rule in rules["rules"].as_array().unwrap() {
        let names = ["name", "alias"].into_iter().filter_map(|key| rule[key].as_str());
        promises.extend(names.map(|name| format!("rules include {name}")));
    }
    add_fields("verify --git ", &crate::verify_git::sample_result(), &mut promises);
    add_fields("record ", &sandbox.pipe("{\"id\": 1}", &["count", "--jsonl"]).json(), &mut promises);
    add_fields("hook ", &sandbox.pipe("fix it", &["hook"]).json(), &mut promises);
    assert_kept("results", &promises);
}

#[test]
fn routes() {
    // The tests of `serve` hold the server to this file.
    let document: Value = serde_json::from_str(include_str!("../../../src/operations/openapi.json")).unwrap();
    assert_snapshot!("openapi", format!("{document:#}"));
    let mut promises = Promises::new();
    add_statements("paths", &document["paths"], &mut promises);
    add_statements("components", &document["components"], &mut promises);
    assert_kept("openapi", &promises);
}

#[test]
fn tools() {
    let (tools, mut promises) = (mcp::tools(), Promises::new());
    assert_snapshot!("mcp_tools", format!("{:#}", json!(tools)));
    for tool in &tools {
        add_statements(tool["name"].as_str().unwrap(), tool, &mut promises);
    }
    assert_kept("mcp", &promises);
}
