//! The plugin's files are valid, and agree with the binary.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::help;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// Each skill's text, by the name of its folder.
fn skills() -> BTreeMap<String, String> {
    let folders = fs::read_dir(root().join("plugin/skills")).unwrap().map(Result::unwrap);
    let read = |folder: &fs::DirEntry| fs::read_to_string(folder.path().join("SKILL.md")).unwrap();
    let skills: BTreeMap<_, _> =
        folders.map(|folder| (folder.file_name().into_string().unwrap(), read(&folder))).collect();
    assert!(skills.keys().eq(["compile", "pronoun-resolver"]));
    skills
}

/// Code spans, and the lines of fenced blocks.
fn code(markdown: &str) -> impl Iterator<Item = &str> {
    markdown.split('`').skip(1).step_by(2).flat_map(str::lines)
}

#[test]
fn the_marketplace_leads_to_the_plugin_of_this_version() {
    let marketplace = json(&root().join(".claude-plugin/marketplace.json"));
    assert!(marketplace["name"] == "prompthone" && marketplace["owner"]["name"].is_string());
    let [entry] = &marketplace["plugins"].as_array().unwrap()[..] else { panic!("{marketplace}") };
    let folder = entry["source"].as_str().unwrap().strip_prefix("./").unwrap();
    let plugin = json(&root().join(folder).join(".claude-plugin/plugin.json"));
    assert!(entry["name"] == "prompthone" && plugin["name"] == "prompthone");
    assert_eq!(plugin["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(plugin["license"], env!("CARGO_PKG_LICENSE"));
}

#[test]
fn the_plugin_registers_the_mcp_server() {
    let expected = serde_json::json!({"mcpServers": {"prompthone": {"command": "hone", "args": ["mcp"]}}});
    assert_eq!(json(&root().join("plugin/.mcp.json")), expected);
}

#[test]
fn each_skill_has_portable_front_matter() {
    for (folder, text) in skills() {
        let front_matter = text.strip_prefix("---\n").unwrap().split_once("\n---\n").unwrap().0;
        let fields: BTreeMap<&str, &str> = front_matter.lines().map(|line| line.split_once(": ").unwrap()).collect();
        assert_eq!(fields["name"], folder);
        assert!((1..=1024).contains(&fields["description"].len()));
        for (key, value) in fields {
            assert!(["name", "description", "license", "compatibility"].contains(&key), "{folder}: {key}");
            let is_plain_yaml =
                value.starts_with(char::is_alphabetic) && !value.contains(": ") && !value.contains(" #");
            assert!(is_plain_yaml, "{folder}: {value}");
        }
    }
}

#[test]
fn the_commands_and_flags_in_the_skills_exist() {
    let helps = help::of_every_command();
    for (skill, text) in skills() {
        // A flag that stands alone may belong to any command that the skill has named.
        let mut named: Vec<&help::Help> = Vec::new();
        for code in code(&text).filter(|code| code.starts_with("hone ") || code.starts_with("--")) {
            let words: Vec<&str> = code.split_whitespace().collect();
            if words[0] == "hone" {
                let command: Vec<&str> =
                    words[1..].iter().copied().take_while(|word| word.chars().all(char::is_lowercase)).collect();
                named.push(helps.iter().find(|help| help.command == command).expect(code));
            }
            let owners = if words[0] == "hone" { &named[named.len() - 1..] } else { &named[..] };
            for flag in words.iter().filter(|word| word.starts_with("--")) {
                assert!(owners.iter().any(|help| help.long_flags.iter().any(|known| known == flag)), "{skill}: {code}");
            }
        }
        assert!(!named.is_empty(), "{skill} names no command");
    }
}
