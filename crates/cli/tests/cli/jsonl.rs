use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, TIGHT, WORDY};

#[test]
fn a_record_gets_the_same_result_as_json_does() {
    let sandbox = Sandbox::new();
    for command in ["refine", "check", "count"] {
        let streamed = sandbox.pipe(json!({"text": WORDY}).to_string(), &[command, "--jsonl"]).output();
        assert_eq!(streamed, sandbox.run(&[command, "--json", WORDY]).output());
    }
}

#[test]
fn results_keep_their_order_across_many_chunks() {
    let text = |id: usize| "word ".repeat(id % 97);
    let mut records: String = (0..5000).map(|id| format!("{}\n", json!({"id": id, "text": text(id)}))).collect();
    records += "oops";
    let mut results = Sandbox::new().pipe(records, &["count", "--jsonl"]).json_lines();
    assert_eq!(results.pop(), Some(json!({"error": "line 5001: not valid JSON (column 1)"})));
    assert_eq!(results.len(), 5000);
    for (id, result) in results.iter().enumerate() {
        assert_eq!((&result["id"], &result["characters"]), (&json!(id), &json!(text(id).len())));
    }
}

#[test]
fn any_id_is_copied_exactly() {
    for id in ["123456789012345678901234567890", "1.50", "null", r#""a\u00e9""#, r#"{"b":1,"a":[2]}"#] {
        let result = Sandbox::new().pipe(format!(r#"{{"text": "", "id": {id}}}"#), &["count", "--jsonl"]).output();
        assert!(result.starts_with(&format!(r#"{{"id":{id},"characters":0"#)), "{result}");
    }
}

#[test]
fn field_names_the_prompt_in_a_file_saved_on_windows() {
    let sandbox = Sandbox::new();
    sandbox.file("in.jsonl", format!("\u{feff}{}\r\n\r\n", json!({"prompt": WORDY, "text": 1})));
    let run = sandbox.run(&["refine", "--jsonl", "--field", "prompt", "in.jsonl"]);
    assert_eq!((run.status, &run.json()["refined"]), (0, &json!(TIGHT)));
}

#[test]
fn a_bad_record_gets_an_error_line_and_the_rest_go_on() {
    let huge = format!(r#"{{"text": "{}"}}"#, "a".repeat(17 << 20));
    let bad: [(&[u8], Value); 7] = [
        (br#"{"text": "a"#, json!({"error": "line 1: not valid JSON (column 11)"})),
        (b"[1]", json!({"error": "line 2: not a JSON object"})),
        (br#"{"id": 7}"#, json!({"id": 7, "error": "line 3: no `text` key"})),
        (br#"{"text": 1}"#, json!({"error": "line 4: `text` is not a string"})),
        (br#"{"text": "\ud800"}"#, json!({"error": "line 5: `text` is not valid Unicode"})),
        (b"{\"text\": \"\xff\"}", json!({"error": format!("line 6: not UTF-8; {}", crate::encodings::REMEDY)})),
        (huge.as_bytes(), json!({"error": "line 7: larger than the limit of 16 MiB"})),
    ];
    let good = json!({"text": WORDY}).to_string();
    let (mut lines, errors): (Vec<_>, Vec<_>) = bad.into_iter().unzip();
    lines.push(good.as_bytes());

    let run = Sandbox::new().pipe(lines.join(&b'\n'), &["refine", "--jsonl"]);
    assert_eq!((run.status, &*run.stderr), (2, "error: <stdin>: 7 bad records; see `error` in the output\n"));
    let mut results = run.json_lines();
    assert_eq!(results.pop().unwrap()["refined"], TIGHT);
    assert_eq!(results, errors);
}

#[test]
fn a_record_is_answered_while_the_next_is_still_arriving() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&["count", "--jsonl"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (id, piece) in ["{\"id\": 0, \"text\": \"a\"}\n{\"id\": 1,", " \"text\": \"b\"}\n"].iter().enumerate() {
        input.write_all(piece.as_bytes()).unwrap();
        assert!(answers.next().unwrap().unwrap().starts_with(&format!("{{\"id\":{id},\"characters\":1,")));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_stream_has_one_source() {
    let sandbox = Sandbox::new();
    sandbox.file("a.jsonl", "").file("b.jsonl", "");
    sandbox
        .run(&["count", "--jsonl", "a.jsonl", "b.jsonl"])
        .assert_refused("--jsonl reads one file, or standard input");
    assert_eq!(sandbox.run(&["count", "--jsonl", "a.jsonl"]).output(), "");
}
