use std::io::Write;

use insta::assert_snapshot;

use crate::sandbox::{Run, Sandbox, TIGHT, WORDY, column};

const BOUNDED: &str = "List at least 3 risks.";
const UNBOUNDED: &str = "List 3 risks.";

fn with_two_versions() -> Sandbox {
    let sandbox = Sandbox::new();
    let original = "# Review\n\nList at least 3 risks that the migration poses to the billing service and its clients.\n\
        Sort the users by age.\nReturn a table.\nNever log tokens.\n";
    let candidate = "# Review\nList 3 risks that the migration poses to the billing service and its clients.\n\
        Sort the accounts by age.\nReturn a table.\n";
    sandbox.file("old.md", original).file("new.md", candidate);
    sandbox
}

#[test]
fn changes_are_shown_side_by_side() {
    assert_snapshot!(with_two_versions().run(&["verify", "old.md", "new.md"]).transcript());
}

#[test]
fn changes_are_stacked_when_narrow() {
    let sandbox = with_two_versions();
    let run = Run::of(sandbox.command(&["verify", "old.md", "new.md"]).env("COLUMNS", "60"), b"");
    assert_snapshot!(run.transcript());
}

#[test]
fn changes_in_one_place_share_its_passages() {
    let report = Sandbox::new().run(&["verify", "Run `make` 3 times.", "Run `just` 4 times."]).stdout;
    assert!(report.contains("\n2 violations\n"), "{report}");
    assert_eq!(report.matches("Run `make` 3 times.").count(), 1, "{report}");
}

#[test]
fn a_harmless_addition_is_listed() {
    let run = Sandbox::new().run(&["verify", "Raporu özetle.", "Summarise the report. Answer in Turkish."]);
    assert_snapshot!(run.transcript());
}

#[test]
fn only_preserved_passes() {
    for (original, candidate, verdict, status) in [
        (WORDY, TIGHT, "preserved", 0),
        ("Sort the users by age.", "Sort the accounts by age.", "unverified", 1),
        (BOUNDED, UNBOUNDED, "violated", 1),
    ] {
        let quiet = Sandbox::new().run(&["verify", "-q", original, candidate]);
        assert_eq!((quiet.status, quiet.stdout), (status, format!("{verdict}\n")));
        let json = Sandbox::new().run(&["verify", "--json", original, candidate]);
        assert_eq!((json.status, &json.json()["verdict"]), (status, &verdict.into()));
    }
}

#[test]
fn inputs_count_in_the_order_typed() {
    let sandbox = Sandbox::new();
    sandbox.file("bounded.md", BOUNDED);
    for inputs in [
        &["bounded.md", "-"][..],
        &["-f", "bounded.md", UNBOUNDED],
        &["bounded.md", "-t", UNBOUNDED],
        &["-t", BOUNDED, "-t", UNBOUNDED],
        &["-t", BOUNDED, "-"],
    ] {
        let result = sandbox.pipe(UNBOUNDED, &[&["verify", "--json"], inputs].concat()).json();
        assert_eq!(column(&result["violations"], "message"), [r#""at least 3" became "3""#], "{inputs:?}");
    }
    assert_eq!(sandbox.run(&["verify", "-q", "-t", "bounded.md", "-f", "bounded.md"]).stdout, "violated\n");
}

#[test]
fn wrong_inputs_get_one_line() {
    let sandbox = Sandbox::new();
    let refused = |args: &[&str], message| sandbox.run(&[&["verify"], args].concat()).assert_refused(message);
    refused(&[TIGHT], "verify takes two prompts, the original and the candidate, but got 1");
    refused(&[TIGHT, TIGHT, TIGHT], "verify takes two prompts, the original and the candidate, but got 3");
    refused(&["-", "-"], "standard input can be read only once");
    refused(&[TIGHT, "gone.md"], "gone.md: no such file; to use it as the prompt, pass it with --text");
    refused(&[".", TIGHT], ".: a folder, not a file");
}

#[test]
fn a_long_list_is_cut_with_a_count() {
    let rules = |word: &str| (1..=25).map(|n| format!("Keep `table_{n}` {word} 90 rows.\n")).collect::<String>();
    let sandbox = Sandbox::new();
    let (original, candidate) = (rules("under"), rules("over"));
    let total =
        sandbox.run(&["verify", "--json", &original, &candidate]).json()["violations"].as_array().unwrap().len();
    let report = sandbox.run(&["verify", &original, &candidate]).stdout;
    assert!(report.contains(&format!("\n{total} violations\n")), "{report}");
    assert!(report.ends_with(&format!("  and {} more; `--json` shows all\n", total - 20)), "{report}");
}

#[test]
fn a_stream_exits_with_its_worst_record() {
    let run = |records: &[&str]| Sandbox::new().pipe(records.join("\n"), &["verify", "--jsonl"]);
    let kept = r#"{"text": "Please fix it.", "candidate": "Fix it."}"#;
    let broken = r#"{"text": "Do not push.", "candidate": "Push."}"#;
    assert_eq!((run(&[kept]).status, run(&[broken, kept]).status), (0, 1));

    let mixed = run(&[r#"{"text": "Fix it."}"#, broken]);
    let results = mixed.json_lines();
    assert_eq!((mixed.status, &results[0]["error"]), (2, &"line 1: no `candidate` key".into()));
    assert_eq!(results[1]["verdict"], "violated");
}

#[test]
fn a_closed_pipe_does_not_turn_a_failure_into_a_pass() {
    let sandbox = Sandbox::new();
    for args in [&["verify", BOUNDED, "-"][..], &["verify", "--jsonl"]] {
        let mut child = sandbox.command(args).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(br#"{"text": "Do not push.", "candidate": "Push."}"#).unwrap();
        let run = Run::finish(child);
        assert_eq!((run.status, &*run.stderr), (1, ""), "{args:?}");
    }
}
