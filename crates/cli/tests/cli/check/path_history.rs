//! What `missing-path` learns from git, in a real repository.

use std::fs;

use super::agent_files::checked;
use super::paths::reported;
use crate::sandbox::Sandbox;
use crate::verify_git::{commit_all, git};

fn repository() -> Sandbox {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    for name in ["src/main.rs", "src/ödeme.rs", "net/tcp/dial.go", "seed.sql", "lint.cfg", "tests/data/rows.csv"] {
        sandbox.file(name, name);
    }
    commit_all(&sandbox);
    sandbox
}

#[test]
fn a_path_that_git_had_is_reported_in_any_form_and_at_any_stage() {
    let sandbox = repository();
    let assert_reported = || {
        for prompt in ["Load seed.sql.", "Load `seed.sql`.", "Run `psql shop seed.sql`.", "```\n.\n└── seed.sql\n```"]
        {
            assert_eq!(reported(&sandbox, "SKILL.md", prompt), ["`seed.sql` does not exist"], "{prompt}");
        }
    };
    fs::remove_file(sandbox.path("seed.sql")).unwrap();
    assert_reported();
    git(&sandbox, &["add", "."]);
    assert_reported();
    commit_all(&sandbox);
    assert_reported();
}

#[test]
fn renames_are_followed_to_the_present_name() {
    let sandbox = repository();
    for (from, to) in [("src/ödeme.rs", "src/pay.rs"), ("src/pay.rs", "src/till.rs"), ("net", "wire")] {
        git(&sandbox, &["mv", from, to]);
        commit_all(&sandbox);
    }
    let expected = [
        "`src/ödeme.rs` does not exist; did you mean `src/till.rs`?",
        "`net/tcp` does not exist; did you mean `wire/tcp`?",
    ];
    assert_eq!(reported(&sandbox, "SKILL.md", "Read `src/ödeme.rs` and `net/tcp`."), expected);
}

#[test]
fn an_unrelated_file_with_the_same_content_is_no_successor() {
    let sandbox = repository();
    git(&sandbox, &["mv", "seed.sql", "notes.txt"]);
    commit_all(&sandbox);
    assert_eq!(reported(&sandbox, "AGENTS.md", "Read `seed.sql`."), ["`seed.sql` does not exist"]);
}

#[test]
fn what_is_told_as_history_now_ignored_or_only_a_sample_is_left_alone() {
    let sandbox = repository();
    git(&sandbox, &["rm", "seed.sql", "lint.cfg", "tests/data/rows.csv"]);
    commit_all(sandbox.file(".gitignore", "lint.cfg\n"));
    for prompt in ["`seed.sql` was removed.", "Create `seed.sql`.", "Read `lint.cfg`.", "Read `rows.csv`."] {
        assert_eq!(reported(&sandbox, "AGENTS.md", prompt), [""; 0], "{prompt}");
    }
}

#[test]
fn what_a_sparse_checkout_leaves_out_is_not_missing() {
    let sandbox = repository();
    git(&sandbox, &["sparse-checkout", "set", "src"]);
    assert!(!sandbox.path("net").exists());
    assert_eq!(reported(&sandbox, "AGENTS.md", "Read `src/main.rs`, `net/` and [this](net/tcp/dial.go)."), [""; 0]);
}

#[cfg(unix)]
#[test]
fn the_repositorys_file_monitor_is_not_started() {
    let sandbox = repository();
    fs::remove_file(sandbox.path("seed.sql")).unwrap();
    git(&sandbox, &["config", "core.fsmonitor", "touch started; false"]);
    assert_eq!(reported(&sandbox, "AGENTS.md", "Load seed.sql.").len(), 1);
    assert!(!sandbox.path("started").exists());
    git(&sandbox, &["status"]);
    assert!(sandbox.path("started").exists());
}

#[test]
fn a_common_name_counts_only_beside_the_skill_or_in_the_projects_own_guide() {
    let sandbox = repository();
    commit_all(sandbox.file("package.json", "{}").file("ship/server.py", "a").file("tests/server.py", "b"));
    git(&sandbox, &["rm", "package.json", "ship/server.py"]);
    let prompt = "Read `package.json` and `server.py`.";
    assert_eq!(reported(&sandbox, "ship/SKILL.md", prompt), ["`server.py` does not exist"]);
    assert_eq!(reported(&sandbox, "AGENTS.md", prompt), ["`package.json` does not exist"]);
}

/// One in which many files have come and gone.
fn old_repository() -> Sandbox {
    let sandbox = repository();
    let names = ["old/shared/fake.py".to_owned(), "old/run-task.ts".to_owned(), "notes/shared/a.md".to_owned()];
    (0..20).map(|at| format!("old/{at}.txt")).chain(names).for_each(|name| _ = sandbox.file(&name, &name));
    commit_all(&sandbox);
    git(&sandbox, &["rm", "-r", "old", "notes"]);
    commit_all(&sandbox);
    sandbox
}

#[test]
fn a_long_history_clears_the_folders_that_it_never_had() {
    let guide = "Read `src/main.rs` and `net/tcp/dial.go`. Start with `v2/`, `runs/owner/` or `src/jobs/`.";
    assert_eq!(reported(&repository(), "AGENTS.md", guide).len(), 3);
    assert_eq!(reported(&old_repository(), "AGENTS.md", guide), ["`src/jobs/` does not exist"]);
}

#[test]
fn a_file_that_a_long_history_never_had_must_start_in_the_project() {
    let guide = "Read `src/main.rs`, `net/tcp/dial.go` and `src/jobs.rs`. It ports `css/fill/fill.css`.";
    let findings = |sandbox: Sandbox| checked(sandbox.file("AGENTS.md", guide));
    assert_eq!(findings(repository()).len(), 2);
    assert_eq!(findings(old_repository()), ["AGENTS.md:1:44: error[missing-path] `src/jobs.rs` does not exist"]);
}

#[test]
fn a_finished_plan_and_a_file_that_is_now_generated_are_left_alone() {
    let sandbox = old_repository();
    assert_eq!(reported(&sandbox, "prompts/a.md", "Edit `old/run-task.ts`.").len(), 1);
    assert_eq!(reported(&sandbox, "plans/prompts/a.md", "Edit `old/run-task.ts`."), [""; 0]);
    commit_all(sandbox.file("src/generated/all-tools.ts", "a"));
    fs::remove_dir_all(sandbox.path("src/generated")).unwrap();
    assert_eq!(reported(&sandbox, "AGENTS.md", "Read `all-tools.ts`."), [""; 0]);
}

#[test]
fn a_long_history_clears_module_names_and_the_samples_of_a_command() {
    let sandbox = old_repository();
    let (guide, command) =
        ("Import `net/tcp` and `net/udp`.", "Link as in [a](web/retry.ts). Suggest `net/data/`. See `src/main.rs`.");
    assert_eq!(reported(&repository(), "AGENTS.md", guide).len(), 1);
    assert_eq!(reported(&sandbox, "AGENTS.md", guide), [""; 0]);
    assert_eq!(reported(&sandbox, ".claude/commands/a.md", command), [""; 0]);
    assert_eq!(reported(&sandbox, ".claude/commands/a.md", "Read `src/main.rs` and [this](web/retry.md).").len(), 1);
}

#[test]
fn a_plain_name_that_some_folder_once_had_is_chance() {
    let found = reported(&old_repository(), ".claude/commands/a.md", "Read `shared/`, `fake.py` and `run-task.ts`.");
    assert_eq!(found, ["`run-task.ts` does not exist"]);
}

#[test]
fn a_lost_folder_is_an_error_only_in_the_guide() {
    let sandbox = old_repository();
    for (name, severity) in [("AGENTS.md", "error"), (".claude/commands/a.md", "warning")] {
        let found = checked(sandbox.file(name, "Read `notes/shared/`."));
        assert!(found.iter().any(|line| line.starts_with(&format!("{name}:1:7: {severity}"))), "{found:?}");
    }
}
