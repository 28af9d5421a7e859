//! What `hone diff` finds out about an edit from the rest of the repository.

use crate::sandbox::{Run, Sandbox};
use crate::verify_git::{commit_all, git, search_path};

const TOOLS: &str = "def open_tab():\n    pass\n\ndef close_tab():\n    pass\n\ndef read_page():\n    pass\n";

/// The rows of the report that have one of the labels, after `file` went from `old` to `new`.
fn rows(file: &str, [old, new]: [&str; 2], labels: &[&str]) -> Vec<String> {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    sandbox
        .file("src/tools.py", TOOLS)
        .file("src/a.py", "close_tab()  # was shut_tab\n")
        .file("tests/test_a.py", "fake_tab = 1\n");
    commit_all(sandbox.file(file, old));
    sandbox.file(file, new);
    let report = Run::of(sandbox.command(&["diff", "HEAD"]).env("PATH", search_path()), b"").stdout;
    let rows = report.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "));
    rows.filter(|row| labels.iter().any(|label| row.starts_with(label))).collect()
}

#[test]
fn a_finding_is_told_only_if_the_edit_brought_or_mended_it() {
    let texts = ["Read `src/old.py`.\nRead `src/kept.py`.\n", "Be brief.\n\nRead `src/kept.py`.\nRead `src/new.py`.\n"];
    assert_eq!(
        rows("AGENTS.md", texts, &["new finding", "mended"]),
        [
            "new finding line 4: `src/new.py` does not exist [missing-path]",
            "mended old line 1: `src/old.py` does not exist [missing-path]"
        ]
    );
    assert!(rows("prompts/a.md", ["List 3 risks.\n", "Please list 4 risks.\n"], &["new finding"]).is_empty());
}

#[test]
fn names_that_came_or_went_are_looked_up_in_the_code() {
    let texts = [
        "Call open_tab first.\nThen call close_tab.\nNever call kill_tab.\n",
        "Call open_tab first.\nUse read_page or read_pages.\n\n```py\nmy_result = 1\n```\n",
    ];
    assert_eq!(
        rows("prompts/agent.md", texts, &["new names", "gone names", "gone from file"]),
        [
            "new names that no code has: `read_pages`",
            "new names that the code has: `read_page` at src/tools.py:7",
            "gone names that the code still has: `close_tab` at src/tools.py:4",
            "gone names that no code has: `kill_tab`",
        ]
    );
}

#[test]
fn a_comment_or_a_test_is_no_place_of_a_name() {
    let texts = ["Call open_tab or read_page.\nCall shut_tab or fake_tab.\n", "Call open_tab or read_page.\n"];
    assert_eq!(rows("prompts/a.md", texts, &["gone"]), ["gone from file `shut_tab`, `fake_tab`"]);
}

#[test]
fn a_path_that_both_versions_name_is_no_news() {
    let texts = ["Read `lib/feed.json`.\n", "Read `lib/feed.json`.\nRead `src/tools.py`.\n"];
    assert!(rows("AGENTS.md", texts, &["new finding"]).is_empty());
}

#[test]
fn a_prompt_about_other_code_is_not_held_to_this_one() {
    let texts = ["Call useState and useMemo.\n", "Call useState and useMemo.\nNever call useEffect or open_tab.\n"];
    assert!(rows("prompts/react.md", texts, &["new names"]).is_empty());
}

#[test]
fn a_template_tells_which_variables_came_and_went() {
    let texts = ["Greet {name} in {city}.\n", "Greet {name} and offer {product}.\n"];
    let labels = ["new variables", "gone variables"];
    assert_eq!(rows("prompts/a.md", texts, &labels), ["new variables `product`", "gone variables `city`"]);
    assert!(rows("AGENTS.md", texts, &labels).is_empty());
}

#[test]
fn an_addition_points_at_what_stands_on_its_subject() {
    let old = "Retry a failed upload of the report twice.\nKeep commits small.\n";
    let compared = |added: &str| rows("AGENTS.md", [old, &format!("{old}{added}\n")], &["compare"]);
    assert_eq!(
        compared("Log each failed upload of a report with its size."),
        ["compare the untouched line 1: Retry a failed upload of the report twice."]
    );
    assert!(compared("Sign each release of the report tool.").is_empty());
}
