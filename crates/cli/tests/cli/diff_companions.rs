//! What `hone diff` tells of the code that a prompt names, or that changed with it.

use crate::diff_consequences::diff_head;
use crate::sandbox::Sandbox;
use crate::verify_git::{commit_all, git};

/// The rows with one of the labels, after each file went from its first text to its second.
pub(crate) fn rows(files: &[(&str, &str, &str)], labels: &[&str]) -> Vec<String> {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    commit_all(files.iter().fold(&sandbox, |sandbox, (name, old, _)| sandbox.file(name, old)));
    files.iter().for_each(|(name, _, new)| _ = sandbox.file(name, new));
    let report = diff_head(&sandbox).stdout;
    assert!(report.contains("tokens"), "{report}");
    let rows = report.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "));
    rows.filter(|row| labels.iter().any(|label| row.starts_with(label))).collect()
}

#[test]
fn a_name_is_placed_where_the_same_change_defined_it() {
    let guide = ("AGENTS.md", "Call `load_user` first.\n", "Call `fetch_user` first.\n");
    let namesake = ("a.py", "def fetch_user():\n    pass\n", "def fetch_user():\n    pass\n");
    let code = ("b.py", "import a\ndef load_user(id):\n    pass\n", "import a\n\ndef fetch_user(id):\n    pass\n");
    assert_eq!(
        rows(&[guide, namesake, code], &["code ", "new name"]),
        ["code gained `fetch_user` at b.py:3: def fetch_user(id):", "code lost from b.py: `load_user`"]
    );
    let caller = ("b.py", "load_user(1)\n", "fetch_user(1)\n");
    assert!(rows(&[guide, namesake, caller], &["code "]).is_empty());
}

#[test]
fn a_name_that_the_code_lost_and_the_prompt_keeps_is_left_over() {
    let guide = ("AGENTS.md", "Go.\nCall `switch_tab` next.\n", "Start.\nCall `switch_tab` next.\n");
    let code = ("a.py", "def switch_tab():\n    pass\n", "def switch():\n    pass\n");
    assert_eq!(
        rows(&[guide, code], &["left over"]),
        ["left over `switch_tab` went from a.py, but still stands on line 2"]
    );
    assert!(rows(&[guide, code, ("b.py", code.1, code.1)], &["left over"]).is_empty());
    assert!(rows(&[guide, ("a.py", code.1, "from b import switch_tab\n")], &["left over"]).is_empty());
}

#[test]
fn a_small_edit_is_shown_the_one_definition_of_what_it_cites() {
    let guide = ("AGENTS.md", "Go.\n", "Go.\nUse the `wait` action if a page loads.\n");
    let code = |name| (name, "def wait(seconds=3):\n    pass\n", "def wait(seconds=3):\n    pass\n");
    assert_eq!(rows(&[guide, code("a.py")], &["cited"]), ["cited `wait` at a.py:1: def wait(seconds=3):"]);
    assert!(rows(&[guide, code("a.py"), code("b.py")], &["cited"]).is_empty());
    assert!(rows(&[("AGENTS.md", "Go.\n", "Go.\nThen wait.\n"), code("a.py")], &["cited"]).is_empty());
}

#[test]
fn a_definition_that_changed_is_told_only_for_an_edited_instruction() {
    let code = ("a.py", "MAX_STEPS = 3\nMAX_TRIES = 1\n", "MAX_STEPS = 5\nMAX_TRIES = 2\n");
    let text = |order: &str| format!("{order} `MAX_STEPS`.\n\nMind `MAX_TRIES`.\n");
    let guide = ("AGENTS.md", &*text("Keep"), &*text("Raise"));
    assert_eq!(rows(&[guide, code], &["code "]), ["code changed `MAX_STEPS` at a.py:1: MAX_STEPS = 5"]);
}

#[test]
fn a_subcommand_counts_only_where_a_parser_is_given_it() {
    let guide = ("AGENTS.md", "Run `tool open`.\n", "Run `tool open`.\nRun `tool upload` next.\n");
    let code = |line: &'static str| rows(&[guide, ("cli.py", "\n", line)], &["code "]);
    assert_eq!(code("sub.add_parser('upload')\n"), ["code gained `upload` at cli.py:1: sub.add_parser('upload')"]);
    assert!(code("def upload():\n    print('upload')\n").is_empty());

    let parser = "cli.command(\"open\")\ncli.command(\"upload\")\n";
    let went = rows(&[("AGENTS.md", guide.2, guide.1), ("cli.ts", parser, parser)], &["gone"]);
    assert_eq!(went, ["gone names that the code still has: `upload` at cli.ts:2"]);
}

#[test]
fn a_description_that_changed_with_an_instruction_is_told() {
    let guide = ("AGENTS.md", "Be brief.\n", "Be brief.\nScroll by an amount of pixels, or by one page height.\n");
    let told =
        |line: &str| rows(&[guide, ("views.py", "\n", &format!("\nstep = Field('{line}')\n"))], &["changed with"]);
    assert_eq!(
        told("The pixels to scroll, or else a page height"),
        ["changed with line 2 here, views.py:2: step = Field('The pixels to scroll, or else a page height')"]
    );
    assert!(told("The page that a user wants to open").is_empty());
}

#[test]
fn a_prompt_in_code_is_not_its_own_companion() {
    let code = |more: &str| format!("SYSTEM_PROMPT = \"\"\"You are a helpful agent.\nAnswer briefly.\n{more}\"\"\"\n");
    let file = ("app.py", &*code(""), &*code("Scroll by an amount of pixels, or by one page height.\n"));
    assert_eq!(rows(&[file], &["changed with", "added"]).len(), 1);
}

#[test]
fn a_secret_in_the_changed_code_is_not_quoted() {
    let guide = ("AGENTS.md", "Go.\n", "Go.\nSet `DB_PASSWORD` first.\n");
    let code = ("a.py", "\n", "DB_PASSWORD = 'Zq8LmX2vR7tw'\n");
    assert_eq!(rows(&[guide, code], &["code "]), ["code gained `DB_PASSWORD` at a.py:1"]);
}

#[test]
fn a_guide_among_the_tests_speaks_of_them() {
    let helpers = "def first_body():\n    pass\ndef last_body():\n    pass\n";
    let placed = |guide| {
        let guide = (guide, "Call `first_body`.\n", "Call `first_body`.\nThen call `last_body`.\n");
        rows(&[guide, ("tests/util.py", helpers, helpers)], &["new name"])
    };
    assert_eq!(placed("tests/AGENTS.md"), ["new name `last_body` at tests/util.py:3: def last_body():"]);
    assert!(placed("AGENTS.md").is_empty());
}

#[test]
fn a_script_that_changed_with_its_instruction_is_shown() {
    let guide = ("AGENTS.md", "Run `npm run lint` for the app.\n", "Run `npm run lint` for the app and the server.\n");
    let manifest = |line: &str| format!("{{\"scripts\": {{\n  \"lint\": \"{line}\"\n}}}}\n");
    let told = |line: &str| rows(&[guide, ("package.json", &manifest("oxlint app"), &manifest(line))], &["script"]);
    assert_eq!(told("oxlint app server"), ["script `lint` in package.json: oxlint app server"]);
    assert!(told("oxlint app").is_empty());
}

#[test]
fn a_field_that_a_doc_defines_is_not_called_missing() {
    let guide = "Use `load_user` and `save_user`.\n";
    let (guide, code) = (("AGENTS.md", guide, &*format!("{guide}Set `pull_number`.\n")), "load_user(save_user)\n");
    let told = |doc| rows(&[guide, ("a.py", code, code), ("schema.md", doc, doc)], &["new names"]);
    assert_eq!(told("No fields.\n"), ["new names that no code has: `pull_number`"]);
    assert!(told("- pull_number: a string\n").is_empty());
}

#[test]
fn a_script_that_still_exists_is_no_gone_name() {
    let manifest = "{\"scripts\": {\"lint\": \"oxlint\"}}";
    let gone = |script: &str| {
        let text = format!("Go.\nRun `npm run {script}` first.\n");
        let files = [("AGENTS.md", &*text, "Go.\n"), ("README.md", &text, &text), ("package.json", manifest, manifest)];
        rows(&files, &["still named", "gone"])
    };
    assert!(gone("lint").is_empty());
    assert_eq!(gone("check"), ["still named `npm run check` in README.md:2"]);
}

#[test]
fn a_new_release_number_is_set_against_the_code() {
    let manifest = ("pyproject.toml", "version = \"1.20.3\"\n", "version = \"1.20.3\"\n");
    let told = |number: &str| {
        rows(&[("AGENTS.md", "Go.\n", &format!("Go.\nInstall version {number}.\n")), manifest], &["new literal"])
    };
    assert_eq!(told("1.20.3"), ["new literal `1.20.3` at pyproject.toml:1: version = \"1.20.3\""]);
    assert!(told("1.20").is_empty());
}

#[test]
fn a_plain_key_that_a_named_file_lost_is_told() {
    let workflow = ("ship.yml", "inputs:\n  branch:\n    type: string\n", "inputs: {}\n");
    let told = |name: &str| {
        let [old, new] = [" -f branch=old", ""].map(|input| format!("Run `gh workflow run {name}{input}`.\n"));
        rows(&[("AGENTS.md", &old, &new), workflow], &["code lost"])
    };
    assert_eq!(told("ship.yml"), ["code lost from ship.yml: `branch`"]);
    assert!(told("test.yml").is_empty());
    let prose = ("AGENTS.md", "Run ship.yml on each branch today.\n", "Run ship.yml today.\n");
    assert!(rows(&[prose, workflow], &["code lost"]).is_empty());
}

#[test]
fn a_lock_file_is_no_code_but_a_name_that_ends_alike_is() {
    let (guide, code) = (("AGENTS.md", "Go.\nCall `load_user` first.\n", "Go.\n"), "load_user: 1\n");
    let is_nowhere = |name| !rows(&[guide, (name, code, code)], &["gone names that no current"]).is_empty();
    let is_lost = |name| !rows(&[guide, (name, code, "\n")], &["code lost"]).is_empty();
    let names = ["block.yml", "locks.yml", "pnpm-lock.yaml", "ci.lock.yml"];
    assert_eq!(names.map(is_nowhere), [false, false, true, true]);
    assert_eq!(names.map(is_lost), [true, true, false, false]);
}
