//! What the search of a folder leaves out, and what it must not.

use super::search::{checked, project};
use crate::sandbox::{Run, Sandbox, TIGHT, WORDY, column};
use crate::verify_git::{git, search_path};

const OWN: [&str; 7] = [
    ".claude/commands/vendor/audit.md",
    ".claude/skills/fixtures/SKILL.md",
    "AGENTS.md",
    "prompts/data/analyst.md",
    "prompts/examples/a.md",
    "tests/AGENTS.md",
    "tests/e2e/CLAUDE.md",
];
const LEFT_OUT: [&str; 11] = [
    "ThirdParty/AGENTS.md",
    "clone/AGENTS.md",
    "conda/share/SKILL.md",
    "module/AGENTS.md",
    "prompts/evals/utterances.txt",
    "py312/src/AGENTS.md",
    "src/__fixtures__/AGENTS.md",
    "tests/data/app/AGENTS.md",
    "tests/prompts/a.md",
    "third_party/prompts/a.md",
    "vendor/lib/AGENTS.md",
];

fn mixed_project() -> Sandbox {
    let sandbox = project(&["clone/.git/HEAD", "conda/conda-meta/history", "module/.git", "py312/pyvenv.cfg"]);
    for name in OWN.iter().chain(&LEFT_OUT) {
        sandbox.file(name, WORDY);
    }
    sandbox
}

#[test]
fn test_data_and_other_projects_are_not_rewritten() {
    let sandbox = mixed_project();
    sandbox.run(&["refine", "--write", "."]).output();
    assert_eq!(OWN.map(|name| sandbox.read(name)), [TIGHT; OWN.len()]);
    assert_eq!(LEFT_OUT.map(|name| sandbox.read(name)), [WORDY; LEFT_OUT.len()]);
}

#[test]
fn what_is_left_out_can_be_asked_for() {
    let sandbox = mixed_project();
    let named = checked(&sandbox, &["clone", "prompts/evals", "vendor"]);
    assert_eq!(named, ["clone/AGENTS.md", "prompts/evals/utterances.txt", "vendor/lib/AGENTS.md"]);

    let mut found = checked(&sandbox, &[".", "--exclude=!{clone,evals,vendor}", "--include=tests/prompts/*.md"]);
    found.retain(|path| !OWN.contains(&path.as_str()));
    assert_eq!(
        found,
        ["clone/AGENTS.md", "prompts/evals/utterances.txt", "tests/prompts/a.md", "vendor/lib/AGENTS.md"]
    );
}

#[test]
fn a_tool_that_names_files_leaves_out_the_same_ones() {
    let names = ["--force-exclude", "prompts/evals/utterances.txt", "tests/AGENTS.md", "vendor/lib/AGENTS.md"];
    assert_eq!(checked(&mixed_project(), &names), ["tests/AGENTS.md"]);
}

#[test]
fn in_a_repository_an_environment_is_left_out_whether_or_not_it_was_committed() {
    let committed = ["app/AGENTS.md", "conda/AGENTS.md", "conda/conda-meta/history", "py/AGENTS.md", "py/pyvenv.cfg"];
    let sandbox = project(&committed);
    git(&sandbox, &["init"]);
    git(&sandbox, &["add", "."]);
    for name in ["app/env/AGENTS.md", "app/env/pyvenv.cfg", "app/new/AGENTS.md", "clone/AGENTS.md", "clone/.git/HEAD"] {
        sandbox.file(name, TIGHT);
    }
    let run = Run::of(sandbox.command(&["check", "--json", "."]).env("PATH", search_path()), b"");
    assert_eq!(column(&run.json()["files"], "path"), ["app/AGENTS.md", "app/new/AGENTS.md"]);
}

#[test]
fn a_tracked_prompt_is_checked_though_an_ignore_file_matches_it() {
    let sandbox = project(&["CLAUDE.md", "build/AGENTS.md", "build/notes.md", "build/vendor/AGENTS.md"]);
    sandbox.file(".gitignore", "CLAUDE.md\nbuild/\n").file("build/old/AGENTS.md", TIGHT).file("build/SKILL.md", TIGHT);
    git(&sandbox, &["init"]);
    git(&sandbox, &["add", "--force", "."]);
    std::fs::remove_file(sandbox.path("build/SKILL.md")).unwrap();
    sandbox.file("app/CLAUDE.md", TIGHT).file("build/GEMINI.md", TIGHT);

    let check = |folder, path: &std::ffi::OsStr| {
        Run::of(sandbox.command(&["check", "--json", folder, "--exclude", "old"]).env("PATH", path), b"")
    };
    assert_eq!(column(&check(".", &search_path()).json()["files"], "path"), ["CLAUDE.md", "build/AGENTS.md"]);
    let without_git = check(".", sandbox.path("app").as_os_str()).stderr;
    assert!(without_git.starts_with("warning: .: `git ls-files` failed, so tracked files"), "{without_git}");
}
