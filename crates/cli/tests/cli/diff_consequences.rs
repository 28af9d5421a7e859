//! What `hone diff` finds out about an edit from the rest of the repository.

use crate::sandbox::{Run, Sandbox};
use crate::verify_git::{commit_all, git, search_path};

const TOOLS: &str =
    "max_tabs = 4\n\ndef open_tab():\n    pass\n\ndef close_tab():\n    pass\n\ndef read_page():\n    pass\n";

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
    let report = diff_head(&sandbox).stdout;
    let rows = report.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "));
    rows.filter(|row| labels.iter().any(|label| row.starts_with(label))).collect()
}

#[test]
fn a_finding_is_told_only_if_the_edit_brought_or_mended_it() {
    let texts = ["Read `src/old.py`.\nRead `src/kept.py`.\n", "Be brief.\n\nRead `src/kept.py`.\nRead `src/new.py`.\n"];
    assert_eq!(
        rows("AGENTS.md", texts, &["new finding", "mended"]),
        ["new finding line 4: `src/new.py` does not exist [missing-path]",]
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
        rows("prompts/agent.md", texts, &["new name", "gone names", "gone from file"]),
        [
            "new name `read_page` at src/tools.py:9: def read_page():",
            "new names that no code has: `read_pages`",
            "gone names that the code still has: `close_tab` at src/tools.py:6",
            "gone names that no current doc or code names: `kill_tab`",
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
    let old = "Retry a failed upload of the weekly report twice.\nKeep commits small.\n";
    let compared = |added: &str| rows("AGENTS.md", [old, &format!("{old}{added}\n")], &["compare"]);
    assert_eq!(
        compared("Log each failed upload of the weekly report."),
        ["compare the untouched line 1: Retry a failed upload of the weekly report twice."]
    );
    assert!(compared("Sign each release of the report tool.").is_empty());
}

#[test]
fn a_new_ban_points_at_the_order_that_it_limits() {
    let old = "Always use the file system as the source of truth for your progress.\n";
    let compared = |added: &str| rows("AGENTS.md", [old, &format!("{old}{added}\n")], &["compare"]);
    assert_eq!(compared("Do not use the file system if a task is short, trivial or urgent.").len(), 1);
    assert!(compared("Do not use the file picker if a task is short, trivial or urgent.").is_empty());
}

pub(crate) fn diff_head(sandbox: &Sandbox) -> Run {
    Run::of(sandbox.command(&["diff", "HEAD"]).env("PATH", search_path()), b"")
}

/// The lines of the report, after the first file went to `new`.
fn report(files: &[(&str, &str)], new: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    commit_all(files.iter().fold(&sandbox, |sandbox, (name, text)| sandbox.file(name, text)));
    sandbox.file(files[0].0, new);
    let report = diff_head(&sandbox).stdout;
    report.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[track_caller]
pub(crate) fn assert_tells(files: &[(&str, &str)], new: &str, row: &str) {
    let report = report(files, new);
    assert!(report.iter().any(|line| line == row), "{report:#?}");
}

#[track_caller]
pub(crate) fn assert_omits(files: &[(&str, &str)], new: &str, words: &str) {
    let report = report(files, new);
    assert!(report.len() > 2 && !report.iter().any(|line| line.contains(words)), "{report:#?}");
}

#[test]
fn the_report_says_whom_an_edit_reaches() {
    let (guide, new) = (("AGENTS.md", "Use tabs.\n"), "Use spaces.\n");
    assert_tells(&[guide, ("CLAUDE.md", "@AGENTS.md\n")], new, "loaded by Claude Code, Codex: in every session");
    assert_tells(&[guide, ("CLAUDE.md", "Go.\n")], new, "not loaded by Claude Code: CLAUDE.md loads instead");
    assert_tells(&[("web/AGENTS.md", guide.1)], new, "loaded by Codex: when it starts in web/");
    let skill = |body: &str| format!("---\nname: a\ndescription: A\n---\n{body}");
    let nested = [("web/.claude/skills/a/SKILL.md", &*skill(guide.1))];
    assert_tells(&nested, &skill(new), "loaded by Claude Code: when it is used, if it starts in web/");
    let limit = (".codex/config.toml", "project_doc_max_bytes = 12");
    let cut = "not loaded by Codex: the changes after line 2, where it stops reading";
    assert_tells(&[guide, limit], "Use tabs.\nSign tags.\nRun tests.\n", cut);
    assert_omits(&[("AGENTS.md", "Use tabs.\nSign tags.\n"), limit], "Use a tab.\nSign tags.\n", "not loaded");
    let program = ("app.py", "import os\ntext = load('system.md')\n");
    assert_tells(&[("prompts/system.md", guide.1), program], new, "used in app.py:2");
    for other in
        [("app.py", "# see system.md\n"), ("app.py", "load('docs/system.md')\n"), ("a.toml", "b = 'system.md'")]
    {
        assert_omits(&[("prompts/system.md", guide.1), other], new, "used in");
    }
}

#[test]
fn a_new_import_is_told_with_what_it_costs() {
    let files = [("CLAUDE.md", "Go.\n"), ("a.md", "one two three @b.md\n"), ("b.md", "four five\n")];
    assert_tells(&files, "Go.\n\n@a.md\n", "new import `@a.md` loads another 10 tokens");
    assert_omits(&[("CLAUDE.md", "Go.\n\n@a.md\n"), files[1]], "Stay.\n\n@a.md\n", "new import");
}

#[test]
fn a_changed_value_is_set_against_the_code_and_its_own_line() {
    let files = [("AGENTS.md", "`max_tabs` is 4, so open 4 at once.\n"), ("src/tools.py", TOOLS)];
    let half = "`max_tabs` is 3, so open 4 at once.\n";
    assert_tells(&files, half, "the code has the old value at src/tools.py:1: max_tabs = 4");
    assert_tells(&files, half, "4 became 3, but the line has another 4");
    assert_omits(&files, "`max_tabs` is 3, so open 3 at once.\n", "another");
    let files = [("AGENTS.md", "`max_tabs` is 2.\n"), files[1]];
    assert_tells(&files, "`max_tabs` is 4.\n", "the code agrees at src/tools.py:1: max_tabs = 4");
    assert_omits(&files, "`max_tabs` is 5.\n", "the code");
}

#[test]
fn flags_and_the_names_of_an_example_are_looked_up_too() {
    let cli = (
        "src/cli.py",
        "add('--headed')\nadd('--quiet')\nadd('--token', default='ghp_Zq8LmX2vTr7KpW4nYb6HcJ9dFs3GaE5uRt1V')\n",
    );
    let files = [("AGENTS.md", "Pass `--headed` or `--quiet`.\n"), cli, ("src/tools.py", TOOLS)];
    assert_tells(&files, "Pass `--headed`, `--quiet` or `--fast`.\n", "new names that no code has: `--fast`");
    assert_omits(&files, "Pass `--headed`, `--quiet` or `--token`.\n", "Zq8LmX2v");
    let files = [("AGENTS.md", "```\nopen_tab()\n```\n"), files[2]];
    let new = "```\nopen_tab()\nread_page(first_page)\n```\n";
    assert_tells(&files, new, "new name `read_page` at src/tools.py:9: def read_page():");
    assert_omits(&files, new, "no code has");
}

#[test]
fn a_placeholder_is_no_name_that_the_code_lacks() {
    let files = [("AGENTS.md", "Call `open_tab` and `close_tab`.\n"), ("src/tools.py", TOOLS)];
    assert_omits(&files, "Call `open_tab` and `close_tab`.\nName it `my_tab_here`.\n", "no code has");
}

#[test]
fn paths_that_came_or_went_are_looked_up() {
    let files = [("AGENTS.md", "Read `src/a.py`.\n"), ("src/a.py", ""), ("src/b.py", "")];
    assert_tells(&files, "Read `src/b.py`.\n", "new paths that exist: `src/b.py`");
    assert_tells(&files, "Read `src/b.py`.\n", "gone paths that still exist: `src/a.py`");
    assert_omits(&files, "Read `src/a.py` and `../src/b.py`.\n", "paths that");
}

#[test]
fn a_name_that_changes_sides_and_a_step_keep_their_places() {
    let old = "- Safe actions: `scroll`, `find`, `read`\n- Risky actions: `click`, `send`\n";
    let new = "- Safe actions: `scroll`, `read`\n- Risky actions: `click`, `send`, `find`\n\n1. Solve the puzzle.\n";
    assert_tells(&[("AGENTS.md", old)], new, "`find` moved here from line 1");
    assert_tells(&[("AGENTS.md", old)], new, "added +4 1. Solve the puzzle.");
}

#[test]
fn an_edit_that_another_prompt_had_already_says_so() {
    let [old, new] =
        ["Use the `swap` tool to update each marker.\n", "Use the `replace` tool to update each marker.\n"];
    assert_tells(
        &[("prompts/a.md", old), ("prompts/b.md", new)],
        new,
        "now as in prompts/b.md: the words of line 1 here",
    );
    assert_omits(&[("prompts/a.md", old), ("prompts/b.md", old)], new, "now as in");
}

#[test]
fn a_sample_id_is_shown_and_a_password_is_not() {
    let files = [("AGENTS.md", "Go.\n")];
    assert_tells(&files, "Go.\nPass `--session abc-123`.\n", "added +2 Pass `--session abc-123`.");
    assert_omits(&files, "Go.\nUse `password: abc-123`, `session=Zq8LmX2v`.\n", "abc-123");
    let steps = [("AGENTS.md", "Export the private key: account\n")];
    assert_tells(&steps, "Export the private key: account\n\nRead the account.\n", "added +3 Read the account.");
    assert_omits(&files, "Go.\nUse `session=Zq8LmX2v`.\n", "Zq8LmX2v");
    for plain in [
        "Get API key: https://example.com/new-api-key",
        "Write <secret>the name</secret>",
        "Pass --secret key=value",
        "Send session_id, proxy_country_code.",
        "No signing key is readable until then.",
        "Export the private key: account menu first.",
    ] {
        assert_tells(&files, &format!("Go.\n{plain}\n"), &format!("added +2 {plain}"));
    }
    assert_omits(&files, "Go.\nThe password is account for now.\n", "account");
    assert_omits(&files, "Go.\nAPI key: https://example.com/Zq8LmX2vR7tw\n", "Zq8LmX2vR7tw");
}

#[test]
fn a_path_that_went_with_its_file_was_no_fault() {
    let files = [("AGENTS.md", "Read `src/a.py` and `src/old.py`.\n"), ("src/a.py", "")];
    assert_tells(&files, "Read `src/a.py`.\n", "gone paths that do not exist now: `src/old.py`");
    assert_omits(&files, "Read `src/a.py`.\n", "mended");
    let clash = [("AGENTS.md", "Always use tabs.\nNever use tabs.\n")];
    assert!(report(&clash, "Always use tabs.\n").iter().any(|row| row.starts_with("mended old line 2")));
}

#[test]
fn a_lost_import_is_told_with_what_it_cost() {
    let files = [("CLAUDE.md", "Go.\n\n@a.md\n"), ("a.md", "four five\n")];
    assert_tells(&files, "Go.\n", "gone import `@a.md` loaded another 3 tokens");
    assert_omits(&files, "Stay.\n\n@a.md\n", "gone import");
}

#[test]
fn a_slot_and_a_key_of_the_front_matter_are_no_names_of_the_code() {
    let program = |rest: &str| format!("SYSTEM_PROMPT = f\"You are a helper. Call open_tab or close_tab.{rest}\"\n");
    let files = [("app.py", &*program("")), ("src/tools.py", TOOLS)];
    assert_omits(&files, &program(" Read {self.files.describe()} first."), "no code has");
    assert_omits(&files, &program(" Read {self.files.describe()} first."), "new variables");
    let rule = |key: &str| format!("---\nglobs: a\n{key}---\nCall `open_tab` or `close_tab`.\n");
    assert_omits(&[(".cursor/rules/a.mdc", &rule("")), files[1]], &rule("alwaysApply: true\n"), "no code has");
}

#[test]
fn a_flag_that_went_keeps_its_dashes_apart_from_the_mark() {
    assert_tells(
        &[("AGENTS.md", "Run `tool --quiet open` first.\n")],
        "Run `tool open` first.\n",
        "changed ~1 Run `tool [- --quiet -] open` first.",
    );
}

#[test]
fn a_variable_whose_braces_were_doubled_is_told() {
    let files = [("prompts/a.md", "Use {most} actions.\n")];
    assert_tells(&files, "Use {{most}} actions.\n", "respelt `{most}` no longer has single braces");
    assert_omits(&files, "Use {most} steps.\n", "respelt");
    let filled = "respelt `{most}` now has single braces, so Python's `format` fills it";
    assert_tells(&[("prompts/a.md", "Use {{most}} actions.\n")], files[0].1, filled);
}

#[test]
fn a_brace_that_breaks_a_template_is_told() {
    let [sound, broken] = ["Greet {name}.\nReply {{\"a\": 1}}.\n", "Greet {name}.\nReply {\"a\": 1}.\n"];
    let fails = "template Python's `format` took the old text, and fails at the brace on line 2";
    assert_tells(&[("prompts/a.md", sound)], broken, fails);
    let mended = "template Python's `format` failed at the brace on old line 2, and takes the new text";
    assert_tells(&[("prompts/a.md", broken)], sound, mended);
    assert_omits(
        &[("prompts/a.md", "Greet {{ name }}.\n")],
        "Greet {{ name }}.\n{% if a %}Go.{% endif %}\n",
        "template",
    );
    assert_omits(&[("prompts/a.md", "Greet them.\n")], "Greet them.\nReply {\"a\": 1}.\n", "template");
}

#[test]
fn a_program_does_not_load_a_namesake_in_another_folder() {
    let others = [("web/prompts/system.md", "Go.\n"), ("web/app.py", "load('system.md')\n")];
    assert_omits(&[("cli/prompts/system.md", "Go.\n"), others[0], others[1]], "Stay.\n", "used in");
    assert_tells(&[others[0], others[1], ("cli/prompts/system.md", "Go.\n")], "Stay.\n", "used in web/app.py:1");
}

#[test]
fn a_blank_for_a_key_and_the_name_of_one_are_shown() {
    let line = "Set `API_KEY=bu_...` and `WALLET_PRIVATE_KEY=0x...`, or pass `--api-key bu_xxx`, or both `api_key` and `x402_private_key` here.";
    assert_tells(&[("AGENTS.md", "Go.\n")], &format!("Go.\n{line}\n"), &format!("added +2 {line}"));
}

#[test]
fn a_short_line_that_a_copy_has_elsewhere_is_not_missing_from_it() {
    let (above, below) = ("Open the page in a new tab.\n\n", "Close every tab when you are done.\n");
    let files =
        [("prompts/a.md", &*format!("{above}{below}")), ("prompts/b.md", &*format!("Wait first.\n\n{above}{below}"))];
    assert_omits(&files, &format!("{above}Wait first.\n\n{below}"), "not added");
}

#[test]
fn a_wrapped_sentence_is_not_called_code() {
    let new =
        "Go.\n\nLink to it from everywhere\nelse: the front door of the docs names each page in a table of its own\n";
    assert_omits(&[("AGENTS.md", "Go.\n")], new, "code");
}
