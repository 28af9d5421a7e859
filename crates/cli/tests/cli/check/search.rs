use serde_json::json;

use crate::sandbox::{Sandbox, TIGHT, WORDY, column};

pub(super) fn project(files: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in files {
        sandbox.file(name, TIGHT);
    }
    sandbox
}

pub(super) fn checked(sandbox: &Sandbox, args: &[&str]) -> Vec<String> {
    let result = sandbox.run(&[&["check", "--json"], args].concat()).json();
    column(&result["files"], "path").into_iter().map(str::to_owned).collect()
}

#[test]
fn a_folder_is_searched_by_convention_and_honours_gitignore() {
    let prompts = [
        ".claude/agents/reviewer.md",
        ".claude/commands/git/commit.md",
        ".cursor/rules/style.mdc",
        ".cursorrules",
        ".github/agents/planner.md",
        ".github/chatmodes/plan.chatmode.md",
        ".github/copilot-instructions.md",
        ".github/instructions/rust.instructions.md",
        ".github/prompts/review.prompt.md",
        "AGENTS.md",
        "app/CLAUDE.md",
        "app/GEMINI.md",
        "app/chat.prompt",
        "app/chat.prompt.md",
        "app/prompts/deep/system.txt",
        "skills/pdf/SKILL.md",
    ];
    let others = [
        ".claude/settings.json",
        ".git/AGENTS.md",
        ".github/agents/README.md",
        ".github/pull_request_template.md",
        "README.md",
        "app/chat.prompt.ts",
        "app/prompts/README.md",
        "app/prompts/loader.py",
        "build/AGENTS.md",
    ];
    let sandbox = Sandbox::new();
    sandbox.file(".gitignore", "build/\n");
    for name in prompts.iter().chain(&others) {
        sandbox.file(name, TIGHT);
    }
    let found = |folder| sandbox.run(&["check", "--json", folder]).json()["files"].take();
    assert_eq!(column(&found("."), "path"), prompts);
    assert_eq!(column(&found("app/prompts/deep"), "path"), ["app/prompts/deep/system.txt"]);
    assert_eq!(column(&found(".claude/agents"), "path"), [".claude/agents/reviewer.md"]);
}

#[test]
fn a_folder_without_prompts_is_a_warning() {
    let run = Sandbox::new().run(&["check", "--json", "."]);
    assert_eq!(
        (run.status, &*run.stderr),
        (0, "warning: .: no prompt files found, such as AGENTS.md or prompts/*.md; `include` globs add others\n")
    );
    assert_eq!(run.json(), json!({"files": []}));
}

#[test]
fn include_adds_files_and_the_prose_of_folders() {
    let sandbox = project(&["AGENTS.md", "bot/a.md", "bot/b.md", "bot/logo.svg", "docs/bot/c.md", "system.yaml"]);
    sandbox.file("system.yaml", "system: Answer in one sentence.");
    let flags = [".", "--include", "./bot/", "--include", "!b.md", "--include", "*.{yaml,yml}"];
    assert_eq!(checked(&sandbox, &flags), ["AGENTS.md", "bot/a.md", "system.yaml"]);
}

#[test]
fn exclude_is_read_as_gitignore_is_and_the_layers_add_up() {
    let sandbox =
        project(&["AGENTS.md", "app/AGENTS.md", "app/old/AGENTS.md", "app/CLAUDE.md", "node_modules/AGENTS.md"]);
    sandbox.file("hone.toml", "exclude = ['old', '/AGENTS.md']");
    assert_eq!(checked(&sandbox, &["."]), ["app/AGENTS.md", "app/CLAUDE.md"]);
    let flags = [".", "--exclude", "CLAUDE.md", "--exclude", "!old/", "--exclude", "!node_modules"];
    assert_eq!(checked(&sandbox, &flags), ["app/AGENTS.md", "app/old/AGENTS.md", "node_modules/AGENTS.md"]);
}

#[test]
fn globs_start_at_their_own_file_wherever_the_run_starts() {
    let sandbox = project(&["a/AGENTS.md", "b/AGENTS.md", "b/a/AGENTS.md", "b/notes.md", "notes.md"]);
    sandbox.file("../hone.toml", "exclude = ['project/a']").file("b/hone.toml", "include = ['/notes.md']");
    assert_eq!(checked(&sandbox, &["."]), ["b/AGENTS.md", "b/a/AGENTS.md", "b/notes.md"]);
}

#[test]
fn an_excluded_folder_is_neither_rewritten_nor_has_its_config_read() {
    let sandbox = Sandbox::new();
    sandbox.file("hone.toml", "exclude = ['vendor']").file("vendor/hone.toml", "broken");
    sandbox.file("AGENTS.md", WORDY).file("vendor/AGENTS.md", WORDY);
    sandbox.run(&["refine", "--write", "."]).output();
    sandbox.run(&["check", "--fix", "--force-exclude", "vendor/AGENTS.md"]).output();
    assert_eq!([sandbox.read("AGENTS.md"), sandbox.read("vendor/AGENTS.md")], [TIGHT, WORDY]);
}

#[test]
fn what_is_named_is_checked_unless_exclusion_is_forced() {
    let sandbox = project(&["AGENTS.md", "old/deep/AGENTS.md", "old/deep/CLAUDE.md"]);
    sandbox.file("hone.toml", "exclude = ['old/']");
    let named = ["AGENTS.md", "old/deep/AGENTS.md"];
    assert_eq!(checked(&sandbox, &named), named);
    assert_eq!(checked(&sandbox, &["old"]).len(), 2);
    assert_eq!(checked(&sandbox, &[&named[..], &["--force-exclude"]].concat()), ["AGENTS.md"]);

    sandbox.file("hone.toml", "exclude = ['old/']\nforce-exclude = true");
    let run = sandbox.run(&["check", "--json", named[1]]);
    assert_eq!((run.status, run.json(), &*run.stderr), (0, json!({"files": []}), "warning: every input is excluded\n"));
}

#[cfg(unix)]
#[test]
fn a_symlink_is_checked_once_and_never_leads_out_of_the_project() {
    let sandbox = project(&["AGENTS.md", "docs/agents.md", "../outside.md", ".env"]);
    let links = [
        ("CLAUDE.md", "AGENTS.md"),
        ("GEMINI.md", "docs/agents.md"),
        (".cursorrules", "../outside.md"),
        ("SKILL.md", ".env"),
        ("CLAUDE.local.md", "gone.md"),
    ];
    for (link, target) in links {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    assert_eq!(checked(&sandbox, &["."]), ["AGENTS.md", "GEMINI.md"]);
    assert_eq!(checked(&sandbox, &["CLAUDE.md", "AGENTS.md", "./AGENTS.md"]), ["AGENTS.md"]);
}

#[test]
fn a_bad_glob_on_the_command_line_is_refused() {
    let run = Sandbox::new().run(&["check", ".", "--exclude", "a[b"]);
    assert!(run.status == 2 && run.stderr.contains("'a[b' for '--exclude <GLOB>'"), "{run:?}");
}
