use std::io::{BufRead, BufReader, Read, Write};

use insta::assert_snapshot;

use crate::sandbox::{Sandbox, WORDY};

const TWO_FILLERS: &str = "Please fix the login. Kindly add a test.";

fn refined_with(answers: &str, prompt: &str) -> String {
    Sandbox::new().pipe(answers, &["refine", "-i", prompt]).output().trim_end().to_owned()
}

#[test]
fn each_finding_is_shown_with_a_preview_of_its_fixes() {
    let run = Sandbox::new().pipe("y\n2\n", &["refine", "-i", "-q", "Please handle the webhook payload."]);
    assert_snapshot!(run.transcript());
}

#[test]
fn findings_are_accepted_or_skipped_one_by_one() {
    assert_eq!(refined_with("y\nn\n", TWO_FILLERS), "Fix the login. Kindly add a test.");
    assert_eq!(refined_with("\nY\n", TWO_FILLERS), "Please fix the login. Add a test.");
}

#[test]
fn quitting_or_running_out_of_answers_skips_the_rest() {
    assert_eq!(refined_with("q\ny\n", TWO_FILLERS), TWO_FILLERS);
    assert_eq!(refined_with("y\n", TWO_FILLERS), "Fix the login. Kindly add a test.");
}

#[test]
fn an_answer_that_picks_no_alternative_is_asked_again() {
    let prompt = "Handle the webhook payload.";
    let second = refined_with("2\n", prompt);
    assert!(second != prompt && second != refined_with("1\n", prompt), "{second}");
    assert_eq!(refined_with("y\n0\n99\nwhat\n2\n", prompt), second);
}

#[test]
fn a_file_edited_during_the_session_is_not_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.file("prompt.md", WORDY);
    let mut child = sandbox.command(&["refine", "-i", "--write", "prompt.md"]).spawn().unwrap();
    let mut screen = BufReader::new(child.stderr.take().unwrap());
    screen.skip_until(b'[').unwrap();

    sandbox.file("prompt.md", "Edited elsewhere.");
    child.stdin.take().unwrap().write_all(b"y\n").unwrap();
    let mut rest = String::new();
    screen.read_to_string(&mut rest).unwrap();
    assert!(rest.ends_with("error: prompt.md: not written: the file changed after it was read\n"), "{rest}");
    assert_eq!((child.wait().unwrap().code(), &*sandbox.read("prompt.md")), (Some(2), "Edited elsewhere."));
}
