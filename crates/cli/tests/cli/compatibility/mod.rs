//! What a release has promised; see `docs/compatibility.md`.

mod interfaces;
mod promises;
mod stored;

use std::fs;
use std::path::Path;

use crate::sandbox::Sandbox;

/// Copies a file of the first release to where it is read.
fn place(sandbox: &Sandbox, name: &str, folder: &str) {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1").join(name);
    if !fixture.is_dir() {
        sandbox.file(&format!("{folder}/{name}"), fs::read(fixture).unwrap());
        return;
    }
    for entry in fs::read_dir(fixture).unwrap() {
        place(sandbox, &format!("{name}/{}", entry.unwrap().file_name().display()), folder);
    }
}

fn with_the_hooks_files() -> Sandbox {
    let sandbox = Sandbox::new();
    let names =
        ["pronoun-ledger.json", "pronoun-resolver-analytics.jsonl", "hook-faults.jsonl", "hook-sessions", "hook.salt"];
    names.iter().for_each(|name| place(&sandbox, name, "../hone-home"));
    sandbox
}
