//! Quick fixes, fix-all and "disable here".

use serde_json::json;

use super::editor::{Editor, PROMPT, codes, titles};
use crate::sandbox::{Sandbox, WORDY};

#[test]
fn a_quick_fix_changes_only_its_words_in_every_position_encoding() {
    let sandbox = Sandbox::new();
    for unit in ["utf-8", "utf-16", "utf-32"] {
        let mut editor = Editor::able_to(&sandbox, json!({"general": {"positionEncodings": [unit]}}));
        editor.open(PROMPT, "# İş\r\n\r\nŞu 😀 raporu oku. Lütfen işi özetle.\r\n");
        let actions = editor.actions(PROMPT, "Lütfen", &["quickfix"]);
        assert_eq!(
            (&actions[0]["isPreferred"], &actions[0]["diagnostics"][0]["code"]),
            (&json!(true), &json!("filler"))
        );
        assert_eq!(editor.choose(PROMPT, "Lütfen", titles(&actions)[0]), [""; 0]);
        assert_eq!(editor.text(PROMPT), "# İş\r\n\r\nŞu 😀 raporu oku. İşi özetle.\r\n");
    }
}

#[test]
fn each_choice_of_a_vague_verb_is_a_quick_fix() {
    let (sandbox, text) = (Sandbox::new(), "Handle the form input.");
    let report = sandbox.file(PROMPT, text).run(&["check", "--json", PROMPT]).json();
    let fixes = report["findings"][0]["fixes"].as_array().unwrap();
    let mut expected: Vec<String> =
        fixes.iter().map(|fix| format!("{} (unsafe)", fix["title"].as_str().unwrap())).collect();
    assert!(expected.len() > 1);
    expected.push("Disable vague-verb here".to_owned());

    let mut editor = Editor::start(&sandbox);
    editor.open(PROMPT, text);
    assert_eq!(titles(&editor.actions(PROMPT, "Handle", &[])), expected);
    editor.choose(PROMPT, "Handle", &expected[0]);
    assert_eq!(editor.text(PROMPT), "Validate the form input.");
}

#[test]
fn fix_all_gives_what_check_fix_writes_and_never_an_unsafe_fix() {
    let text =
        "Could you please review the diff?\r\n\r\nHandle the form input. Please list 3 risks. Thanks in advance!\r\n";
    let sandbox = Sandbox::new();
    sandbox.file(PROMPT, text).run(&["check", "--fix", PROMPT]).output();
    assert_ne!(sandbox.read(PROMPT), text);
    let mut editor = Editor::start(sandbox.file("hone.toml", "unsafe-fixes = true"));
    editor.open(PROMPT, text);
    assert_eq!(titles(&editor.actions(PROMPT, "please", &["source.fixAll"])), ["Apply all safe fixes"]);
    assert_eq!(editor.actions(PROMPT, "please", &["source.organizeImports", "quick"]), [""; 0]);
    editor.choose(PROMPT, "diff", "Apply all safe fixes");
    assert_eq!(editor.text(PROMPT), sandbox.read(PROMPT));
    assert_eq!(editor.actions(PROMPT, "diff", &["source"]), [""; 0]);
}

#[test]
fn an_edit_names_its_version_if_the_editor_can_check_it() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::able_to(&sandbox, json!({"workspace": {"workspaceEdit": {"documentChanges": true}}}));
    editor.open(PROMPT, WORDY);
    editor.replace(PROMPT, "auth", "login");
    let edit = &editor.actions(PROMPT, "Please", &[])[0]["edit"];
    assert_eq!(edit["documentChanges"][0]["textDocument"], json!({"uri": editor.uri(PROMPT), "version": 2}));
}

#[test]
fn disabling_silences_one_place_and_keeps_the_indentation_and_line_ends() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::start(&sandbox);
    let found = editor.open(PROMPT, "- Test it:\r\n  Please run the tests.\r\n\r\nPlease list 3 risks.\r\n");
    assert_eq!(codes(&found), ["filler", "filler"]);
    assert_eq!(codes(&editor.choose(PROMPT, "Please run", "Disable filler here")), ["filler"]);
    assert_eq!(
        editor.text(PROMPT),
        "- Test it:\r\n  <!-- hone: disable-next-line filler -->\r\n  Please run the tests.\r\n\r\nPlease list 3 risks.\r\n"
    );
}

#[test]
fn a_comment_never_goes_into_a_fence_or_the_front_matter() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::start(&sandbox);
    let fence = "```sh\ncd app\npsql postgres://app:tR7vq2LmX9@db.internal/shop\n```\n";
    editor.open(PROMPT, fence);
    assert!(!codes(&editor.choose(PROMPT, "tR7", "Disable secret here")).contains(&"secret"));
    assert_eq!(editor.text(PROMPT), format!("<!-- hone: disable-next-line secret -->\n{fence}"));

    let (skill, front) =
        (".claude/skills/ship/SKILL.md", "---\nname: ship\ndescription: Ships: a release # or two\n---\n");
    sandbox.file(skill, "");
    let found = editor.open(skill, &format!("{front}Tag the commit.\n"));
    let words = editor.text(skill)[editor.span(skill, &found[0]["range"])].to_owned();
    assert_eq!(editor.choose(skill, &words, "Disable front-matter for this file"), [""; 0]);
    assert_eq!(editor.text(skill), format!("{front}<!-- hone: disable front-matter -->\nTag the commit.\n"));
}
