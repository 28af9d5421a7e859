//! Plays Claude Code: sends the hook its events and keeps the transcript.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

pub(crate) const LEDGER: &str = "../hone-home/pronoun-ledger.json";
pub(super) const ANALYTICS: &str = "../hone-home/pronoun-resolver-analytics.jsonl";
pub(super) const FAULTS: &str = "../hone-home/hook-faults.jsonl";
pub(super) const IT_FLAG: &str = "[AMBIGUOUS: pronouns=\"it\" | type=pronoun]";

pub(super) struct Conversation<'a> {
    sandbox: &'a Sandbox,
    id: String,
}

impl<'a> Conversation<'a> {
    pub(super) fn new(sandbox: &'a Sandbox, id: impl ToString) -> Self {
        Self { sandbox, id: id.to_string() }
    }

    pub(super) fn transcript(&self) -> PathBuf {
        self.sandbox.path(&format!("{}.jsonl", self.id))
    }

    /// Runs the hook with the usual fields and these, and returns the context that it adds.
    pub(super) fn event(&self, mut fields: Value, flags: &[&str]) -> String {
        fields["session_id"] = json!(self.id);
        fields["transcript_path"] = json!(self.transcript());
        fields["cwd"] = json!(self.sandbox.path(""));
        context(&self.sandbox.pipe(fields.to_string(), &[&["hook"], flags].concat()))
    }

    pub(super) fn start(&self, source: &str) -> &Self {
        assert_eq!(self.event(json!({"hook_event_name": "SessionStart", "source": source}), &[]), "");
        self
    }

    /// Leaves the transcript as it is.
    pub(super) fn submit(&self, prompt: &str) -> String {
        self.event(json!({"hook_event_name": "UserPromptSubmit", "prompt": prompt}), &[])
    }

    pub(super) fn send(&self, prompt: &str) -> String {
        let context = self.submit(prompt);
        self.record(json!({"type": "user", "message": {"role": "user", "content": prompt}}));
        context
    }

    pub(super) fn agent_says(&self, text: &str) -> &Self {
        self.record(json!({"type": "assistant", "message": {"content": [{"type": "text", "text": text}]}}))
    }

    pub(super) fn agent_edits(&self, path: &str) -> &Self {
        self.call("Edit", json!({"file_path": self.sandbox.path(path)}), false)
    }

    pub(super) fn agent_runs_failing(&self, command: &str) -> &Self {
        self.call("Bash", json!({"command": command}), true)
    }

    pub(super) fn record(&self, record: Value) -> &Self {
        let mut file = OpenOptions::new().create(true).append(true).open(self.transcript()).unwrap();
        file.write_all(format!("{record}\n").as_bytes()).unwrap();
        self
    }

    fn call(&self, tool: &str, input: Value, is_error: bool) -> &Self {
        let id = format!("call-{}", self.transcript().metadata().map_or(0, |metadata| metadata.len()));
        let call = json!({"type": "tool_use", "id": id, "name": tool, "input": input});
        let result = json!({"type": "tool_result", "tool_use_id": id, "is_error": is_error, "content": ""});
        self.record(json!({"type": "assistant", "message": {"content": [call]}}))
            .record(json!({"type": "user", "message": {"content": [result]}}))
    }
}

/// What a run of the hook adds; empty if it is silent. It must never fail or complain.
#[track_caller]
pub(crate) fn context(run: &Run) -> String {
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    match run.stdout.as_str() {
        "" => String::new(),
        _ => run.json()["hookSpecificOutput"]["additionalContext"].as_str().unwrap().to_owned(),
    }
}

pub(super) fn likely(context: &str) -> Vec<&str> {
    context.lines().filter(|line| line.starts_with("[LIKELY: ")).collect()
}

pub(super) fn ledger(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.read(LEDGER)).unwrap()
}

pub(super) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// Every file and folder under the data folder.
pub(super) fn stored(sandbox: &Sandbox) -> Vec<PathBuf> {
    let entries = ignore::WalkBuilder::new(sandbox.path("../hone-home")).standard_filters(false).build();
    entries.map(|entry| entry.unwrap().into_path()).collect()
}

#[track_caller]
pub(super) fn assert_nothing_stored_holds(sandbox: &Sandbox, word: &str) {
    for file in stored(sandbox).iter().filter(|path| path.is_file()) {
        assert!(!String::from_utf8_lossy(&std::fs::read(file).unwrap()).contains(word), "{file:?}");
    }
}
