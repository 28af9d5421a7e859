use insta::assert_snapshot;
use serde_json::json;

use crate::sandbox::{Run, Sandbox};
use crate::verify_git::search_path;

fn repository() -> Sandbox {
    let sandbox = Sandbox::new();
    let files = [
        ".git/HEAD",
        "app/src/auth/mod.rs",
        "app/src/billing/invoice.rs",
        "app/src/parser_v2.rs",
        "app/examples/demo/src/widget.rs",
        "docs/Guide.md",
        "web/client.ts",
    ];
    for name in files {
        sandbox.file(name, "one\ntwo\n");
    }
    sandbox
}

/// The message and hint of each finding in a prompt at `name`.
pub(super) fn reported(sandbox: &Sandbox, name: &str, prompt: &str) -> Vec<String> {
    let args = ["check", "--select", "missing-path", "--format", "concise", name];
    let mut command = sandbox.file(name, prompt).command(&args);
    let shown = Run::of(command.env("PATH", search_path()), b"");
    assert_eq!(shown.status, i32::from(shown.stdout.contains(" error[")), "{shown:?}");
    shown.stdout.lines().map(|line| line.split_once("] ").unwrap().1.to_owned()).collect()
}

#[test]
fn a_stale_path_fails_the_build() {
    let sandbox = repository();
    sandbox.file("AGENTS.md", "# Layout\n\n- Invoices: `app/src/invoice.rs`\n- Sessions: `auth/mod.rs:40`\n");
    assert_snapshot!(sandbox.run(&["check", "-q", "."]).transcript());
}

#[test]
fn the_nearest_match_is_a_file_that_was_moved_renamed_or_respelt() {
    let sandbox = repository();
    let mut rows = vec![
        ("src/invoice.rs", "app/src/billing/invoice.rs"),
        ("app/src/payments/invoice.rs", "app/src/billing/invoice.rs"),
        ("app/src/parser.rs", "app/src/parser_v2.rs"),
        ("app/src/auth.rs", "app/src/auth/mod.rs"),
        ("app/src/biling/", "app/src/billing/"),
        ("web/client.js", "web/client.ts"),
    ];
    // Some file systems ignore case.
    rows.extend((!sandbox.path("docs/guide.md").exists()).then_some(("docs/guide.md", "docs/Guide.md")));
    for (written, nearest) in rows {
        let expected = format!("`{written}` does not exist; did you mean `{nearest}`?");
        assert_eq!(reported(&sandbox, "AGENTS.md", &format!("Read `{written}`.")), [expected]);
    }
    assert_eq!(reported(&sandbox, "AGENTS.md", "Read `app/src/widget.rs`."), ["`app/src/widget.rs` does not exist"]);
}

#[test]
fn a_path_starts_at_the_prompt_or_above_it_or_is_the_end_of_a_real_one() {
    let prompt =
        "Read `src/auth/mod.rs:2`, `docs/Guide.md`, `billing/invoice.rs`, `../web/client.ts` and `web/client`.";
    assert_eq!(reported(&repository(), "app/AGENTS.md", prompt), [""; 0]);
}

#[test]
fn a_link_is_not_the_end_of_a_path_and_its_match_is_spelt_from_the_prompt() {
    let expected = "`Guide.md` does not exist; did you mean `../docs/Guide.md`?";
    assert_eq!(reported(&repository(), "app/AGENTS.md", "Read [the guide](Guide.md)."), [expected]);
}

#[test]
fn what_is_ignored_generated_or_another_projects_is_left_alone() {
    let sandbox = repository();
    sandbox.file(".gitignore", "/docs/api/\n").file("app/.gitignore", "schema.rs\n").file(".gitmodules", "");
    std::fs::create_dir(sandbox.path("app/engine")).unwrap();
    let paths = [
        "docs/api/index.md",
        "app/src/schema.rs",
        "app/target/doc.md",
        "app/engine/lib.rs",
        "app/Page.vue",
        "lib/db.rs",
    ];
    for path in paths {
        assert_eq!(reported(&sandbox, "SKILL.md", &format!("Read `{path}`.")), [""; 0], "{path}");
    }
}

#[test]
fn the_last_file_of_a_folder_is_missed_too() {
    let sandbox = repository();
    std::fs::remove_file(sandbox.path("web/client.ts")).unwrap();
    assert_eq!(reported(&sandbox, "AGENTS.md", "Read `web/client.ts`."), ["`web/client.ts` does not exist"]);
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_project_is_looked_at() {
    let sandbox = repository();
    sandbox.file("../other/notes.md", "one\n");
    std::os::unix::fs::symlink("../other", sandbox.path("linked")).unwrap();
    std::os::unix::fs::symlink("../other/notes.md", sandbox.path("notes.md")).unwrap();
    let prompt = "Read `docs/Guide.md`, ../other/notes.md:9, [this](../other/note.md), linked/notes.md:9, \
                  linked/note.md and notes.md:9.";
    assert_eq!(reported(&sandbox, "AGENTS.md", prompt), [""; 0]);
}

#[test]
fn a_folder_that_is_no_repository_is_a_project_too() {
    let sandbox = Sandbox::new();
    sandbox.file("../shop/src/main.rs", "").file("../shop/.claude/commands/ship.md", "Read `src/tax.rs`.");
    assert!(sandbox.run(&["check", "../shop"]).stdout.contains("`src/tax.rs` does not exist"));
}

#[test]
fn text_belongs_to_the_current_folder_and_a_record_to_none() {
    let (sandbox, prompt) = (repository(), "Read `app/src/parser_v2.rs` and `app/src/tax.rs`.");
    assert_eq!(sandbox.run(&["check", prompt]).status, 1);
    assert_eq!(sandbox.pipe(json!({"text": prompt}).to_string(), &["check", "--jsonl"]).status, 0);
}

#[test]
fn asking_for_the_rule_on_records_gets_a_warning() {
    let (sandbox, record) = (repository(), json!({"text": "Read `app/src/tax.rs`."}).to_string());
    let warns = |rule| sandbox.pipe(&record, &["check", "--jsonl", "--select", rule]).stderr.contains("does not run");
    assert_eq!(["missing-path", "filler"].map(warns), [true, false]);
}

#[test]
fn only_the_projects_own_guide_is_taken_at_its_word() {
    let (sandbox, prompt) = (repository(), "See `app/gone.rs`, `lib/x.rs` and `lib/y.rs`.");
    let names = ["AGENTS.md", ".github/copilot-instructions.md", "SKILL.md", "templates/AGENTS.md"];
    assert_eq!(names.map(|name| reported(&sandbox, name, prompt).len()), [3, 3, 0, 0]);
}

#[test]
fn a_package_does_not_have_another_packages_file() {
    let sandbox = repository();
    sandbox.file("core/src/parser.rs", "").file("net/src/lib.rs", "");
    assert_eq!(reported(&sandbox, "core/AGENTS.md", "Read `src/lib.rs`."), ["`src/lib.rs` does not exist"]);
    assert_eq!(reported(&sandbox, "AGENTS.md", "Read `src/lib.rs`."), [""; 0]);
}

#[test]
fn an_import_of_a_document_starts_at_the_prompt() {
    let expected = "`Guide.md` does not exist; did you mean `docs/Guide.md`?";
    assert_eq!(reported(&repository(), "CLAUDE.md", "@Guide.md\n@docs/Guide.md\n"), [expected]);
}

#[test]
fn a_name_inside_a_module_or_a_compiled_name_is_no_missing_file() {
    let sandbox = repository();
    sandbox.file("app/email.py", "").file("app/main.rs", "");
    for prompt in ["Patch `app/email.send` in tests.", "Import it as `web/client.js`.", "Start at `app/main.go`."] {
        assert_eq!(reported(&sandbox, "AGENTS.md", prompt), [""; 0], "{prompt}");
    }
}

#[test]
fn a_path_may_start_with_the_name_of_the_project() {
    let prompt = "Read `docs/Guide.md`. All is in `project/`, as is `project/web/client.ts`.";
    assert_eq!(reported(&repository(), "AGENTS.md", prompt), [""; 0]);
}
