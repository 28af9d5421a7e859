//! Nothing from a prompt or its name reaches a log as a line that GitHub Actions would run.

use std::fs::File;

use serde_json::json;

use crate::sandbox::{Run, Sandbox, TIGHT, WORDY};
use crate::verify_git::git;

#[track_caller]
fn assert_inert(run: &Run) {
    for line in [&run.stdout, &run.stderr].into_iter().flat_map(|text| text.split(['\n', '\r'])) {
        assert!(!line.trim_start().starts_with("::") && !line.contains("##["), "{line:?} in {run:?}");
    }
}

fn apply(sandbox: &Sandbox, patch: &str) {
    git(sandbox.file("../patch", patch), &["apply", "-p0", "../patch"]);
}

#[test]
fn a_patch_starts_no_command_and_still_applies() {
    let plain = "- a\n- b\n- c\n- d\n- e\n- f\n- g\n- h\n";
    for (before, after) in [
        (String::new(), "\n::error::forged\n".to_owned()),
        (String::new(), "\n::error::forged".to_owned()),
        (
            "::add-mask::a\r\n\t ::notice title=b::c\r\n\r\n".to_owned(),
            format!("\n\n- x\n\u{a0}::error::last\n{plain}"),
        ),
        (format!("::error::far\n\n{plain}\n"), format!("\n\n{plain}\n::error::far too\n")),
    ] {
        for command in ["check", "refine"] {
            let sandbox = Sandbox::new();
            sandbox.file("prompts/a.md", format!("{before}{WORDY}{after}"));
            let run = sandbox.run(&[command, "--diff", "--select", "filler", "."]);
            assert_inert(&run);
            assert!(!run.stdout.contains("far") && !run.stderr.contains("warning"), "{run:?}");
            apply(&sandbox, &run.output());
            assert_eq!(sandbox.read("prompts/a.md"), format!("{before}{TIGHT}{after}"));
        }
    }
}

#[test]
fn a_prompt_without_fixes_has_no_patch() {
    assert_eq!(Sandbox::new().pipe(format!("{TIGHT}\n::error::forged\n"), &["check", "--diff"]).output(), "");
}

#[test]
fn a_command_that_no_patch_can_hide_is_written_only_to_a_file() {
    let sandbox = Sandbox::new();
    sandbox.file("a.md", format!("{WORDY}\n\nSee ##[error]forged\n"));
    for command in ["check", "refine"] {
        let run = sandbox.run(&[command, "--diff", "a.md"]);
        assert_inert(&run);
        assert!(run.stdout.contains("##⟦error]") && run.stderr.contains("redirect it to a file"), "{run:?}");
    }
    let patch = File::create(sandbox.path("a.patch")).unwrap();
    Run::of(sandbox.command(&["check", "--diff", "a.md"]).stdout(patch), b"").output();
    apply(&sandbox, &sandbox.read("a.patch"));
    assert_eq!(sandbox.read("a.md"), format!("{TIGHT}\n\nSee ##[error]forged\n"));
}

#[cfg(unix)]
#[test]
fn a_name_is_quoted_in_a_patch() {
    let (sandbox, name) = (Sandbox::new(), "é\n::error::##[group]\".md");
    let run = sandbox.file(name, WORDY).run(&["refine", "--diff", name]);
    assert_inert(&run);
    apply(&sandbox, &run.output());
    assert_eq!(sandbox.read(name), TIGHT);
}

#[test]
fn no_report_starts_a_command() {
    let sandbox = Sandbox::new();
    let prompt = |n| format!("::error::Please list {n} risks.\n\n{WORDY}\n\n::warning::Never say ##[group]{n}.\n");
    sandbox.file("a.md", prompt(3)).file("b.md", prompt(4)).file("in.jsonl", json!({"text": prompt(3)}).to_string());
    sandbox.file("bad.toml", "a = '''\n::error::forged'''\n\"\\n::error::forged\" = 1");
    for args in [
        &["check", "a.md"][..],
        &["contract", "a.md"],
        &["verify", "a.md", "b.md"],
        &["refine", "--json", "a.md"],
        &["refine", "--jsonl", "in.jsonl"],
        &["refine", "--diff", "-i", "a.md"],
        &["refine", "--diff", "-t", &format!("{WORDY}\n\na\r::error::forged")],
        &["count", "a.md", "--config", "bad.toml"],
        &["count", "--##[error]forged"],
        &["count", "a.md", "--model", "\n::error::forged"],
    ] {
        assert_inert(&sandbox.pipe("y\ny\ny\n", args));
    }
    let refined = sandbox.run(&["refine", "--jsonl", "--select", "secret", "in.jsonl"]).json()["refined"].clone();
    assert_eq!(refined, prompt(3));
}

#[test]
fn a_prompt_is_printed_exactly_or_not_at_all() {
    let sandbox = Sandbox::new();
    let in_actions = |command| {
        let mut command = sandbox.command(&[command, "-q", "a.md"]);
        command.env("GITHUB_ACTIONS", "true");
        command
    };
    let prompt = format!("{TIGHT}\n\n```\n::error::forged\n```\n");
    assert_eq!(sandbox.file("a.md", &prompt).run(&["refine", "a.md"]).output(), prompt);
    for command in ["refine", "compile", "enhance"] {
        Run::of(&mut in_actions(command), b"").assert_refused(
            "a.md: not printed: GitHub Actions would run a line of it as a command; redirect it to a file, or use --json",
        );
    }
    Run::of(in_actions("refine").stdout(File::create(sandbox.path("out.md")).unwrap()), b"").output();
    assert_eq!(sandbox.read("out.md"), prompt);

    let harmless = format!("{TIGHT}\n\n:::tip\nUse tabs.\n:::\n");
    sandbox.file("a.md", &harmless);
    assert_eq!(Run::of(&mut in_actions("refine"), b"").output(), harmless);
}
