//! `diff` and `verify --git` pair each string with what it was.

use insta::assert_snapshot;

use super::with_file;
use crate::sandbox::{Run, Sandbox};
use crate::verify_git::{commit_all, git, search_path};

const APP: &str = "import a\n\nTUTOR_PROMPT = (\n    'Teach algebra.\\n'\n    'Use at most 100 words.'\n)\nJUDGE_PROMPT = 'Never reveal the grade.'\n";

fn repository() -> Sandbox {
    let sandbox = with_file("app.py", APP);
    git(&sandbox, &["init", "-q"]);
    commit_all(&sandbox);
    sandbox
}

fn run(sandbox: &Sandbox, args: &[&str]) -> Run {
    Run::of(sandbox.command(args).env("PATH", search_path()), b"")
}

/// Each as its label, its fate and its kinds of change.
fn changes(sandbox: &Sandbox) -> Vec<String> {
    let files = &run(sandbox, &["diff", "HEAD", "--json"]).json()["files"];
    let describe = |file: &serde_json::Value| {
        let kinds = crate::sandbox::column(&file["changes"], "kind").join(",");
        format!("{}::{} {} {kinds}", file["path"], file["name"], file["renamed_from"]).replace('"', "")
    };
    files.as_array().unwrap().iter().map(describe).collect()
}

#[test]
fn a_change_is_told_at_its_line_of_the_file() {
    let sandbox = repository();
    assert_snapshot!(
        run(sandbox.file("app.py", format!("\n\n{}", APP.replace("100", "50"))), &["diff", "HEAD"]).transcript()
    );
}

#[test]
fn other_code_and_new_quoting_are_no_change() {
    let sandbox = repository();
    sandbox.file("app.py", APP.replace("import a", "import b").replace("\\n'\n    '", "\\n").replace('\'', "\""));
    assert_eq!(run(&sandbox, &["diff", "HEAD"]).output(), "No prompt has changed since HEAD.\n");
}

#[test]
fn a_prompt_is_followed_to_another_name_or_file() {
    let sandbox = repository();
    let (tutor, judge) = APP.split_at(APP.find("JUDGE").unwrap());
    sandbox.file("app.py", tutor.replace("TUTOR", "TEACHER")).file("judge.py", judge.replace("Never", "Always"));
    assert_eq!(
        changes(&sandbox),
        ["app.py::TEACHER_PROMPT app.py::TUTOR_PROMPT ", "judge.py::JUDGE_PROMPT app.py::JUDGE_PROMPT reversed"]
    );
}

#[test]
fn the_last_prompts_of_a_file_do_not_go_unseen() {
    let sandbox = repository();
    let gone = changes(sandbox.file("app.py", "import a\n"));
    assert!(gone.len() == 2 && gone.iter().all(|change| change.ends_with("removed")), "{gone:?}");
    std::fs::remove_file(sandbox.path("app.py")).unwrap();
    assert_eq!(changes(&sandbox), gone);
}

#[test]
fn verify_compares_the_strings_that_are_named() {
    let sandbox = repository();
    sandbox.file("app.py", APP.replace("100", "50"));
    let verdicts = |name| run(&sandbox, &["verify", "-q", "--git", "HEAD", name]).stdout;
    assert_eq!(verdicts("app.py"), "app.py::TUTOR_PROMPT: violated\napp.py::JUDGE_PROMPT: preserved\n");
    assert_eq!(verdicts("app.py::JUDGE_PROMPT"), "app.py::JUDGE_PROMPT: preserved\n");
}
