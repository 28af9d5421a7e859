//! Prompts that are strings in code and data.

use super::diagnostics::assert_as_checked;
use super::editor::{Editor, codes, titles};
use crate::sandbox::Sandbox;

const DISABLE: &str = "Disable filler for this prompt";
const APP: &str = "import os\r\n\r\nSYSTEM_PROMPT = f\"\"\"\r\n    You are İpek 😀, a \\\"guide\\\" for {city}.\r\n    \
    Please list 3 risks.\r\n\"\"\"\r\nERROR = 'Please try again later.'\r\n\
    REVIEW_PROMPT = 'You are a r\\u00e9viewer. Please review the diff. Always use tabs. Never use tabs.'\r\n";
const FILES: [(&str, &str); 5] = [
    ("app.py", APP),
    ("agent.ts", "const systemPrompt = `You are ${name} 😀.\\nPlease list 3 risks.`;\n"),
    ("agent.yaml", "system_prompt: |\n  You are a guide 😀.\n  Please list 3 risks.\n"),
    ("agent.json", "{\"system_prompt\": \"You are a guide \\ud83d\\ude00.\\nPlease list 3 risks.\"}\n"),
    (".gemini/commands/risks.toml", "prompt = \"Always use tabs.\\nNever use tabs.\"\n"),
];

#[test]
fn the_diagnostics_are_those_of_check_and_fix_all_gives_what_it_writes() {
    for (name, text) in FILES {
        let sandbox = Sandbox::new();
        let mut editor = Editor::start(sandbox.file(name, text));
        let rules = assert_as_checked(&sandbox, &mut editor, name);
        assert_ne!(rules, [""; 0], "{name}");
        if rules[0] == "filler" {
            editor.choose(name, "Please", "Apply all safe fixes");
            sandbox.run(&["check", "--fix", name]);
        }
        assert_eq!(editor.text(name), sandbox.read(name));
    }
}

#[test]
fn each_prompt_has_a_lens_and_a_quick_fix_changes_only_its_own() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::start(&sandbox);
    assert_eq!(codes(&editor.open("app.py", APP)), ["filler", "filler", "contradiction"]);
    assert_eq!(editor.lenses("app.py").iter().map(|(line, _)| *line).collect::<Vec<_>>(), [2, 7]);
    let actions = editor.actions("app.py", "Please review", &["quickfix"]);
    assert_eq!(codes(&editor.choose("app.py", "Please review", titles(&actions)[0])), ["filler", "contradiction"]);
    assert_eq!(editor.text("app.py"), APP.replace("Please review", "Review"));
}

#[test]
fn a_disabling_comment_goes_where_the_language_allows_one() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::start(&sandbox);
    // `@` marks the place of the comment's words, and its line is not there before.
    for (name, after) in [
        ("a.py", "def ask():\r\n    # @\r\n    prompt = '''\r\n    WORDS'''\r\n"),
        ("b.py", "# @\nSYSTEM_PROMPT = \\\n    'WORDS'\n"),
        ("c.py", "# @\nask('''a\n  b''', system='WORDS')\n"),
        ("a.ts", "// @\n// eslint-disable-next-line\nconst systemPrompt = 'WORDS';\n"),
        ("a.tsx", "function Page() {\n  // @\n  return <div>\n    {ask({ system: 'WORDS' })}\n  </div>;\n}\n"),
        ("a.yaml", "note: |+\n  Kept.\n\n# @\nsystem_prompt: >\n  WORDS\n"),
        ("a.toml", "[agent]\n# @\nsystem_prompt = 'WORDS'\n"),
        ("a.jsonc", "{\n  // @\n  \"system_prompt\": \"WORDS\"\n}\n"),
    ] {
        let after = after.replace("WORDS", "You are a guide. Please list 3 risks.");
        let before: String = after.split_inclusive('\n').filter(|line| !line.contains('@')).collect();
        assert_eq!(codes(&editor.open(name, &before)), ["filler"], "{name}");
        assert_eq!(editor.choose(name, "Please", DISABLE), [""; 0]);
        assert_eq!(editor.text(name), after.replace('@', "hone: disable filler"));
    }
}

#[test]
fn plain_json_gets_no_comment() {
    let (sandbox, (name, text)) = (Sandbox::new(), FILES[3]);
    let mut editor = Editor::start(&sandbox);
    editor.open(name, &text.replace('{', "{\n"));
    let actions = editor.actions(name, "Please", &["quickfix"]);
    assert!(actions.len() == 1 && titles(&actions) != [DISABLE], "{actions:?}");
}

#[test]
fn broken_code_is_passed_over_unless_the_settings_name_it() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::start(sandbox.file("hone.toml", "include = ['bot.toml']"));
    let found = editor.open("app.py", APP);
    assert_eq!(editor.replace("app.py", "import os", "import (os"), [""; 0]);
    assert_eq!(editor.replace("app.py", "import (os", "import os"), found);
    let found = editor.open("bot.toml", "prompt = \"Go");
    assert!(found[0]["message"].as_str().unwrap().contains("does not parse as TOML"), "{found:?}");
}

#[test]
fn tests_and_excluded_code_are_left_alone() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::start(sandbox.file("hone.toml", "exclude = ['old.py']"));
    assert_eq!(["test_app.py", "old.py", "app.py"].map(|name| editor.open(name, APP).len()), [0, 0, 3]);
}
