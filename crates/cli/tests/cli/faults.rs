//! A write that is cut short leaves the old file or the new one, whole.
//!
//! A limit on the size of files cuts it at a chosen byte. Past the limit the system kills the writer, or, if the
//! signal is ignored, fails the write as a full disk does.

use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};

use serde_json::json;

use crate::hook::LEDGER;
use crate::sandbox::{HONE, Run, Sandbox, TIGHT, WORDY};

const ANALYTICS: &str = "../hone-home/pronoun-resolver-analytics.jsonl";
/// The unit of `ulimit -f` in a POSIX shell.
const BLOCK: usize = 512;

#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Kill,
    FullDisk,
}

fn limited(sandbox: &Sandbox, blocks: usize, cut: Cut, args: &[&str]) -> Output {
    let trap = if cut == Cut::FullDisk { "trap '' XFSZ;" } else { "" };
    let script = format!("{trap} ulimit -c 0; ulimit -f {blocks}; exec \"$@\"");
    let input = File::open(sandbox.file("../input", r#"{"session_id": "a", "prompt": "fix it"}"#).path("../input"));
    let mut command = Command::new("/bin/sh");
    command.args(["-c", &script, "sh", HONE]).args(args).stdin(input.unwrap());
    command.current_dir(sandbox.path("")).env_clear().envs(sandbox.environment()).output().unwrap()
}

fn drafts_beside(sandbox: &Sandbox, file: &str) -> usize {
    let entries = fs::read_dir(sandbox.path(file).parent().unwrap()).unwrap();
    entries.filter(|entry| entry.as_ref().unwrap().file_name().to_string_lossy().contains("draft")).count()
}

/// Cuts the command short at each block of what it writes, and then lets it finish.
#[track_caller]
fn assert_whole(file: &str, old: &str, args: &[&str]) {
    for cut in [Cut::Kill, Cut::FullDisk] {
        let sandbox = Sandbox::new();
        sandbox.file(file, old).run(args).output();
        let new = sandbox.read(file);
        assert!(new != old && new.len() > 4 * BLOCK);

        sandbox.file(file, old);
        let enough = new.len().div_ceil(BLOCK);
        for blocks in 0..enough {
            let output = limited(&sandbox, blocks, cut, args);
            assert_eq!(sandbox.read(file), old, "at {blocks} blocks");
            if cut == Cut::Kill {
                assert!(output.status.signal().is_some(), "{output:?}");
                // An empty draft is spared for a minute, as its writer may have only just made it.
                assert!(drafts_beside(&sandbox, file) <= 2);
            } else {
                assert!(String::from_utf8_lossy(&output.stderr).contains("File too large"), "{output:?}");
                assert_eq!((output.status.code(), drafts_beside(&sandbox, file)), (Some(2), 0));
            }
        }
        assert!(limited(&sandbox, enough, cut, args).status.success());
        assert_eq!(sandbox.read(file), new);
        assert!(drafts_beside(&sandbox, file) <= usize::from(cut == Cut::Kill));
    }
}

#[test]
fn a_prompt_stays_whole() {
    let prompt = format!("{WORDY}\n\n```\n{}```\n", "let a = 1;\n".repeat(400));
    assert_whole("prompts/a.md", &prompt, &["refine", "--write", "--select", "filler", "."]);
    assert_whole("prompts/a.md", &prompt, &["check", "--fix", "--select", "filler", "."]);
}

#[test]
fn a_file_with_hard_links_is_restored_or_has_a_backup() {
    // The file fits in one block, and its refined text does not.
    let request = "Write a SQL query that finds duplicate emails.\n";
    let old = format!("<!-- {} -->\n\n{request}", "x".repeat(BLOCK - request.len() - 12));
    let args = ["refine", "--write", "a.md"];
    let sandbox = Sandbox::new();
    fs::hard_link(sandbox.file("a.md", &old).path("a.md"), sandbox.path("b.md")).unwrap();
    let names = || fs::read_dir(sandbox.path("")).unwrap().count();

    assert_eq!(limited(&sandbox, 1, Cut::FullDisk, &args).status.code(), Some(2));
    assert_eq!((sandbox.read("b.md"), names()), (old.clone(), 2));

    assert!(limited(&sandbox, 1, Cut::Kill, &args).status.signal().is_some());
    assert_eq!(sandbox.read("a.md.hone-backup"), old);
    let backup = sandbox.path("a.md.hone-backup");
    let refusal = format!("an earlier write was cut short; restore or delete {} first", backup.display());
    sandbox.file("a.md", WORDY).run(&args).assert_refused(&format!("a.md: not written: {refusal}"));
    assert_eq!(sandbox.read("a.md.hone-backup"), old);
}

#[test]
fn an_agents_settings_stay_whole() {
    let mut settings = json!({"notes": "word ".repeat(800)});
    assert_whole("../.claude/settings.json", &settings.to_string(), &["hook", "install"]);
    settings["hooks"] = json!({"SessionStart": [{"hooks": [{"type": "command", "command": "hone hook"}]}]});
    assert_whole("../.claude/settings.json", &settings.to_string(), &["hook", "uninstall"]);
}

#[test]
fn the_ledger_stays_whole() {
    let entry = json!({"timestamp": "2026-01-01T00:00:00Z", "pronoun": "it", "resolved_to": "a.rs", "tier_used": "red",
        "confidence": 0.5, "was_corrected": false});
    let ledger = json!({"version": 1, "resolution_count": 30, "reviewed_at": 30, "adaptive_threshold": 0.8,
        "context_reliability": {}, "resolutions": vec![entry; 30]});
    assert_whole(LEDGER, &ledger.to_string(), &["ledger", "correct"]);
}

#[test]
fn the_hook_still_flags_and_leaves_whole_lines() {
    for cut in [Cut::Kill, Cut::FullDisk] {
        let sandbox = Sandbox::new();
        for blocks in [0, 0, 1, 1, 1, 1, 1, 1, 1, 2] {
            let output = limited(&sandbox, blocks, cut, &["hook"]);
            assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("AMBIGUOUS"));
            let lines = sandbox.read(ANALYTICS);
            assert!(lines.is_empty() || lines.ends_with("}\n"), "{lines}");
        }
        let fit_in_a_block = BLOCK / (sandbox.read(ANALYTICS).find('\n').unwrap() + 1);
        assert_eq!(sandbox.run(&["ledger", "stats", "--json"]).json()["messages"], fit_in_a_block + 1);
    }
}

#[test]
fn half_a_line_does_not_spoil_the_next() {
    let sandbox = Sandbox::new();
    sandbox.file(ANALYTICS, "{\"version\":1,\"time").pipe("fix it", &["hook"]).output();
    assert_eq!(sandbox.run(&["ledger", "stats", "--json"]).json()["messages"], 1);
}

#[test]
fn only_abandoned_drafts_are_cleared_away() {
    let sandbox = Sandbox::new();
    let names = [".hone-draft-dead", ".hone-draft-old", ".hone-draft-held", ".hone-draft-new", ".hone-notes"];
    for (name, content) in names.into_iter().zip(["a", "", "a", "", "a"]) {
        sandbox.file(name, content);
    }
    File::open(sandbox.path(names[1])).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let held = File::open(sandbox.path(names[2])).unwrap();
    fs4::FileExt::try_lock(&held).unwrap();
    sandbox.file("a.md", WORDY).run(&["refine", "--write", "a.md"]).output();
    assert_eq!(names.map(|name| sandbox.path(name).exists()), [false, false, true, true, true]);
    assert_eq!(sandbox.read("a.md"), TIGHT);
}

#[test]
fn a_full_standard_output_is_an_error_but_for_the_hook() {
    let sandbox = Sandbox::new();
    let run = |args: &[&str], input: &str| {
        Run::of(sandbox.command(args).stdout(File::options().write(true).open("/dev/full").unwrap()), input.as_bytes())
    };
    let record = json!({"text": WORDY, "candidate": TIGHT}).to_string();
    for command in ["refine", "check", "count", "contract", "compile", "enhance"] {
        for run in [run(&[command], WORDY), run(&[command, "--json"], WORDY), run(&[command, "--jsonl"], &record)] {
            assert!(run.status == 2 && run.stderr.contains("cannot write to standard output: No space"), "{run:?}");
        }
    }
    assert_eq!(run(&["verify", WORDY, TIGHT], "").status, 2);
    assert_eq!(run(&["hook"], "fix it").status, 0);
}
