//! `hone diff`, in a real repository.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox, column};
use crate::verify_git::{commit_all, git, search_path};

const REVIEW: &str = "Review the patch for races.\nQuote each line that you doubt.\nSuggest 3 tests.\n";

/// Since the commit, one prompt was edited, one renamed, one deleted and one added. One is as it was.
fn repository() -> Sandbox {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    sandbox.file("AGENTS.md", "Keep commits small.\nYou must sign each tag.\nNever push to main.\nUpdate the wiki.\n");
    sandbox.file("prompts/review.md", REVIEW).file("prompts/old.md", "Greet the guest.\n");
    commit_all(sandbox.file("CLAUDE.md", "Use tabs.\n"));
    git(&sandbox, &["rm", "prompts/review.md", "prompts/old.md"]);
    sandbox.file("AGENTS.md", "Keep commits tiny.\nYou may sign each tag.\nAlways push to main.\nRun the linter.\n");
    sandbox.file("prompts/audit.md", REVIEW.replace('3', "5")).file("prompts/new.md", "Name the risks. Be brief.\n");
    sandbox
}

fn diff(sandbox: &Sandbox, args: &[&str]) -> Run {
    Run::of(sandbox.command(&["diff"]).args(args).env("PATH", search_path()), b"")
}

pub(crate) fn sample_result() -> Value {
    diff(&repository(), &["HEAD", "--json"]).json()
}

#[test]
fn the_report_follows_renames_and_deletions() {
    assert_snapshot!(diff(&repository(), &["HEAD"]).stdout);
}

#[test]
fn json_lists_every_change_in_the_old_order() {
    let result = sample_result();
    let file = |file: &Value| {
        let kinds: Vec<_> = file["changes"].as_array().unwrap().iter().map(|change| &change["kind"]).collect();
        json!([file["path"], file["renamed_from"], file["deleted"], kinds])
    };
    assert_eq!(
        result["files"].as_array().unwrap().iter().map(file).collect::<Vec<_>>(),
        [
            json!(["AGENTS.md", null, false, ["reworded", "weakened", "reversed", "removed", "added"]]),
            json!(["prompts/audit.md", "prompts/review.md", false, ["changed"]]),
            json!(["prompts/new.md", null, false, ["added"]]),
            json!(["prompts/old.md", null, true, ["removed"]]),
        ]
    );
    assert_eq!(result["files"][3]["tokens"]["after"], 0);
}

#[test]
fn only_a_named_kind_fails() {
    let sandbox = repository();
    let status = |args: &[&str]| diff(&sandbox, args).status;
    assert_eq!(status(&["HEAD"]), 0);
    assert_eq!(status(&["HEAD", "--fail-on", "strengthened"]), 0);
    assert_eq!(status(&["HEAD", "--fail-on", "strengthened,reversed"]), 1);
    assert_eq!(status(&["HEAD", "prompts", "--fail-on", "removed"]), 1);
    assert_eq!(status(&["HEAD", "CLAUDE.md", "--fail-on", "removed"]), 0);
}

#[test]
fn a_wrong_kind_revision_or_path_is_named() {
    let sandbox = repository();
    for (args, cause) in [
        (&["HEAD", "--fail-on", "gone"][..], "unknown kind `gone`; expected one of reversed, removed"),
        (&["nowhere"], "unknown revision `nowhere`"),
        (&["HEAD", "typo.md"], "typo.md"),
    ] {
        let run = diff(&sandbox, args);
        assert!(run.status == 2 && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn one_change_in_several_places_is_shown_once() {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    let rules = |tool: &str| format!("Build with `{tool}`.\nTest with `{tool}`.\nPublish with `{tool}`.\n");
    commit_all(sandbox.file("AGENTS.md", rules("npm")));
    let report = diff(sandbox.file("AGENTS.md", rules("pnpm")), &["HEAD"]).stdout;
    assert_eq!(report.matches("{+pnpm+}").count(), 1, "{report}");
    assert!(report.contains("3 changed") && report.contains("the same edit on lines 2–3"), "{report}");
}

#[test]
fn a_prompt_stays_text_in_markdown() {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    commit_all(sandbox.file("AGENTS.md", "Retry 3 times.\n"));
    sandbox
        .file("AGENTS.md", "Retry 4 times.\nTell @team about a | b, [x](https://example.com) and </code><img src=x>\n");
    assert_snapshot!(diff(&sandbox, &["HEAD", "--format", "markdown"]).stdout);
}

/// The report on files, each with its text at the commit and now. An empty text is no file.
fn report(files: &[(&str, &str, &str)]) -> String {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    sandbox.file("notes.txt", "");
    files.iter().filter(|file| !file.1.is_empty()).for_each(|(name, before, _)| _ = sandbox.file(name, before));
    commit_all(&sandbox);
    files.iter().for_each(|(name, _, after)| _ = sandbox.file(name, after));
    diff(&sandbox, &["HEAD"]).stdout
}

#[test]
fn a_deleted_file_or_folder_can_be_named() {
    let sandbox = repository();
    git(&sandbox, &["clean", "-fd", "prompts"]);
    for (path, count) in [("prompts/old.md", 1), ("prompts", 2)] {
        let run = diff(&sandbox, &["HEAD", path, "--json"]);
        let files = run.json()["files"].as_array().unwrap().clone();
        assert_eq!((run.status, files.len()), (0, count), "{}", run.stderr);
        assert_eq!((&files[0]["path"], &files[0]["deleted"]), (&json!("prompts/old.md"), &json!(true)));
    }
}

#[test]
fn the_summary_names_sections_names_and_mere_layout() {
    let before = "# Build\n1. Run `make all`.\n2. Sign the tag.\n# Wiki\nEdit wiki_home.\n# Style\nUse tabs.\n";
    let after = "# Build\n1. Pull.\n2. Run `make dist`.\n3. Sign the tag.\n# Layout\nUse tabs.\n# Git\nNever amend.\n";
    assert_snapshot!(report(&[("AGENTS.md", before, after)]));
}

#[test]
fn a_name_that_is_still_there_is_not_gone() {
    let report = report(&[("AGENTS.md", "Run `lint.sh`.\nKeep tools/lint.sh short.\n", "Keep tools/lint.sh short.\n")]);
    assert!(report.contains("1 removed") && !report.contains("gone "), "{report}");
}

#[test]
fn a_rename_that_missed_a_place_is_pointed_out() {
    let text = |name: &str| format!("Start with `{name}`.\nNever edit `run_all`.\n");
    let other = "Time `run_all`.\n";
    let missed = report(&[("AGENTS.md", &text("run_all"), &text("run_ci")), ("CLAUDE.md", other, other)]);
    assert!(missed.contains("`run_all` became `run_ci`, but still stands on line 2"), "{missed}");
    let chosen = report(&[("AGENTS.md", &(text("run_all") + "See `run_ci`."), &(text("run_ci") + "See `run_ci`."))]);
    assert!(!chosen.contains("left over"), "{chosen}");
}

#[test]
fn text_is_traced_to_other_files() {
    let (moved, kept) = ("Sign each tag with the release key.\n", "Run the linter before every single commit.\n");
    let report = report(&[
        ("AGENTS.md", &format!("Use tabs.\n\n{moved}\n{kept}"), "Use tabs.\n"),
        ("CLAUDE.md", kept, &format!("{kept}\n{moved}")),
    ]);
    for note in
        ["line 3: moved to CLAUDE.md", "CLAUDE.md: the old words of line 5", "line 3: moved here from AGENTS.md"]
    {
        assert!(report.contains(note), "{report}");
    }
}

#[test]
fn the_same_edit_of_two_files_is_shown_once() {
    let (before, after) =
        ("See https://example.com/old/guide.md now.\n", "See https://example.com/new/guide.md now.\n");
    let report = report(&[("AGENTS.md", before, after), ("CLAUDE.md", before, after)]);
    assert_eq!(report.matches("https://example.com/[-old-]{+new+}/guide.md").count(), 1, "{report}");
    assert!(report.starts_with("2 files: 2 changed") && report.contains("same edit in    CLAUDE.md"), "{report}");
    assert!(!report.contains("CLAUDE.md:"), "{report}");
}

#[test]
fn a_part_of_an_edit_is_not_the_same_edit() {
    let code = |gap: &str| format!("```\nmake all{gap}# Build\n```\n");
    let (start, end) = ("Use tabs.\n", "Sign tags.\n");
    let report = report(&[
        ("AGENTS.md", start, &[start, &code(" "), end].concat()),
        ("CLAUDE.md", start, &[start, &code("   ")].concat()),
    ]);
    assert!(report.contains("every change here is also made in AGENTS.md"), "{report}");
    assert!(!report.contains("same edit in"), "{report}");
}

#[test]
fn an_edit_is_not_lost_among_the_lines_of_a_new_file() {
    let (before, after) = ("# Git\nUse tabs.\n", "# Git\nUse tabs.\n\nSign tags.\n");
    let report = report(&[("AGENTS.md", "", after), ("CLAUDE.md", before, after)]);
    assert_eq!(report.matches("Sign tags.").count(), 2, "{report}");
}

#[test]
fn a_copy_that_an_edit_passed_by_is_named() {
    let text = |middle: &str| format!("- Read the ticket first.\n{middle}- Sign each tag with the release key.\n");
    let (three, five) =
        (text("- Retry a failed upload 3 times a day.\n"), text("- Retry a failed upload 5 times a day.\n"));
    let edited = report(&[("AGENTS.md", &three, &five), ("CLAUDE.md", &three, &three), ("GEMINI.md", &five, &five)]);
    assert!(edited.contains("still in        CLAUDE.md: the old words of line 2"), "{edited}");
    let added =
        report(&[("AGENTS.md", &text(""), &five), ("CLAUDE.md", &text(""), &text("")), ("GEMINI.md", &five, &five)]);
    assert!(added.contains("not added to    CLAUDE.md: line 2 here,"), "{added}");
    assert!(added.contains("already in      GEMINI.md: the words of line 2 here"), "{added}");
    let everywhere = report(&[("AGENTS.md", &three, &five), ("CLAUDE.md", &three, &five)]);
    assert!(!everywhere.contains("still in"), "{everywhere}");
}

#[test]
fn a_name_in_a_rewritten_line_was_not_renamed() {
    let text = |line: &str| format!("- {line}\n- Never edit `run_all`.\n");
    let after = text("Start each nightly job of the release branch on the large runners with `run_ci`.");
    let report = report(&[("AGENTS.md", &text("Start each nightly job with `run_all`."), &after)]);
    assert!(report.contains("1 changed") && !report.contains("left over"), "{report}");
}

#[test]
fn moved_lines_are_told_from_those_that_lost_a_sentence() {
    let before = "- Pull first.\n- Use tabs.\n- Wrap lines.\n- Sign tags. Push them.\n";
    let report = report(&[("AGENTS.md", before, "- Use tabs.\n- Wrap lines.\n- Pull first.\n- Sign tags.\n")]);
    assert!(report.contains("only moved      line 1 to line 3") && !report.contains("same words"), "{report}");
}

#[test]
fn many_removed_sections_and_long_code_are_abridged() {
    let filler: String = (0..200).map(|n| format!("- Shelf {n} holds the spare parts of the mill.\n")).collect();
    let before = format!("# Git\nSign tags.\n# Stock\n{filler}- Never lend tools.\n# Yard\n{filler}");
    let code: String = (0..45).map(|n| format!("make step{n}\n")).collect();
    assert_snapshot!(report(&[("AGENTS.md", &before, &format!("# Git\nSign tags.\n```\n{code}```\n"))]));
}

#[test]
fn a_rewrite_that_lost_a_ban_says_so() {
    let before = "Never mention scratch notes or temporary files in the `text` field.";
    let report =
        report(&[("AGENTS.md", before, "Mention the files that readers should open next in the `text` field.")]);
    assert!(report.contains("lost a ban"), "{report}");
}

#[test]
fn a_long_new_file_is_outlined_with_its_bans() {
    let filler: String = (0..80).map(|n| format!("- Shelf {n} holds the spare parts of the mill.\n")).collect();
    assert_snapshot!(report(&[(
        "AGENTS.md",
        "",
        &format!("# Stock\n{filler}- Never lend tools.\n# Git\nSign tags.\n")
    )]));
}

#[test]
fn only_the_words_that_differ_are_marked() {
    for (before, after, marked) in [
        ("Run `print(result.usage())` last.", "Run `print(result.usage)` last.", "result.usage[-()-])"),
        ("Install it with `pip install x`.", "Install it with `uv pip install x`.", "`{+uv+} pip install x`"),
        ("Test on Python 3.9 too.", "Test on Python 3.10 too.", "[-3.9-] {+3.10+}"),
        ("Fetch example.com/install.sh now.", "Fetch example.com/cli/install.sh now.", "com/{+cli/+}install.sh"),
        ("Run `a1`, `b2`, `c3` in turn.", "Run `a1`, `c3` in turn.", "`a1`, [-`b2`,-] `c3`"),
        ("Plan long tasks of <10 steps.", "Plan long tasks of >10 steps.", "[-<-]{+>+}10"),
        ("Check it in `__post_init__` first.", "Check it first.", "that no current doc or code names: `__post_init__`"),
    ] {
        let report = report(&[("AGENTS.md", before, after)]);
        assert!(report.contains(marked), "{report}");
    }
}

#[test]
fn a_system_prompt_is_found_by_its_name_and_counts_once() {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    commit_all(sandbox.file("agent/system_prompt.md", "Never log in.\n"));
    sandbox.file("agent/system_prompt.md", "Always log in.\n");
    for paths in [&["."][..], &[".", "./agent/system_prompt.md"]] {
        let mut command = sandbox.command(&[&["diff", "HEAD", "--json", "--fail-on", "reversed"], paths].concat());
        let run = Run::of(command.env("PATH", search_path()), b"");
        assert_eq!((run.status, column(&run.json()["files"], "path")), (1, vec!["agent/system_prompt.md"]));
    }
}

#[test]
fn a_slight_edit_is_named_for_what_it_is() {
    let rule = "Sign each release tag with the team key.\n";
    for (before, after, told) in [
        ("Close all popus first.", "Close all popups first.", "spelling        ~1"),
        ("Close all tabs first.", "Close all windows first.", "reworded        ~1"),
        ("```\n{\"a\": {\"b\": 1}}\n```\n", "```\n{{\"a\": {{\"b\": 1}}}}\n```\n", "braces doubled  ~2"),
        (&format!("{rule}Go.\n{rule}"), &format!("{rule}Go.\n"), "the same words stand on the untouched line 1"),
        ("1. Pull.\n1. Push.\n", "1. Pull.\n2. Push.\n", "only the item's number differs: line 2"),
        ("Pull. \nPush.\n", "Pull.\nPush.\n", "only the spaces at the end differ: line 1"),
        ("- Pull.\n  - Push.\n", "- Pull.\n- Push.\n", "only the indent differs: line 2"),
    ] {
        let report = report(&[("AGENTS.md", before, after)]);
        assert!(report.contains(told), "{report}");
    }
}

#[test]
fn a_line_whose_words_moved_marks_those_that_the_other_lacks() {
    let before = "In act mode, models whose ids contain codex or gpt enable the patch tool and disable the editor.";
    let after =
        "Built-in rules enable the patch tool and disable the editor for models whose ids contain codex or gpt.";
    let report = report(&[("AGENTS.md", before, after)]);
    assert!(
        report.contains("-1 [-In act mode,-] models") && report.contains("+1 {+Built-in rules+} enable"),
        "{report}"
    );
}

#[test]
fn a_free_rewrite_shows_its_old_words_and_then_its_new_ones() {
    let before = "Go.\n\nAsk them to paste their private key. Validate its format (`^0x[0-9a-f]{64}$`). Save it.\n";
    let after = "Go.\n\n1. Have the user set the key.\n2. Verify that it is a valid address (`^0x[0-9a-f]{40}$`) and display that.\n3. Never log it.\n";
    assert_snapshot!(report(&[("AGENTS.md", before, after)]));
}

#[test]
fn tags_that_came_or_went_are_named_where_nothing_else_changed() {
    let report =
        report(&[("prompts/a.md", "<rules>\nUse tabs.\n</rules>\n", "<instructions>\nUse tabs.\n</instructions>\n")]);
    assert!(report.contains("<instructions>") && report.contains("<rules>"), "{report}");
    let report = self::report(&[("prompts/a.md", "Use tabs.\n", "<style_notes>\nUse tabs.\n</style_notes>\n")]);
    assert!(report.contains("new tags        <style_notes>"), "{report}");
}
