//! A broken `tokenizer.json` costs one line of error, in every command that counts.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, WORDY};

#[track_caller]
fn assert_one_line(normalizer: Value, unknown_token: &str, start: &str) {
    let model = json!({"type": "WordLevel", "vocab": {"?": 0}, "unk_token": unknown_token});
    let sandbox = Sandbox::new();
    sandbox.file("bad.json", json!({"version": "1.0", "normalizer": normalizer, "model": model}).to_string());
    for command in [&["count"][..], &["refine"], &["compile"], &["compile", "--json", "--encoding", "o200k_base"]] {
        let run = sandbox.run(&[command, &["--tokenizer", "bad.json", WORDY]].concat());
        assert_eq!((run.status, &*run.stdout, run.stderr.lines().count()), (2, "", 1), "{run:?}");
        assert!(run.stderr.starts_with(start), "{run:?}");
    }
}

#[test]
fn one_that_panics_while_loading() {
    let start = "error: bad.json is not a valid tokenizer.json: the tokenizer's definition is malformed";
    assert_one_line(json!({"type": "Precompiled", "precompiled_charsmap": "!"}), "?", start);
}

#[test]
fn one_that_panics_while_counting() {
    let start = "error: <text>: bad.json cannot tokenize this text: the tokenizer's definition is malformed";
    assert_one_line(json!({"type": "Precompiled", "precompiled_charsmap": "AAAAAA=="}), "?", start);
}

#[test]
fn one_that_rejects_the_text() {
    assert_one_line(Value::Null, "absent", "error: <text>: bad.json cannot tokenize this text: ");
}
