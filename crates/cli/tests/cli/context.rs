//! `hone context`. `scripts/agents/loading.py` sets it against three real agents.

use insta::assert_snapshot;
use serde_json::Value;

use crate::check::agent_files::tree;
use crate::sandbox::{Sandbox, column};

fn loaded(sandbox: &Sandbox, args: &[&str]) -> [Vec<String>; 3] {
    let result = sandbox.run(&[&["context", "--json"], args].concat()).json();
    ["always", "on_demand", "never"]
        .map(|list| column(&result["agents"][0][list], "path").into_iter().map(str::to_owned).collect())
}

fn repository() -> Sandbox {
    tree(&[
        (
            "CLAUDE.md",
            "# Shop\n\n<!-- For people. -->\n\n## Tests\n\nRun them all before a commit.\n\n## Style\n\n@docs/style.md\n",
        ),
        ("docs/style.md", "Use tabs.\n"),
        ("AGENTS.md", "Be brief.\n"),
        ("api/CLAUDE.md", "Version each route.\n"),
        (".claude/rules/db.md", "---\npaths:\n  - db/**\n---\nName tables in the plural.\n"),
        (".claude/skills/ship/SKILL.md", "---\ndescription: Ship a release.\n---\nTag it, then push the tag.\n"),
        (".codex/config.toml", "project_doc_max_bytes = 4"),
    ])
}

pub(crate) fn sample_result() -> Value {
    repository().run(&["context", "--json", "--model", "gpt-4o"]).json()
}

#[test]
fn the_agents_that_have_files_are_shown_with_bars() {
    assert_snapshot!(repository().run(&["context"]).transcript());
}

#[test]
fn a_request_is_priced() {
    let sandbox = repository();
    sandbox.file("hone.toml", "model = 'gpt-4o'\nprices.gpt-4o.input = 1000000");
    let claude = &sandbox.run(&["context", "--json"]).json()["agents"][0];
    assert_eq!(claude["cost"]["without_caching"].as_f64(), claude["always_tokens"].as_f64());
}

#[test]
fn a_subfolder_adds_its_own_file_and_needs_approval_for_imports_above_it() {
    let [always, on_demand, _] = loaded(&repository(), &["api"]);
    assert_eq!(always, ["CLAUDE.md", "api/CLAUDE.md", ".claude/skills/ship/SKILL.md"]);
    assert_eq!(on_demand, ["docs/style.md", ".claude/rules/db.md", ".claude/skills/ship/SKILL.md"]);
}

#[test]
fn the_agents_that_were_not_tried_follow_their_documents() {
    let sandbox = tree(&[
        ("AGENTS.md", "a"),
        ("api/AGENTS.md", "a"),
        (".github/copilot-instructions.md", "a"),
        (".github/instructions/a.instructions.md", "---\napplyTo: '**/*.ts'\n---\n"),
        (".cursor/rules/a.mdc", "---\nalwaysApply: true\n---\n"),
        (".cursor/rules/b.mdc", "---\nglobs: **/*.ts\n---\n"),
        (".cursor/rules/c.md", "a"),
        (".windsurf/rules/a.md", "---\ntrigger: always_on\n---\n"),
        (".windsurf/rules/b.md", "---\ntrigger: manual\n---\n"),
    ]);
    let of = |agent| loaded(&sandbox, &["api", "--agent", agent]).map(|paths| paths.join(" "));
    assert_eq!(
        of("copilot"),
        [".github/copilot-instructions.md api/AGENTS.md", ".github/instructions/a.instructions.md", ""]
    );
    assert_eq!(of("cursor"), [".cursor/rules/a.mdc AGENTS.md", ".cursor/rules/b.mdc", ".cursor/rules/c.md"]);
    assert_eq!(of("windsurf"), [".windsurf/rules/a.md AGENTS.md", ".windsurf/rules/b.md", ""]);
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_repository_is_read_unless_asked() {
    let sandbox = tree(&[
        ("CLAUDE.md", "@~/own.md\n@../up.md\n@link.md\n"),
        ("../own.md", "a"),
        ("../up.md", "b"),
        ("../far.md", "c"),
    ]);
    sandbox.file("../.claude/CLAUDE.md", "d");
    std::os::unix::fs::symlink("../far.md", sandbox.path("link.md")).unwrap();
    assert_eq!(loaded(&sandbox, &[])[0], ["CLAUDE.md"]);
    let [always, on_demand, _] = loaded(&sandbox, &["--outside"]);
    let names: Vec<&str> = always.iter().chain(&on_demand).filter_map(|path| path.rsplit('/').next()).collect();
    assert_eq!(names, ["CLAUDE.md", "CLAUDE.md", "link.md", "own.md", "up.md"]);
}

#[test]
fn settings_with_comments_and_text_in_another_encoding_are_read_as_the_agent_does() {
    let sandbox = tree(&[(".gemini/settings.json", "{\n// Shared\n\"context\": {\"fileName\": \"AGENTS.md\"}}")]);
    sandbox.file("AGENTS.md", b"Dosyay\xfd silme.\n");
    assert_eq!(loaded(&sandbox, &["--agent", "gemini"])[0], ["AGENTS.md"]);
}

#[test]
fn a_wrong_folder_is_refused() {
    repository().run(&["context", "gone"]).assert_refused("gone: no such file");
    repository()
        .run(&["context", "CLAUDE.md"])
        .assert_refused("CLAUDE.md: not a folder; name the one in which the agent starts");
}
