//! What `hone diff` finds out about an edit from earlier commits.

use crate::sandbox::{Run, Sandbox};
use crate::verify_git::{git, search_path};

const START: &str = "Use tabs.\nRetry an upload 3 times.\n";
const BAN: &str = "Never push to the release branch.\n";

/// The guide went through these texts, each with its commit's subject.
fn repository(versions: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    for (text, subject) in versions {
        git(sandbox.file("AGENTS.md", text), &["add", "."]);
        git(&sandbox, &["commit", "--date", "2025-03-04T12:00:00Z", "-m", subject]);
    }
    sandbox
}

/// The rows about commits, without their ids.
fn rows(sandbox: &Sandbox, folder: &str, now: &str) -> Vec<String> {
    sandbox.file(&format!("{folder}/AGENTS.md"), now);
    let report = Run::of(sandbox.command(&["diff", "HEAD", folder]).env("PATH", search_path()), b"").stdout;
    assert!(report.contains("AGENTS.md: "), "{report}");
    let row = |row: &str| {
        let (start, rest) = row.split_once(" of 2025-03-04, ")?;
        Some(format!("{} {rest}", start.rsplit_once(' ')?.0.trim()))
    };
    report.lines().filter_map(row).collect()
}

#[test]
fn a_lost_rule_is_told_with_the_commit_that_wrote_it() {
    let sandbox = repository(&[(START, "Add the guide"), (&format!("{START}{BAN}"), "Stop pushes to releases")]);
    assert_eq!(
        rows(&sandbox, ".", &format!("Be brief.\n{START}")),
        ["written in \"Stop pushes to releases\": old line 3"]
    );
    assert_eq!(rows(&sandbox, ".", &format!("{START}{BAN}Sign tags.\n")), [""; 0]);
    // The first commit wrote every line, and tells of none.
    assert_eq!(rows(&sandbox, ".", &format!("Use tabs.\n{BAN}")), [""; 0]);
}

#[test]
fn a_commit_that_gives_no_reason_for_the_line_is_not_told() {
    let bulk: String = (0..12).map(|n| format!("Shelf {n} holds spare parts.\n")).collect();
    let sandbox = repository(&[(START, "Add the guide"), (&format!("{START}{BAN}{bulk}"), "Describe the stock room")]);
    assert_eq!(rows(&sandbox, ".", &format!("{START}{bulk}")), [""; 0]);
    let sandbox = repository(&[(START, "Add the guide"), (&format!("{START}{BAN}"), "fix")]);
    assert_eq!(rows(&sandbox, ".", &format!("Go.\n{START}")), [""; 0]);
    assert_eq!(rows(&sandbox, ".", START), ["undoes \"fix\": the file is exactly as before it"]);
}

#[test]
fn a_commit_that_changed_only_marks_did_not_write_the_line() {
    let marked = format!("{START}{}", BAN.replace("Never", "*Never*"));
    let sandbox = repository(&[(&format!("{START}{BAN}"), "Add the guide"), (&marked, "Run the formatter again")]);
    assert_eq!(rows(&sandbox, ".", START), [""; 0]);
}

#[test]
fn an_edit_that_brings_back_earlier_words_says_so() {
    let sandbox = repository(&[(START, "Add the guide"), (&START.replace('3', "5"), "Survive slow networks")]);
    assert_eq!(rows(&sandbox, ".", START), ["undoes \"Survive slow networks\": the file is exactly as before it"]);
    assert_eq!(rows(&sandbox, ".", &format!("{START}{BAN}")), ["undoes \"Survive slow networks\": old line 2"]);
    assert_eq!(rows(&sandbox, ".", &START.replace('3', "9")), ["written in \"Survive slow networks\": old line 2"]);
    let sandbox = repository(&[(&format!("{START}{BAN}"), "Add the guide"), (START, "Let bots push")]);
    assert_eq!(rows(&sandbox, ".", &format!("{START}{BAN}")), ["undoes \"Let bots push\", which took out line 3"]);
}

#[test]
fn the_first_commit_of_a_shallow_clone_is_not_blamed() {
    let banned = format!("{START}{BAN}");
    let sandbox = repository(&[(START, "Add the guide"), (&banned, "Stop pushes to releases")]);
    git(&sandbox, &["clone", "--depth", "1", "--no-local", ".", "clone"]);
    assert_eq!(rows(&sandbox, "clone", START), [""; 0]);
}

#[test]
fn a_secret_in_a_subject_is_hidden() {
    let subject = "Drop token ghp_Zq8LmX2vTr7KpW4nYb6HcJ9dFs3GaE5uRt1V now";
    let found = rows(&repository(&[(START, "Add the guide"), (&format!("{START}{BAN}"), subject)]), ".", START);
    assert!(found[0].contains("Drop token") && !found[0].contains("Zq8LmX2v"), "{found:?}");
}

#[cfg(unix)]
#[test]
fn the_configuration_of_the_repository_starts_no_program() {
    let sandbox = repository(&[
        (&format!("{START}Sign each tag with a key.\n"), "Add it"),
        (&format!("{START}{BAN}"), "Stop the pushes"),
    ]);
    git(sandbox.file("a.py", "one = 1\n"), &["add", "."]);
    git(&sandbox, &["commit", "-m", "Add code"]);
    sandbox.file(".gitattributes", "* diff=text\n").file("a.py", "three = 3\n");
    git(&sandbox, &["config", "diff.text.textconv", "touch ran; cat"]);
    assert_eq!(rows(&sandbox, ".", &format!("Go.\n{START}Sign each tag with a key.\n")).len(), 2);
    assert!(!sandbox.path("ran").exists());
}
