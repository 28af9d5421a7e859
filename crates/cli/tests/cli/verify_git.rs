//! `hone verify --git`, in a real repository.

use std::process::Command;

use insta::assert_snapshot;
use serde_json::json;

use crate::sandbox::{Run, Sandbox, TIGHT, WORDY};

pub(crate) fn git(sandbox: &Sandbox, args: &[&str]) {
    let mut command = Command::new("git");
    command.current_dir(sandbox.path("")).env_clear().envs(sandbox.environment()).env("PATH", search_path());
    command.env("GIT_CONFIG_NOSYSTEM", "1").args(["-c", "user.name=Ada", "-c", "user.email=ada@example.com"]);
    let output = command.args(args).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

pub(crate) fn search_path() -> std::ffi::OsString {
    std::env::var_os("PATH").unwrap()
}

pub(crate) fn commit_all(sandbox: &Sandbox) {
    git(sandbox, &["add", "."]);
    git(sandbox, &["commit", "-m", "Add prompts"]);
}

/// Since the commit, one prompt was tightened, one was broken and one was added.
fn repository() -> Sandbox {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    commit_all(sandbox.file("AGENTS.md", WORDY).file("prompts/risk list.md", "List at least 3 risks.\n"));
    sandbox.file("AGENTS.md", TIGHT).file("prompts/risk list.md", "List 3 risks.\n").file("prompts/new.md", TIGHT);
    sandbox
}

fn verify_in(sandbox: &Sandbox, folder: &str, args: &[&str]) -> Run {
    Run::of(sandbox.command(&["verify"]).args(args).current_dir(sandbox.path(folder)).env("PATH", search_path()), b"")
}

pub(crate) fn sample_result() -> serde_json::Value {
    verify_in(&repository(), "", &["--json", "--git", "HEAD", "AGENTS.md", "prompts/new.md"]).json()
}

#[test]
fn a_revision_is_read_in_the_encoding_that_is_named() {
    let sandbox = repository();
    commit_all(sandbox.file("AGENTS.md", b"Dosyay\xfd silme.\r\n"));
    sandbox.file("AGENTS.md", "\u{feff}Dosyayı silme.\n");
    let verify = || verify_in(&sandbox, "", &["-q", "--git", "HEAD", "AGENTS.md"]);
    let cause = format!("not UTF-8 (first bad byte on line 1); {}", crate::encodings::REMEDY);
    verify().assert_refused(&format!("AGENTS.md: at the revision: {cause}"));
    sandbox.file("hone.toml", "input-encoding = 'windows-1254'");
    assert_eq!(verify().output(), "AGENTS.md: preserved\n");
}

#[test]
fn each_file_is_compared_with_the_revision() {
    let files = ["--git", "HEAD", "AGENTS.md", "prompts/risk list.md", "prompts/new.md"];
    assert_snapshot!(verify_in(&repository(), "", &files).transcript());
}

#[test]
fn a_subfolder_and_an_older_revision() {
    let sandbox = repository();
    commit_all(&sandbox);
    let verdicts =
        |revision| verify_in(&sandbox, "prompts", &["-q", "--git", revision, "risk list.md", "../AGENTS.md"]);
    assert_eq!(verdicts("HEAD~1").stdout, "risk list.md: violated\n../AGENTS.md: preserved\n");
    assert_eq!(verdicts("HEAD").output(), "risk list.md: preserved\n../AGENTS.md: preserved\n");
}

#[test]
fn a_new_file_is_no_failure() {
    let run = verify_in(&repository(), "", &["--json", "--git", "HEAD", "prompts/new.md"]);
    assert_eq!((run.status, run.json()), (0, json!({"files": [{"path": "prompts/new.md", "new": true}]})));
}

#[test]
fn a_folder_is_searched_and_a_missing_file_does_not_stop_the_rest() {
    let run = verify_in(&repository(), "", &["-q", "--git", "HEAD", "gone.md", "prompts"]);
    assert_eq!(run.stdout, "prompts/new.md: new since HEAD\nprompts/risk list.md: violated\n");
    assert_eq!((run.status, &*run.stderr), (2, "error: gone.md: no such file\n"));
}

#[cfg(unix)]
#[test]
fn a_symlink_is_followed_at_the_revision_too() {
    let sandbox = repository();
    std::os::unix::fs::symlink("AGENTS.md", sandbox.path("CLAUDE.md")).unwrap();
    commit_all(&sandbox);
    assert_eq!(verify_in(&sandbox, "", &["-q", "--git", "HEAD", "CLAUDE.md"]).output(), "CLAUDE.md: preserved\n");
}

#[test]
fn only_a_commit_is_a_revision() {
    let sandbox = repository();
    for revision in ["nowhere", "", "^HEAD", "--all", "--git-dir", "HEAD:prompts", "HEAD; true"] {
        let run = verify_in(&sandbox, "", &[&format!("--git={revision}"), "AGENTS.md", "prompts"]);
        run.assert_refused(&format!("unknown revision `{revision}`"));
    }
}

#[test]
fn what_is_lacking_is_named() {
    let sandbox = Sandbox::new();
    let args = ["verify", "--git", "HEAD", "AGENTS.md"];
    sandbox.file("AGENTS.md", TIGHT).run(&args).assert_refused("AGENTS.md: not in a git repository");
    sandbox.run(&args[..3]).assert_refused("--git needs one or more files or folders");

    git(&sandbox, &["init"]);
    let without_git = Run::of(sandbox.command(&args).env("PATH", sandbox.path("")), b"");
    without_git.assert_refused("--git needs git, which is not on the PATH");
}
