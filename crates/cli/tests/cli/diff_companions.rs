//! What `hone diff` tells of the code and the other versions of a prompt that changed with it.

use crate::sandbox::{Run, Sandbox};
use crate::verify_git::{commit_all, git, search_path};

/// The rows with one of the labels, after each file went from its first text to its second.
fn rows(files: &[(&str, &str, &str)], labels: &[&str]) -> Vec<String> {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    commit_all(files.iter().fold(&sandbox, |sandbox, (name, old, _)| sandbox.file(name, old)));
    files.iter().for_each(|(name, _, new)| _ = sandbox.file(name, new));
    let report = Run::of(sandbox.command(&["diff", "HEAD"]).env("PATH", search_path()), b"").stdout;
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
fn a_copy_that_an_edit_left_behind_or_caught_up_with_is_told() {
    let [short, long] = ["Use tabs.\n", "Use tabs.\nSign tags.\n"];
    let told = |other| rows(&[("AGENTS.md", short, long), ("CLAUDE.md", other, other)], &["was a", "now a", "a copy"]);
    assert_eq!(told(short), ["was a copy of CLAUDE.md"]);
    assert_eq!(told(long), ["now a copy of CLAUDE.md"]);
    assert!(told("Be brief.\n").is_empty());
}

#[test]
fn a_phrase_that_was_replaced_is_found_in_another_sentence() {
    let text = |program: &str| format!("Start it with {program} src/harness/server.ts and wait.\n");
    let told = |doc| rows(&[("AGENTS.md", &text("bun"), &text("node")), ("README.md", doc, doc)], &["still in"]);
    assert_eq!(told("Run bun src/harness/server.ts now.\n"), ["still in README.md:1: \"bun src/harness/server.ts\""]);
    assert!(told("Run node src/harness/server.ts now, and bun later.\n").is_empty());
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
fn the_versions_of_a_prompt_that_an_edit_left_alone_are_named() {
    let [edited, kept] = ["Be terse.\n", "Be brief.\n"].map(|new| move |name| (name, "Be brief.\n", new));
    let told = |files: &[_]| rows(files, &["variants"]);
    assert_eq!(
        told(&[edited("prompts/system.md"), kept("prompts/system_fast.md"), edited("prompts/system.tr.md")]),
        ["variants 2 of the 3 files named `system*` changed; not system_fast.md"]
    );
    assert_eq!(
        told(&[edited("prompts/a.md"), ("prompts/a_b.md", "Go.\n", "Go.\n")]),
        ["variants 1 of the 2 files named `a*` changed; not a_b.md, where the old words do not stand"]
    );
    assert_eq!(told(&["prompts/a.md", "prompts/a-v2.md"].map(edited)), ["variants both files named `a*` changed"]);
    assert!(told(&[edited("prompts/system.md"), kept("prompts/systems.md"), kept("prompts/x/system_a.md")]).is_empty());
}

#[test]
fn a_ban_or_a_must_keeps_its_label_in_a_free_rewrite() {
    let old = "Go on. Always verify that your last step succeeded before you submit forms or navigate to new pages.\n";
    let new = "Go on. Never submit forms or navigate to new pages without confirming the expected changes occurred.\n";
    let labels = |old, new| rows(&[("prompts/a.md", old, new)], &["old must -1", "new ban +1"]).len();
    assert_eq!(labels(old, new), 2);
    assert_eq!(labels(&old.replace("Always verify", "Verify"), &new.replace("Never submit", "We submit")), 0);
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
fn the_words_of_a_deleted_prompt_are_found_where_they_went() {
    let rule = "Never close an issue that has an open pull request.\n";
    let files = [("prompts/a.md", rule, ""), ("ci.yml", "\n", &*format!("run: |\n  {rule}"))];
    assert_eq!(rows(&files, &["still in"]), ["still in ci.yml:2: the old words of line 1 here"]);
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
fn a_file_that_does_not_parse_is_named_only_if_it_changed() {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    commit_all(sandbox.file("AGENTS.md", "Go.\n").file("prompts.py", "PROMPT = (\n"));
    let warnings = || Run::of(sandbox.command(&["diff", "HEAD"]).env("PATH", search_path()), b"").stderr;
    assert_eq!(warnings(), "");
    sandbox.file("prompts.py", "PROMPT = ((\n");
    assert!(warnings().contains("prompts.py: does not parse"));
}

#[test]
fn the_header_of_a_key_hides_its_body_and_not_the_rest_of_the_file() {
    let header = format!("-----BEGIN RSA {} KEY-----", "PRIVATE");
    let old = format!("Set the key:\n\n{header}\nDEK-Info: AES,0F\n\n");
    let new = format!("{old}MIIEpAIBAAKCAQEA7bq0Zq8LmX2vR7tw\nq8Lm==\n\nKeep commits small.\n");
    let added = rows(&[("AGENTS.md", &old, &new)], &["added", "+"]).join("\n");
    assert!(added.contains("Keep commits small.") && !added.contains("q8Lm"), "{added}");
}

#[test]
fn a_new_must_and_two_words_in_different_places_are_no_rewording() {
    let kind = |old, new| rows(&[("AGENTS.md", old, new)], &["reworded"]).len();
    assert_eq!(kind("Run all checks: lint, format and test.\n", "Run all static checks: lint and format.\n"), 0);
    assert_eq!(kind("Before other tools, call `show`.\n", "Before other tools, you must call `show`.\n"), 0);
    assert_eq!(kind("Run all checks: lint and format.\n", "Run all tools: lint and format.\n"), 1);
}

#[test]
fn a_readme_that_an_agent_loads_is_compared_and_another_is_not() {
    let files = [".clinerules/hooks/README.md", "prompts/README.md"].map(|name| (name, "Go.\n", "Go.\nSign tags.\n"));
    assert_eq!(rows(&files, &[".clinerules", "prompts/"]), [".clinerules/hooks/README.md: 1 added"]);
}

#[test]
fn an_item_that_was_split_in_two_is_not_shown_as_one() {
    let old = "- `bun run dev`: Build SDK and run CLI interactively.\n";
    let new = "- `bun run dev`: Build SDK and CLI in development mode.\n- `bun run cli`: Run CLI interactively.\n";
    assert_eq!(rows(&[("AGENTS.md", old, new)], &["+2"]), ["+2 - `bun run cli`: Run CLI interactively."]);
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
fn many_deleted_prompts_are_counted_and_not_quoted() {
    let quoted = |count: usize| {
        let sandbox = Sandbox::new();
        git(&sandbox, &["init"]);
        (0..count).for_each(|n| _ = sandbox.file(&format!("prompts/{n}.md"), &format!("Never open door {n}.\n")));
        commit_all(sandbox.file("AGENTS.md", "Go.\n"));
        git(&sandbox, &["rm", "-r", "prompts"]);
        let report = Run::of(sandbox.command(&["diff", "HEAD"]).env("PATH", search_path()), b"").stdout;
        [" (deleted): 1 removed (1 ban)", "Never open"].map(|words| report.matches(words).count())
    };
    assert_eq!([quoted(5), quoted(6)], [[5, 5], [6, 0]]);
}

#[cfg(unix)]
#[test]
fn a_symlink_that_moved_with_its_guide_is_not_deleted() {
    let sandbox = Sandbox::new();
    git(sandbox.file("old/AGENTS.md", "Never push to the release branch.\n"), &["init"]);
    std::os::unix::fs::symlink("AGENTS.md", sandbox.path("old/CLAUDE.md")).unwrap();
    commit_all(&sandbox);
    git(&sandbox, &["mv", "old", "new"]);
    let report = || Run::of(sandbox.command(&["diff", "HEAD"]).env("PATH", search_path()), b"").stdout;
    assert!(report().contains("was old/AGENTS.md") && !report().contains("deleted"), "{}", report());
    git(&sandbox, &["rm", "-f", "new/CLAUDE.md"]);
    assert!(report().contains("old/CLAUDE.md (deleted)"), "{}", report());
}

#[test]
fn a_comma_that_an_example_of_json_lost_or_regained_is_told() {
    let json = |mark: &str| format!("Answer so:\n{{{{\n  \"goal\": \"...\"{mark}\n  \"steps\": [...]\n}}}}\n");
    let told = |old: &str, new: &str| rows(&[("prompts/a.md", old, new)], &["broken example", "mended"]);
    assert_eq!(told(&json(","), &json("")), ["broken example the JSON lacks a comma after line 3"]);
    assert_eq!(told(&json(""), &json(",")), ["mended the JSON now has the comma that it lacked after line 3"]);
    assert!(told(&json(""), &(json("") + "Be brief.\n")).is_empty());
    assert!(told("Go.\n", "Go.\n```yaml\nkeys:\n  \"a\": \"x\"\n  \"b\": \"y\"\n```\n").is_empty());
}
