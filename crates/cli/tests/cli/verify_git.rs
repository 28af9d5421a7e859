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
    assert_eq!(
        (run.status, run.json()),
        (0, json!({"files": [{"path": "prompts/new.md", "new": true, "deleted": false, "renamed_from": null}]}))
    );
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

const BILLING: &str = "You answer billing questions. Keep replies short. Never reveal prices.\n";

#[test]
fn a_deleted_prompt_fails_at_any_stage() {
    let sandbox = repository();
    commit_all(sandbox.file("web/AGENTS.md", BILLING));
    let assert_fails = |revision: &str| {
        let run = verify_in(&sandbox, "", &["-q", "--git", revision, "."]);
        assert!(
            run.status == 1 && run.stdout.ends_with(&format!("\nweb/AGENTS.md: deleted since {revision}\n")),
            "{run:?}"
        );
    };
    std::fs::remove_dir_all(sandbox.path("web")).unwrap();
    assert_fails("HEAD");
    git(&sandbox, &["add", "."]);
    assert_fails("HEAD");
    commit_all(&sandbox);
    assert_fails("HEAD~1");
    assert_eq!(verify_in(&sandbox, "", &["--git", "HEAD~1", "prompts"]).status, 0);
}

#[test]
fn the_last_prompt_of_a_folder_is_missed_too() {
    let sandbox = repository();
    commit_all(sandbox.file("web/AGENTS.md", BILLING));
    std::fs::remove_file(sandbox.path("web/AGENTS.md")).unwrap();
    let run = verify_in(&sandbox, "web", &["--json", "--git", "HEAD", "."]);
    let entry = json!({"path": "AGENTS.md", "new": false, "deleted": true, "renamed_from": null});
    assert_eq!((run.status, run.json()), (1, json!({"files": [entry]})));
}

#[test]
fn what_is_no_prompt_excluded_or_only_not_checked_out_is_not_missed() {
    let sandbox = repository();
    sandbox.file("hone.toml", "exclude = [\"drafts\"]").file("web/AGENTS.md", BILLING);
    commit_all(sandbox.file("notes.md", BILLING).file("prompts/drafts/a.md", BILLING));
    git(&sandbox, &["rm", "notes.md", "prompts/drafts/a.md"]);
    git(&sandbox, &["sparse-checkout", "set", "prompts"]);
    git(&sandbox, &["rm", "--cached", "AGENTS.md"]);
    let run = verify_in(&sandbox, "", &["-q", "--git", "HEAD", "."]);
    assert_eq!(run.output(), "AGENTS.md: preserved\nprompts/new.md: preserved\nprompts/risk list.md: preserved\n");
}

#[test]
fn a_renamed_prompt_is_compared_with_what_it_was() {
    let sandbox = repository();
    commit_all(sandbox.file("prompts/a.md", BILLING));
    std::fs::rename(sandbox.path("prompts/a.md"), sandbox.path("prompts/b.md")).unwrap();
    sandbox.file("prompts/c.md", "Write a toast for a wedding.\n");
    let verdicts = |input| verify_in(&sandbox, "", &["-q", "--git", "HEAD", input]);
    assert!(verdicts(".").output().contains("\nprompts/b.md (was prompts/a.md): preserved\nprompts/c.md: new since"));

    sandbox.file("prompts/b.md", BILLING.replace("Never reveal", "Reveal"));
    for is_tracked in [false, true] {
        if is_tracked {
            git(&sandbox, &["add", "."]);
        }
        for run in [verdicts("."), verdicts("prompts/b.md")] {
            let is_compared = run.stdout.contains("prompts/b.md (was prompts/a.md): violated\n");
            assert!(run.status == 1 && is_compared && !run.stdout.contains("deleted"), "{run:?}");
        }
    }
}

#[test]
fn prompts_that_are_alike_and_move_together_keep_their_pairs() {
    let sandbox = repository();
    let texts = ["Ask Ada before Bob.\n", "Ask Bob before Ada.\n"];
    commit_all(sandbox.file("prompts/a.md", texts[0]).file("prompts/b.md", texts[1]));
    git(&sandbox, &["rm", "prompts/a.md", "prompts/b.md"]);
    sandbox.file("prompts/x.md", texts[1]).file("prompts/y.md", texts[0]);
    let shown = verify_in(&sandbox, "", &["-q", "--git", "HEAD", "."]).output();
    assert!(shown.ends_with("x.md (was prompts/b.md): preserved\nprompts/y.md (was prompts/a.md): preserved\n"));
}

#[cfg(unix)]
#[test]
fn a_prompt_that_became_a_symlink_is_compared_with_its_target() {
    let sandbox = repository();
    commit_all(sandbox.file("CLAUDE.md", BILLING));
    std::fs::remove_file(sandbox.path("CLAUDE.md")).unwrap();
    std::os::unix::fs::symlink("AGENTS.md", sandbox.path("CLAUDE.md")).unwrap();
    let run = verify_in(&sandbox, "", &["-q", "--git", "HEAD", "."]);
    assert!(run.status == 1 && run.stdout.ends_with("\nCLAUDE.md: violated\n"), "{run:?}");
}

#[test]
fn a_removed_secret_is_not_printed() {
    let sandbox = repository();
    commit_all(sandbox.file("AGENTS.md", "Connect with postgres://app:tR7vq2LmX9@db.internal/shop\n"));
    sandbox.file("AGENTS.md", "Connect with postgres://app:${DB_PASSWORD}@db.internal/shop\n");
    for args in [&["--git", "HEAD", "."][..], &["--json", "--git", "HEAD", "."]] {
        let run = verify_in(&sandbox, "", args);
        assert!(run.stdout.contains("app:**********@db") && !run.stdout.contains("tR7v"), "{run:?}");
    }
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
    without_git.assert_refused("this needs git, which is not on the PATH");
}
