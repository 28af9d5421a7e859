use serde_json::json;

use crate::sandbox::{Sandbox, TIGHT};

const TURKISH: &str = "Giriş sayfasındaki hatayı düzelt.";

#[test]
fn the_default_is_an_exact_o200k_count() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&["count", TIGHT]).output(), "5 tokens, 19 characters (o200k_base)\n");
    let expected = json!({"characters": 19, "tokens": 5, "encoding": "o200k_base", "exact": true});
    assert_eq!(sandbox.run(&["count", "--json", TIGHT]).json(), expected);
}

#[test]
fn a_model_selects_its_encoding() {
    let count = |flag, name| Sandbox::new().run(&["count", "--json", flag, name, TURKISH]).json();
    let older = count("--encoding", "cl100k_base");
    let mut by_model = count("--model", "gpt-4");
    assert!(by_model.as_object_mut().unwrap().remove("cost").is_some());
    assert_eq!(by_model, older);
    assert_eq!(older["characters"], 33);
    assert!(count("--model", "gpt-4o")["tokens"].as_u64() < older["tokens"].as_u64());
}

#[test]
fn an_estimate_is_never_shown_as_a_count() {
    let sandbox = Sandbox::new();
    let shown = sandbox.run(&["count", "--model", "claude-sonnet-4-5", TIGHT]).output();
    assert!(shown.starts_with("about ") && shown.contains("estimate"), "{shown}");
    assert_eq!(sandbox.run(&["count", "--json", "--model", "claude-sonnet-4-5", TIGHT]).json()["exact"], false);
}

#[test]
fn an_unknown_model_asks_for_an_encoding() {
    let run = Sandbox::new().run(&["count", "--model", "mystery-9", TIGHT]);
    run.assert_refused(r#"unknown model "mystery-9"; choose an encoding with --encoding, or pass --tokenizer"#);
}

#[test]
fn several_files_get_a_total_if_they_are_counted_alike() {
    let sandbox = Sandbox::new();
    sandbox.file("a.md", TIGHT).file("old/b.md", "Hello");
    let table = || sandbox.run(&["count", "-f", "a.md", "-f", "old/b.md"]).output();
    let rows = [
        "a.md      5 tokens, 19 characters (o200k_base)\n",
        "old/b.md  1 token, 5 characters (o200k_base)\n",
        "total     6 tokens, 24 characters (o200k_base)\n",
    ];
    assert_eq!(table(), rows.concat());
    sandbox.file("old/hone.toml", "encoding = 'cl100k_base'");
    assert_eq!(table(), format!("{}old/b.md  1 token, 5 characters (cl100k_base)\n", rows[0]));
}

#[test]
fn an_open_model_is_counted_with_its_tokenizer() {
    let sandbox = Sandbox::new();
    let by_words = json!({
        "version": "1.0",
        "pre_tokenizer": {"type": "WhitespaceSplit"},
        "model": {"type": "WordLevel", "vocab": {"?": 0}, "unk_token": "?"},
    });
    sandbox.file("words.json", by_words.to_string());
    let shown = sandbox.run(&["count", "--tokenizer", "words.json", TIGHT]).output();
    assert_eq!(shown, "4 tokens, 19 characters (words.json)\n");
    sandbox.run(&["count", "--tokenizer", "gone.json", TIGHT]).assert_refused("gone.json: no such file");
}
