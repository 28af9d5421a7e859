//! Changes on disk: to the settings, and to the files that a prompt names.

use serde_json::json;

use super::editor::{Editor, PROMPT, codes};
use crate::sandbox::{Sandbox, WORDY};

fn watching(sandbox: &Sandbox) -> Editor<'_> {
    let able = json!({"didChangeWatchedFiles": {"dynamicRegistration": true}, "codeLens": {"refreshSupport": true}});
    let mut editor = Editor::able_to(sandbox, json!({"workspace": able}));
    let request = editor.receive(|message| message["method"] == "client/registerCapability");
    assert_eq!(request["params"]["registrations"][0]["method"], "workspace/didChangeWatchedFiles");
    editor
}

fn tell_of(editor: &mut Editor, name: &str) {
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": editor.uri(name), "type": 2}]}));
}

#[test]
fn a_change_to_the_settings_changes_the_diagnostics_and_the_lens() {
    let sandbox = Sandbox::new();
    let mut editor = watching(&sandbox);
    assert_eq!(editor.open(PROMPT, WORDY)[0]["severity"], 3);
    sandbox.file("hone.toml", "severity = { filler = 'error' }");
    tell_of(&mut editor, "hone.toml");
    assert_eq!(editor.diagnostics(PROMPT)[0]["severity"], 1);
    sandbox.file("hone.toml", "exclude = ['*.md']");
    tell_of(&mut editor, "hone.toml");
    assert_eq!(editor.diagnostics(PROMPT), [""; 0]);
    editor.receive(|message| message["method"] == "workspace/codeLens/refresh");
}

#[test]
fn a_file_that_appears_is_noticed_even_if_the_editor_does_not_watch() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::start(sandbox.file("docs/other.md", ""));
    assert_eq!(codes(&editor.open(PROMPT, "Read [the guide](docs/setup.md) first.")), ["missing-path"]);
    sandbox.file("docs/setup.md", "");
    assert_eq!(editor.diagnostics(PROMPT), [""; 0]);
}

#[test]
fn broken_settings_are_told_once_and_checking_goes_on_when_they_are_mended() {
    let sandbox = Sandbox::new();
    let mut editor = watching(sandbox.file("hone.toml", "ignroe = []"));
    for name in [PROMPT, "AGENTS.md"] {
        let message = editor.open(name, WORDY)[0]["message"].to_string();
        assert!(message.contains("not checked") && message.contains("ignroe"), "{message}");
    }
    assert_eq!(editor.open("README.md", WORDY), [""; 0]);
    assert_eq!(editor.unread.iter().filter(|message| message["method"] == "window/showMessage").count(), 1);
    sandbox.file("hone.toml", "ignore = []");
    tell_of(&mut editor, "hone.toml");
    assert_eq!(codes(&editor.diagnostics(PROMPT)), ["filler"]);
}

#[test]
fn each_folder_has_its_own_settings_and_a_named_file_stands_in_for_them() {
    let sandbox = Sandbox::new();
    sandbox.file("../other/hone.toml", "ignore = ['filler']").file("loud.toml", "severity = { filler = 'error' }");
    let other = sandbox.path("../other").canonicalize().unwrap().join(PROMPT);
    let other = other.to_str().unwrap();
    let mut editor = Editor::start(&sandbox);
    assert_eq!((editor.open(other, WORDY).len(), editor.open(PROMPT, WORDY).len()), (0, 1));

    let mut editor = Editor::spawn(&sandbox, &["lsp", "--stdio", "--config", "loud.toml"]);
    editor.initialize(json!({}));
    assert_eq!(editor.open(other, WORDY)[0]["severity"], 1);
}
