//! What `hone diff` finds out about an edit from the docs, the scripts and the packages around the prompt.

use crate::diff_consequences::{assert_omits, assert_tells, diff_head};
use crate::sandbox::Sandbox;
use crate::verify_git::{commit_all, git};

#[test]
fn a_name_that_went_is_sought_in_the_docs_but_not_in_the_changelog() {
    let (guide, new) = (("AGENTS.md", "Go.\nPass `--connect` to attach.\n"), "Go.\n");
    assert_tells(&[guide, ("docs/cli.mdx", "\nUse --connect.\n")], new, "still named `--connect` in docs/cli.mdx:2");
    for other in [("CHANGELOG.md", "Drop --connect.\n"), ("README.md", "Use --connect-all.\n")] {
        assert_tells(&[guide, other], new, "gone names that no current doc or code names: `--connect`");
    }
}

#[test]
fn a_swap_is_set_against_the_other_files() {
    let (guide, new) = (("AGENTS.md", "Ask gpt-4o for help.\n"), "Ask gpt-5 for help.\n");
    let (code, stale) = (("app.py", "ask('gpt-5')\n"), ("README.md", "We use gpt-4o.\n"));
    assert_tells(&[guide, code], new, "swapped in every file: `gpt-4o` to `gpt-5`");
    assert_tells(&[guide, stale], new, "swapped no doc or code has `gpt-5`, and `gpt-4o` is still in README.md:1");
    let both = "swapped `gpt-5` is in 1 file of docs or code, and `gpt-4o` still in README.md:1";
    assert_tells(&[guide, code, stale], new, both);
    assert_omits(&[guide, code], "Ask gpt-4o for advice.\n", "swapped");
}

#[test]
fn a_name_that_the_code_still_has_is_not_left_over() {
    let text = |name: &str| format!("Publish `{name}` first.\nBuild with `bun -F @acme/cli`.\n");
    let (guide, new) = (("AGENTS.md", &*text("@acme/cli")), &text("@acme/tool"));
    assert_tells(&[guide], new, "left over `@acme/cli` became `@acme/tool`, but still stands on line 2");
    assert_omits(&[guide, ("cli/package.json", "{\"name\": \"@acme/cli\"}")], new, "left over");
}

#[test]
fn a_copy_of_a_changed_line_in_the_docs_is_told() {
    let [old, new] = ["auto", "off"].map(|mode| format!("- The mode of the camera is `{mode}` by default.\n"));
    assert_tells(
        &[("AGENTS.md", &old), ("README.md", &old)],
        &new,
        "still in README.md:1: the old words of line 1 here",
    );
    assert_tells(&[("AGENTS.md", &old), ("README.md", &new)], &new, "also in README.md:1: the words of line 1 here");
    let [short, long] = ["", " and sign it"].map(|more| format!("- Tag each release of the tool by hand{more}\n"));
    assert_omits(&[("AGENTS.md", &short), ("README.md", &long)], &long, "still in");
}

#[test]
fn what_still_names_a_deleted_prompt_is_told() {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    commit_all(sandbox.file("prompts/old/a.md", "Go.\n").file("README.md", "See prompts/old/a.md.\n"));
    git(&sandbox, &["rm", "prompts/old/a.md"]);
    let report = diff_head(&sandbox).stdout;
    assert!(report.contains("still named     `prompts/old/a.md` in README.md:1"), "{report}");
}

#[test]
fn a_new_command_is_told_with_what_it_runs() {
    let manifest = |line: &str| format!("{{\"name\": \"{line}\", \"scripts\": {{\"sync\": \"{line} --all\"}}}}");
    let files = [
        ("AGENTS.md", "Use tabs.\n"),
        ("package.json", &*manifest("rsync")),
        ("web/package.json", &*manifest("vite")),
        ("Makefile", "docs:\n\techo\n"),
    ];
    let text = |command: &str| format!("Use tabs.\nRun `{command}` before you commit.\n");
    assert_tells(&files, &text("npm run sync"), "script `sync` in package.json: rsync --all");
    assert_tells(&files, &text("cd web && npm run sync"), "script `sync` in web/package.json: vite --all");
    assert_tells(&files, &text("make docs"), "scripts that exist: `make docs`");
    let again = text("npm run sync") + "Deploy with `npm run sync` too.\n";
    assert_tells(
        &[("AGENTS.md", &text("npm run sync")), files[1]],
        &again,
        "script `sync` in package.json: rsync --all",
    );
    assert_omits(&files, &text("make wiki"), "script");
    assert_omits(&[("AGENTS.md", &text("npm run sync")), files[1]], &text("pnpm run sync"), "script");
}

#[test]
fn the_imports_of_an_example_are_set_against_the_package() {
    let example = |line: &str| format!("Go.\n```python\n{line}\n```\n");
    let files = [
        ("AGENTS.md", &*example("from shop.core import Cart")),
        ("src/shop/__init__.py", "from .carts import Cart\n"),
        ("src/shop/carts.py", "class Cart: ...\n"),
        ("pyproject.toml", ""),
    ];
    let sound = example("from shop import Cart, carts");
    assert_tells(&files, &sound, "sound example the code has what is imported on line 3");
    assert_tells(&files, &sound, "stale example old line 3: there is no module `shop.core`");
    let broken = example("from shop.carts import Basket");
    assert_tells(&files, &broken, "broken example line 3: src/shop/carts.py has no `Basket`");
    assert_omits(&files, &example("from os import Basket"), "broken");
    assert_omits(&files[..3], &broken, "example");
    assert_omits(&[files[0], files[1], ("src/shop/carts.py", "from .base import *\n"), files[3]], &broken, "broken");
}

#[test]
fn a_field_is_a_better_place_of_a_name_than_a_local_variable() {
    let files = [
        ("AGENTS.md", "Call `open_tab` first.\n"),
        ("a.py", "def open_tab():\n    num_pages = 3\n"),
        ("b.py", "class Scroll:\n    num_pages: float\n"),
    ];
    let new = "Call `open_tab` first.\nSet `num_pages`.\n";
    assert_tells(&files, new, "new name `num_pages` at b.py:2: num_pages: float");
    assert_omits(&files[..2], new, "new name");
}

#[test]
fn a_quoted_value_is_set_against_the_default_and_not_its_type() {
    let code = ("a.py", "use_vision: bool | Literal['auto'] = True\n");
    let files = [("AGENTS.md", "`use_vision` is `auto` by default.\n"), code];
    let new = "`use_vision` is `True` by default.\n";
    assert_tells(&files, new, "the code agrees at a.py:1: use_vision: bool | Literal['auto'] = True");
    assert_omits(&files, new, "old value");
}

#[test]
fn an_import_that_went_with_its_file_was_no_fault_and_had_a_cost() {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    commit_all(sandbox.file("CLAUDE.md", "Go.\n\n@prompts/a.md\n").file("prompts/a.md", "four five\n"));
    git(sandbox.file("CLAUDE.md", "Go.\n"), &["rm", "prompts/a.md"]);
    let report = diff_head(&sandbox).stdout;
    assert!(report.contains("`@prompts/a.md` loaded another 3 tokens") && !report.contains("mended"), "{report}");
}

#[test]
fn a_new_literal_is_told_with_its_line_of_code() {
    let (guide, new) = (("AGENTS.md", "Go.\n"), "Go.\nEach run owns one `hook-worker`.\n");
    let row = "new literal `hook-worker` at src/cli.ts:2: start('hook-worker')";
    assert_tells(&[guide, ("src/cli.ts", "\nstart('hook-worker')\n")], new, row);
    for other in [("src/cli.ts", "// no hook-worker\n"), ("README.md", "hook-worker\n")] {
        assert_omits(&[guide, other], new, "new literal");
    }
}

#[test]
fn a_long_file_on_the_same_subject_is_not_the_old_one_renamed() {
    let text = |step: usize| (0..600).map(|n| format!("word{} ", n * step % 601)).collect::<String>();
    for (new, is_renamed) in [(text(1) + "more", true), (text(7), false)] {
        let sandbox = Sandbox::new();
        git(&sandbox, &["init"]);
        commit_all(sandbox.file("prompts/a.md", text(1)));
        git(sandbox.file("prompts/b.md", &new), &["rm", "prompts/a.md"]);
        let report = diff_head(&sandbox).stdout;
        assert_eq!(report.contains("(was prompts/a.md)"), is_renamed, "{report}");
    }
}

#[test]
fn a_finished_edit_is_no_leftover() {
    let call = |more: &str| format!("```\nagent = make_agent('big', 'fast', 'new'{more})\n```\n");
    let files = [("prompts/a.md", &*call("")), ("prompts/b.md", &*call(", name='b'"))];
    assert_omits(&files, &call(", name='a'"), "still in");
    let files = [("AGENTS.md", "Go.\nSee /guide/start.\n"), ("README.md", "See https://example.com/guide/start.\n")];
    assert_tells(&files, "Go.\n", "gone names that no current doc or code names: `/guide/start`");
}

#[test]
fn a_path_that_leads_upwards_is_looked_up() {
    let files = [("app/AGENTS.md", "Go.\n"), ("docs/style.md", "Be brief.\n")];
    assert_tells(&files, "Go.\nRead `../docs/style.md`.\n", "new paths that exist: `../docs/style.md`");
    assert_omits(&files, "Go.\nRead `../../docs/style.md`.\n", "new paths");
}

#[test]
fn an_address_into_the_repository_is_looked_up() {
    let text = |path: &str| format!("Go.\nSee https://github.com/acme/app/blob/main/{path}.\n");
    let files = [("AGENTS.md", "Go.\n"), ("docs/style.md", "Be brief.\n"), ("README.md", "Hello.\n")];
    assert_tells(&files, &text("docs/style.md"), "new paths that exist: `docs/style.md`");
    assert_omits(&files, &text("README.md"), "new paths");
    assert_omits(&[("AGENTS.md", &text("docs/other.md")), files[1]], &text("docs/style.md"), "gone paths");
}

#[test]
fn a_flag_of_git_is_not_sought_in_the_code() {
    let files = [("AGENTS.md", "Pass `--headed` or `--quiet`.\n"), ("cli.py", "add('--headed')\nadd('--quiet')\n")];
    assert_omits(&files, &format!("{}```\ngit rev-parse \\\n  --verify HEAD\n```\n", files[0].1), "no code has");
}

#[test]
fn words_with_a_slash_and_another_librarys_names_are_not_looked_up() {
    let files = [
        ("AGENTS.md", "Read `src/a.py`.\nUse `try/finally`.\n"),
        ("src/a.py", "def run_sync(): ...\ndef open_tab(): ...\n"),
    ];
    assert_omits(&files, "Read `src/a.py`.\n", "gone paths");
    let files = [("AGENTS.md", "Call `open_tab`.\n"), files[1]];
    assert_omits(&files, "Call `open_tab`.\nCall `anyio.to_thread.run_sync`.\n", "new name");
}

#[test]
fn a_new_path_that_only_prompts_name_is_not_doubted() {
    let files = [("AGENTS.md", "Read ./old/a.md first.\n"), ("README.md", "See ./old/a.md.\n")];
    assert_tells(&files, "Read ./new/a.md first.\n", "swapped `./old/a.md` is still in README.md:1");
}

#[test]
fn a_skill_that_moved_with_its_name_had_no_fault() {
    let skill =
        |name: &str| format!("---\nname: {name}\ndescription: Ship a release\n---\nSign each tag and push it.\n");
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    commit_all(sandbox.file(".agents/skills/old/SKILL.md", skill("old")));
    git(sandbox.file(".agents/skills/new/SKILL.md", skill("new")), &["rm", ".agents/skills/old/SKILL.md"]);
    let report = diff_head(&sandbox).stdout;
    assert!(report.contains("(was .agents/skills/old/SKILL.md)") && !report.contains("mended"), "{report}");
}
