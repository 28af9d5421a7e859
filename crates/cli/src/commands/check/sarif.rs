//! `--format sarif`: a SARIF 2.1.0 log with what GitHub code scanning needs.

use std::path::{Component, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use prompthone_core::{Rule, Severity};
use prompthone_project::results::check::{Checked, MAX_CONTEXT_TOKENS, MAX_TOKENS, MIN_SCORE};
use prompthone_project::source::Source;
use prompthone_project::text::visible;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::fingerprint::Fingerprints;
use super::problem::{self, Problem, Region};
use crate::batch::Results;

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Serialize)]
struct Log<'a> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    runs: [Run<'a>; 1],
    version: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<'a> {
    column_kind: &'static str,
    invocations: Value,
    results: Entries<'a>,
    tool: Value,
}

/// Each is made as it is written, since a `Value` takes some twenty times the memory of its JSON.
struct Entries<'a> {
    results: &'a Results<Checked>,
    here: &'a Path,
    descriptors: Vec<Value>,
}

pub(super) fn log<'a>(results: &'a Results<Checked>, here: &'a Path) -> impl Serialize {
    let rules =
        Rule::ALL.iter().map(|rule| descriptor(rule.name(), rule.severity(), rule.summary(), rule.explanation()));
    let gates = [MAX_TOKENS, MIN_SCORE, MAX_CONTEXT_TOKENS]
        .map(|gate| descriptor(gate.name, Severity::Error, gate.summary, gate.advice));
    let descriptors: Vec<Value> = rules.chain(gates).collect();

    let failures = results.failures().map(|(source, error)| {
        json!({
            "level": "error",
            "message": {"text": plain(&format!("{error:#}"))},
            "locations": [{"physicalLocation": {"artifactLocation": artifact(source, here)}}],
        })
    });
    let failures: Vec<Value> = failures.collect();
    let run = Run {
        tool: json!({"driver": {"name": "Prompthone", "semanticVersion": env!("CARGO_PKG_VERSION"), "rules": descriptors}}),
        invocations: json!([{"executionSuccessful": failures.is_empty(), "toolExecutionNotifications": failures}]),
        column_kind: "unicodeCodePoints",
        results: Entries { results, here, descriptors },
    };
    Log { schema: SCHEMA, version: "2.1.0", runs: [run] }
}

impl Serialize for Entries<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.results.by_file().into_iter().flat_map(|prompts| {
            let file = &prompts[0].0.file;
            let (artifact, mut fingerprints) =
                (artifact(&file.source, self.here), Fingerprints::new(file.without_secrets()));
            prompts
                .into_iter()
                .flat_map(|(prompt, checked)| problem::list(prompt, checked))
                .map(move |problem| self.entry(&problem, &artifact, &mut fingerprints))
        }))
    }
}

impl Entries<'_> {
    fn entry(&self, problem: &Problem, artifact: &Value, fingerprints: &mut Fingerprints) -> Value {
        let mut entry = json!({
            "ruleId": problem.name,
            "ruleIndex": self.descriptors.iter().position(|descriptor| descriptor["id"] == problem.name),
            "level": level(problem.severity),
            "message": {"text": message(problem)},
            "locations": [{"physicalLocation": location(artifact, &problem.region)}],
            "partialFingerprints": fingerprints.next(problem),
        });
        if !problem.related.is_empty() {
            let related = (1..).zip(&problem.related).map(|(id, (region, message))| {
                json!({"id": id, "physicalLocation": location(artifact, region), "message": {"text": plain(message)}})
            });
            entry["relatedLocations"] = related.collect();
        }
        entry
    }
}

fn descriptor(name: &str, severity: Severity, summary: &str, explanation: &str) -> Value {
    let (summary, explanation) = (without_placeholders(summary), without_placeholders(explanation.trim_end()));
    // GitHub keeps 1,024 characters of a description, and the whole of the help.
    let first_paragraph = explanation.split("\n\n").next().unwrap_or_default().replace('\n', " ");
    json!({
        "id": name,
        "shortDescription": {"text": summary},
        "fullDescription": {"text": first_paragraph},
        "help": {"text": explanation, "markdown": explanation},
        "defaultConfiguration": {"level": level(severity)},
    })
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        _ => "note",
    }
}

/// GitHub shows a related location only where the message links to it.
fn message(problem: &Problem) -> String {
    let links = (1..).zip(&problem.related).map(|(id, (region, _))| format!(" (see [line {}]({id}))", region.line));
    let hint = problem.hint.map(|hint| format!("; {}", plain(hint)));
    std::iter::once(plain(problem.message)).chain(links).chain(hint).collect()
}

/// In a message, brackets make a link.
fn plain(text: &str) -> String {
    without_placeholders(&visible(text)).replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]")
}

fn without_placeholders(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

fn location(artifact: &Value, region: &Region) -> Value {
    let Region { line, column, end_line, end_column, .. } = region;
    json!({
        "artifactLocation": artifact,
        "region": {"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column},
    })
}

fn artifact(source: &Source, here: &Path) -> Value {
    let path = problem::repository_path(source, here).unwrap_or_else(|| source.exact_name().into());
    let steps = path.components().filter(|step| *step != Component::RootDir);
    let steps: Vec<String> =
        steps.map(|step| percent_encode(step.as_os_str().as_encoded_bytes(), RESERVED).to_string()).collect();
    let uri = steps.join("/");
    if path.has_root() {
        json!({"uri": format!("file:///{uri}")})
    } else {
        json!({"uri": uri, "uriBaseId": "%SRCROOT%"})
    }
}
