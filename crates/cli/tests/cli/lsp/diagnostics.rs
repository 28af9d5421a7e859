//! What the server shows: diagnostics, hovers and lenses.

use serde_json::{Value, json};

use super::editor::{Editor, PROMPT, codes};
use crate::models::with_model;
use crate::sandbox::{Sandbox, TIGHT, WORDY};

const GUIDE: &str = "# İş 😀\r\n\r\nĞüşı 👩‍💻 ok. Please run the tests. Always use tabs.\r\n\r\nNever use tabs.\r\n\r\n\
    😀 Sessions are in [the guide](docs/gone.md).\r\n";

/// Asserts that the diagnostics are the findings of `hone check .` in the saved file, and gives their rules.
#[track_caller]
pub(super) fn assert_as_checked(sandbox: &Sandbox, editor: &mut Editor, name: &str) -> Vec<String> {
    let (text, report) = (sandbox.read(name), sandbox.run(&["check", "--json", "."]).json());
    let files = report["files"].as_array().unwrap().iter().filter(|file| file["path"] == name);
    let expected = files.flat_map(|file| file["findings"].as_array().unwrap()).map(|finding| {
        let severity = ["error", "warning", "advice"].iter().position(|name| finding["severity"] == *name).unwrap();
        let [start, end] = ["start", "end"].map(|key| finding[key].as_u64().unwrap() as usize);
        json!([
            finding["rule"],
            severity + 1,
            finding["message"],
            start..start + text[start..end].trim_end_matches(['\r', '\n']).len()
        ])
    });
    let diagnostics = editor.open(name, &text);
    let shown = diagnostics
        .iter()
        .map(|it| json!([it["code"], it["severity"], it["message"], editor.span(name, &it["range"])]));
    assert_eq!(shown.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    codes(&diagnostics).into_iter().map(str::to_owned).collect()
}

#[test]
fn the_diagnostics_are_the_findings_of_check_in_every_position_encoding() {
    let sandbox = Sandbox::new();
    sandbox
        .file("AGENTS.md", GUIDE)
        .file("docs/other.md", "")
        .file("prompts/özet 1.md", "😀 İşte. Lütfen raporu özetle.");
    sandbox.file("hone.toml", "severity = { filler = 'warning' }");
    for (offered, chosen) in [
        (json!(["utf-8", "utf-16"]), "utf-8"),
        (json!(["latin-1", "utf-32"]), "utf-32"),
        (json!(["latin-1"]), "utf-16"),
        (Value::Null, "utf-16"),
    ] {
        let mut editor = Editor::able_to(&sandbox, json!({"general": {"positionEncodings": offered}}));
        assert_eq!(editor.unit, chosen);
        assert_eq!(assert_as_checked(&sandbox, &mut editor, "AGENTS.md"), ["filler", "contradiction", "missing-path"]);
        assert_eq!(assert_as_checked(&sandbox, &mut editor, "prompts/özet 1.md"), ["filler"]);
        assert_eq!(codes(&editor.replace("AGENTS.md", "Please run", "Run")), ["contradiction", "missing-path"]);
    }
}

#[test]
fn a_contradiction_shows_its_other_place() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::start(&sandbox);
    let found = editor.open(PROMPT, "Always use tabs.\n\nNever use tabs.\n");
    let other = editor.span(PROMPT, &found[0]["relatedInformation"][0]["location"]["range"]);
    assert!(editor.text(PROMPT)[other].contains("Always use tabs"), "{found:?}");
}

#[test]
fn only_the_files_that_a_search_takes_are_prompts() {
    let sandbox = Sandbox::new();
    sandbox.file("hone.toml", "include = ['notes/*.md']\nexclude = ['old']").file("CLAUDE.md", "@docs/style.md\n");
    sandbox.file("docs/style.md", "");
    let (mut editor, text) = (Editor::start(&sandbox), "Always use tabs. Never use tabs.");
    for name in ["AGENTS.md", "new/prompts/a.txt", "notes/a.md", "docs/style.md"] {
        assert_eq!(codes(&editor.open(name, text)), ["contradiction"], "{name}");
    }
    for name in ["README.md", "old/AGENTS.md", "vendor/AGENTS.md", "main.rs"] {
        assert_eq!((editor.open(name, text), editor.lenses(name)), (vec![], vec![]), "{name}");
    }
}

#[test]
fn closing_a_file_clears_its_diagnostics() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::start(&sandbox);
    assert_eq!(codes(&editor.open(PROMPT, WORDY)), ["filler"]);
    let uri = editor.uri(PROMPT);
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
    assert_eq!(editor.receive(|it| it["params"]["uri"] == uri)["params"]["diagnostics"], json!([]));
}

#[test]
fn a_limit_that_the_prompt_breaks_is_an_error() {
    let sandbox = Sandbox::new();
    let found = Editor::start(sandbox.file("hone.toml", "max-tokens = 2")).open(PROMPT, TIGHT);
    assert_eq!((codes(&found), &found[0]["severity"]), (vec!["max-tokens"], &json!(1)));
}

#[test]
fn the_lens_has_the_tokens_and_the_score_of_check() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::start(sandbox.file(PROMPT, WORDY));
    editor.open(PROMPT, WORDY);
    let score = &sandbox.run(&["check", "--json", PROMPT]).json()["score"];
    let title = format!("6 tokens · score {} of 100, {}", score["total"], score["band"].as_str().unwrap());
    assert_eq!(editor.lenses(PROMPT), [(0, title)]);
    editor.replace(PROMPT, WORDY, TIGHT);
    assert!(editor.lenses(PROMPT)[0].1.starts_with("5 tokens"));
}

#[test]
fn a_hover_explains_the_rule_and_keeps_the_prompts_words_as_text() {
    let sandbox = Sandbox::new();
    sandbox.file("docs/__setup__.md", "");
    let text = "Read [the guide](docs/__setup__.txt) first.\n\nAdd a retry to upload().\n";
    let mut editor = Editor::able_to(&sandbox, json!({"textDocument": {"hover": {"contentFormat": ["markdown"]}}}));
    editor.open("AGENTS.md", text);
    let hover = editor.hover("AGENTS.md", "docs/")["contents"].take();
    let parts: Vec<&str> = hover["value"].as_str().unwrap().split("```").collect();
    assert!(parts[0].starts_with("**missing-path**: A path") && parts[2].contains("wastes its time"), "{hover}");
    assert_eq!(parts.iter().map(|part| part.contains("__setup__")).collect::<Vec<_>>(), [false, true, false]);
    assert_eq!(editor.hover("AGENTS.md", "retry"), Value::Null);

    let mut plain = Editor::start(&sandbox);
    plain.open("AGENTS.md", text);
    let hover = plain.hover("AGENTS.md", "docs/")["contents"].take();
    assert!(hover["kind"] == "plaintext" && hover["value"].as_str().unwrap().starts_with("missing-path: "), "{hover}");
}

#[test]
fn no_model_is_called_and_no_file_is_written() {
    let (sandbox, provider) = with_model([]);
    let mut editor = Editor::start(sandbox.file(PROMPT, WORDY));
    editor.open(PROMPT, WORDY);
    editor.hover(PROMPT, "Please");
    assert_eq!(editor.choose(PROMPT, "Please", "Apply all safe fixes"), [""; 0]);
    editor.leave();
    assert_eq!((provider.received().len(), &*sandbox.read(PROMPT)), (0, WORDY));
}
