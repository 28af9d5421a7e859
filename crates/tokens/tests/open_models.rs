//! A `tokenizer.json` counts the whole text and nothing else, whatever the file's settings.

#![cfg(feature = "open-models")]

use prompthone_tokens::{Counter, Error};
use serde_json::{Value, json};

/// A tokenizer with one token per word, and `overrides` in place of its top-level fields.
fn load(overrides: Value) -> Result<Counter, Error> {
    let mut file = json!({
        "version": "1.0",
        "pre_tokenizer": { "type": "Whitespace" },
        "model": { "type": "WordLevel", "unk_token": "?", "vocab": { "?": 0, "[CLS]": 1, "[SEP]": 2, "one": 3 } },
    });
    for (field, value) in overrides.as_object().into_iter().flatten() {
        file[field] = value.clone();
    }
    Counter::from_tokenizer_json("tiny.json", file.to_string().as_bytes())
}

#[test]
fn counts_exactly_under_the_given_label() {
    let counter = load(json!({})).unwrap();
    assert_eq!((counter.label(), counter.is_exact()), ("tiny.json", true));
    assert_eq!(counter.count("one two, three"), Ok(4));
    assert_eq!(counter.count(""), Ok(0));
}

#[test]
fn ignores_truncation() {
    let truncation = json!({ "direction": "Right", "max_length": 2, "strategy": "LongestFirst", "stride": 0 });
    assert_eq!(load(json!({ "truncation": truncation })).unwrap().count("one one one one one"), Ok(5));
}

#[test]
fn ignores_padding() {
    let padding =
        json!({ "strategy": { "Fixed": 16 }, "direction": "Right", "pad_id": 0, "pad_type_id": 0, "pad_token": "?" });
    assert_eq!(load(json!({ "padding": padding })).unwrap().count("one"), Ok(1));
}

#[test]
fn adds_no_special_tokens() {
    let wrapper = json!({ "type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2] });
    assert_eq!(load(json!({ "post_processor": wrapper })).unwrap().count("one"), Ok(1));
}

#[test]
fn reads_special_tokens_as_plain_text() {
    let token = json!({
        "id": 1, "content": "[CLS]", "special": true,
        "single_word": false, "lstrip": false, "rstrip": false, "normalized": false,
    });
    assert_eq!(load(json!({ "added_tokens": [token] })).unwrap().count("[CLS]"), Ok(3));
}

#[test]
fn ignores_dropout() {
    let model = json!({ "type": "BPE", "dropout": 1.0, "vocab": { "a": 0, "b": 1, "ab": 2 }, "merges": ["a b"] });
    assert_eq!(load(json!({ "model": model })).unwrap().count("ab ab"), Ok(2));
}

#[test]
fn a_bad_file_is_a_one_line_error_that_names_it() {
    let results = [
        Counter::from_tokenizer_json("tiny.json", b"\xff not json"),
        Counter::from_tokenizer_json("tiny.json", b"{}"),
        load(json!({ "version": "two\nlines" })),
        load(json!({ "normalizer": { "type": "Precompiled", "precompiled_charsmap": "!" } })),
    ];
    for result in results {
        let message = result.unwrap_err().to_string();
        assert!(message.starts_with("tiny.json is not a valid tokenizer.json: "), "{message}");
        assert_eq!(message.lines().count(), 1, "{message}");
    }
}

#[test]
fn a_text_that_the_tokenizer_rejects_is_an_error() {
    let counter = load(json!({ "model": { "type": "WordLevel", "unk_token": "?", "vocab": { "one": 0 } } })).unwrap();
    assert_eq!(counter.count("one"), Ok(1));
    assert!(counter.count("two").unwrap_err().to_string().starts_with("tiny.json cannot tokenize this text: "));
}
