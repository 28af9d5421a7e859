use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use super::{BINARY, REMEDY, TURKISH, UNICODE, powershell, turkish, utf16};
use crate::sandbox::{Sandbox, WORDY};

const REFINE: &[&str] = &["refine", "--jsonl"];

#[test]
fn every_saving_gives_the_answers_and_line_numbers_of_a_clean_file() {
    let sandbox = Sandbox::new();
    let records = format!("\n{}\n \t\n{}\n{{}}\n", json!({"text": WORDY}), json!({"id": "ş", "text": TURKISH}));
    let clean = sandbox.pipe(&records, REFINE);
    assert_eq!(clean.json_lines()[2], json!({"error": "line 5: no `text` key"}));
    for (name, save) in UNICODE {
        assert_eq!(sandbox.pipe(save(&records), REFINE).transcript(), clean.transcript(), "{name}");
    }
    let declared = sandbox.pipe(turkish(&records), &["refine", "--jsonl", "--input-encoding", "windows-1254"]);
    assert_eq!(declared.transcript(), clean.transcript());
}

#[test]
fn no_records_encoding_is_guessed() {
    let record = "{\"text\": \"ış\"}";
    let error = |bytes: Vec<u8>| Sandbox::new().pipe(bytes, REFINE).json()["error"].clone();
    assert_eq!(error(turkish(record)), format!("line 1: not UTF-8; {REMEDY}"));
    assert_eq!(error(utf16(record, u16::to_le_bytes)), format!("line 1: {BINARY}"));
}

#[test]
fn a_damaged_record_is_refused_alone() {
    let narrow = b"{\"text\": \"caf\xc3\xa9\"}\n{\"text\": \"caf\xe9\"}\n{\"text\": \"\"}".to_vec();
    let mut wide = powershell("{\"text\": \"\"}\n{\"text\": \"😀\"}\n{\"text\": \"\"}");
    let half = wide.iter().position(|&byte| byte == 0x3D).unwrap();
    wide.drain(half..half + 2);
    for (bytes, charset) in [(narrow, "UTF-8"), (wide, "UTF-16LE")] {
        let results = Sandbox::new().pipe(bytes, REFINE).json_lines();
        let errors: Vec<_> = results.iter().map(|result| result["error"].as_str()).collect();
        assert_eq!(errors, [None, Some(&*format!("line 2: not {charset}; {REMEDY}")), None]);
    }
}

#[test]
fn a_lookalike_is_named() {
    let results = Sandbox::new().pipe("{“text”: “a”}\n{\"text\":\u{a0}\"a\"}", REFINE).json_lines();
    assert_eq!(
        results[0]["error"],
        "line 1: not valid JSON (column 2): a curly quote stands where a straight one must"
    );
    assert!(results[1]["error"].as_str().unwrap().contains("non-breaking space"));
}

#[test]
fn pretty_printed_json_is_named() {
    let results = Sandbox::new().pipe(format!("{:#}", json!([{"text": "a"}])), REFINE).json_lines();
    assert_eq!(results[0]["error"], "line 1: not a JSON object");
    assert_eq!(results[1]["error"], "line 2: an object that spans lines; each record must be on one line");
}

#[test]
fn a_utf16_record_is_answered_before_the_stream_ends() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&["count", "--jsonl"]).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(&powershell("{\"text\": \"ş\"}\n")).unwrap();
    let answer = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(answer.starts_with("{\"characters\":1,"), "{answer}");
    assert!(child.wait().unwrap().success());
}
