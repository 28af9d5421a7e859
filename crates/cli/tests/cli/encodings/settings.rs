//! The files that are not prompts.

use std::fs;

use serde_json::json;

use super::{Save, UNICODE, powershell, turkish};
use crate::hook::context;
use crate::sandbox::{Sandbox, TIGHT, WORDY};

const CLAUDE: &str = "../.claude/settings.json";

#[test]
fn a_configuration_may_be_saved_in_any_way() {
    let config = "# Ayarlar şöyle\nlanguage = 'en'\nignore = [\n  \"filler\",\n]\n";
    let typed: [(&str, Save); 2] = [
        ("non-breaking", |text| text.replace(' ', "\u{a0}").into()),
        ("curly", |text| text.replace("'en'", "‘en’").replace("\"filler\"", "“filler”").into()),
    ];
    for (name, save) in UNICODE.into_iter().chain(typed) {
        for file in ["hone.toml", "../hone-home/config.toml"] {
            let run = Sandbox::new().file(file, save(config)).pipe(WORDY, &["refine", "-q"]);
            assert_eq!(run.output(), WORDY, "{name}");
        }
    }
}

#[test]
fn other_encodings_are_refused_without_naming_a_flag_that_has_no_say() {
    let sandbox = Sandbox::new();
    let settings = turkish("{\"name\": \"Işıl\"}");
    let install = sandbox.file(CLAUDE, &settings).run(&["hook", "install"]);
    let count = sandbox.file("hone.toml", turkish("# ış")).run(&["count", WORDY]);
    for run in [install, count] {
        let cause = "not UTF-8 (first bad byte on line 1); save it as UTF-8\n";
        assert!(run.status == 2 && run.stderr.ends_with(cause), "{run:?}");
    }
    assert_eq!(fs::read(sandbox.path(CLAUDE)).unwrap(), settings);
}

#[test]
fn a_curly_quote_in_a_sound_line_stays() {
    let sandbox = Sandbox::new();
    sandbox.file("hone.toml", "language = “en”\n[per-file-ignores]\n\"Ada’s.md\" = [\"filler\"]\n");
    sandbox.file("Ada’s.md", WORDY).file("Ada's.md", WORDY);
    assert_eq!(["Ada’s.md", "Ada's.md"].map(|name| sandbox.run(&["refine", name]).output()), [WORDY, TIGHT]);
}

#[test]
fn an_agents_settings_are_saved_as_they_were() {
    let settings = "{\n  \"name\": \"Işıl\"\n}\n";
    let sandbox = Sandbox::new();
    sandbox.file(CLAUDE, settings).run(&["hook", "install"]).output();
    let installed = sandbox.read(CLAUDE);
    for (name, save) in UNICODE {
        sandbox.file(CLAUDE, save(settings)).run(&["hook", "install"]).output();
        if name.ends_with("and LF") {
            assert!(sandbox.read(CLAUDE).contains("UserPromptSubmit"));
            continue;
        }
        assert_eq!(fs::read(sandbox.path(CLAUDE)).unwrap(), save(&installed), "{name}");
        sandbox.run(&["hook", "uninstall"]).output();
        assert_eq!(fs::read(sandbox.path(CLAUDE)).unwrap(), save(settings), "{name}");
    }
}

#[test]
fn settings_that_the_agent_would_refuse_get_the_cause() {
    let sandbox = Sandbox::new();
    for (settings, cause) in [("{“a”: 1}", "curly quote"), ("{\u{a0}\"a\": 1}", "non-breaking space")] {
        for (agent, file) in [("claude", CLAUDE), ("gemini", "../.gemini/settings.json")] {
            let run = sandbox.file(file, settings).run(&["hook", "install", "--agent", agent]);
            assert!(run.status == 2 && run.stderr.contains(cause), "{run:?}");
            assert_eq!(sandbox.read(file), settings);
        }
    }
    let run = sandbox.file(CLAUDE, powershell("{}")).run(&["hook", "install"]);
    assert!(run.stderr.contains("kept as UTF-16LE, but Claude Code may need UTF-8"), "{run:?}");
}

#[test]
fn a_tokenizer_an_old_ledger_and_a_payload_may_be_saved_in_any_way() {
    let model = json!({"type": "WordLevel", "vocab": {"?": 0}, "unk_token": "?"});
    let tokenizer = format!("{:#}", json!({"version": "1.0", "model": model}));
    let ledger = format!("{:#}", json!({"resolutions": [{"timestamp": "2026-01-01T00:00:00Z"}]}));
    let analytics = "{\"ts\": \"2026-01-01T00:00:00Z\", \"word_count\": 1}\n".repeat(2);
    for (name, save) in UNICODE {
        let sandbox = Sandbox::new();
        sandbox.file("t.json", save(&tokenizer)).file("l.json", save(&ledger)).file("a.jsonl", save(&analytics));
        assert_eq!(sandbox.run(&["count", "--json", "--tokenizer", "t.json", WORDY]).json()["tokens"], 1, "{name}");
        let imported = sandbox.run(&["ledger", "import", "l.json", "a.jsonl"]).stderr;
        assert_eq!(imported, "Imported 1 of 1 resolution.\nImported 2 of 2 analytics lines.\n", "{name}");
        let payload = save("{\n\"prompt\": \"şunu düzelt\"\n}");
        assert!(context(&sandbox.pipe(payload, &["hook"])).contains("pronouns=\"şunu\""), "{name}");
    }
}
