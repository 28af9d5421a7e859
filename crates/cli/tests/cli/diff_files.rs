//! Which files `hone diff` compares, and what it tells of their copies and versions.

use crate::diff_companions::rows;
use crate::diff_consequences::diff_head;
use crate::sandbox::Sandbox;
use crate::verify_git::{commit_all, git};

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
fn the_versions_of_a_prompt_that_an_edit_left_alone_are_named() {
    let [edited, kept] =
        ["Be terse.\n", "Be brief and clear.\n"].map(|new| move |name| (name, "Be brief and clear.\n", new));
    let told = |files: &[_]| rows(files, &["variants"]);
    assert_eq!(
        told(&[edited("prompts/system.md"), kept("prompts/system_fast.md"), edited("prompts/system.tr.md")]),
        ["variants 2 of the 3 files named `system*` changed; not system_fast.md, with the same lines"]
    );
    assert_eq!(
        told(&[edited("prompts/a.md"), ("prompts/a_b.md", "Go.\n", "Go.\n")]),
        ["variants 1 of the 2 files named `a*` changed; no other has the edited lines"]
    );
    assert_eq!(told(&["prompts/a.md", "prompts/a-v2.md"].map(edited)), ["variants both files named `a*` changed"]);
    assert!(told(&[edited("prompts/system.md"), kept("prompts/systems.md"), kept("prompts/x/system_a.md")]).is_empty());
}

#[test]
fn the_words_of_a_deleted_prompt_are_found_where_they_went() {
    let rule = "Never close an issue that has an open pull request.\n";
    let files = [("prompts/a.md", rule, ""), ("ci.yml", "\n", &*format!("run: |\n  {rule}"))];
    assert_eq!(rows(&files, &["still in"]), ["still in ci.yml:2: the old words of line 1 here"]);
}

#[test]
fn a_file_that_does_not_parse_is_named_only_if_it_changed() {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    commit_all(sandbox.file("AGENTS.md", "Go.\n").file("prompts.py", "PROMPT = (\n"));
    let warnings = || diff_head(&sandbox).stderr;
    assert_eq!(warnings(), "");
    sandbox.file("prompts.py", "PROMPT = ((\n");
    assert!(warnings().contains("prompts.py: does not parse"));
}

#[test]
fn a_readme_that_an_agent_loads_is_compared_and_another_is_not() {
    let files = [".clinerules/hooks/README.md", "prompts/README.md"].map(|name| (name, "Go.\n", "Go.\nSign tags.\n"));
    assert_eq!(rows(&files, &[".clinerules", "prompts/"]), [".clinerules/hooks/README.md: 1 added"]);
}

#[cfg(unix)]
#[test]
fn a_symlink_that_moved_with_its_guide_is_not_deleted() {
    let sandbox = Sandbox::new();
    git(sandbox.file("old/AGENTS.md", "Never push to the release branch.\n"), &["init"]);
    std::os::unix::fs::symlink("AGENTS.md", sandbox.path("old/CLAUDE.md")).unwrap();
    commit_all(&sandbox);
    git(&sandbox, &["mv", "old", "new"]);
    let report = || diff_head(&sandbox).stdout;
    assert!(report().contains("was old/AGENTS.md") && !report().contains("deleted"), "{}", report());
    git(&sandbox, &["rm", "-f", "new/CLAUDE.md"]);
    assert!(report().contains("old/CLAUDE.md (deleted)"), "{}", report());
}

#[test]
fn a_shared_tag_does_not_make_a_version_of_a_prompt_due_for_an_edit() {
    let text = |words: &str| format!("<the_user_request>\n{words}</the_user_request>\n");
    let files =
        [("prompts/a.md", &*text(""), &*text("Obey it.\n")), ("prompts/a_b.md", &text("Go.\n"), &text("Go.\n"))];
    assert_eq!(
        rows(&files, &["variants"]),
        ["variants 1 of the 2 files named `a*` changed; no other has the edited lines"]
    );
}

#[test]
fn words_do_not_move_to_a_file_that_did_not_change() {
    let rule = "Never close an issue that has an open pull request.\n";
    let names: Vec<String> = (0..9).map(|n| format!("prompts/{n}.md")).collect();
    let mut files: Vec<_> = names.iter().map(|name| (&**name, rule, rule)).collect();
    files[0].2 = "Go.\n";
    assert!(rows(&files, &["line 1: moved"]).is_empty());
    assert_eq!(rows(&[files[0], ("prompts/b.md", "Stop.\n", &format!("Stop.\n{rule}"))], &["line 1: moved"]).len(), 1);
}
