use std::io::Write;

use crate::encodings::{BINARY, REMEDY};
use crate::sandbox::{Run, Sandbox, TIGHT, WORDY};

#[test]
fn an_argument_that_names_a_file_is_read_unless_text_is_forced() {
    let sandbox = Sandbox::new();
    sandbox.file("my prompt", WORDY);
    assert_eq!(sandbox.run(&["refine", "my prompt"]).output(), TIGHT);
    assert_eq!(sandbox.run(&["refine", "-f", "my prompt"]).output(), TIGHT);
    assert_eq!(sandbox.run(&["refine", "-t", "my prompt"]).output(), "my prompt\n");
}

#[test]
fn text_may_start_with_a_hyphen() {
    assert_eq!(Sandbox::new().run(&["refine", "-t", "- one\n- two"]).output(), "- one\n- two\n");
}

#[test]
fn a_pipe_is_read_with_a_dash_or_no_argument() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.pipe(WORDY, &["refine"]).output(), TIGHT);
    assert_eq!(sandbox.pipe(WORDY, &["refine", "-"]).output(), TIGHT);
}

#[test]
fn a_lone_word_points_to_the_text_flag() {
    let message = "fix: no such file; to use it as the prompt, pass it with --text";
    Sandbox::new().run(&["refine", "fix"]).assert_refused(message);
    Sandbox::new().run(&["refine", "fix", "the", "bug"]).assert_refused(message);
}

#[test]
fn empty_input_comes_back_empty() {
    let sandbox = Sandbox::new();
    sandbox.file("empty.md", "");
    for args in [&["refine"][..], &["refine", ""], &["refine", "empty.md"], &["check", "-"]] {
        assert_eq!(sandbox.run(args).output(), "");
    }
}

#[test]
fn every_command_names_a_bad_file_and_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.file("image.gif", b"GIF89a\x01\0").file("damaged.md", b"Caf\xc3\xa9.\nCaf\xc3 open");
    sandbox.file("wide.md", b"\xff\xfeF\0i\0x").file("huge.md", vec![b'a'; (16 << 20) + 1]);
    let causes = [
        ("gone.md", "no such file"),
        ("image.gif", BINARY),
        ("damaged.md", &format!("not UTF-8 (first bad byte on line 2); {REMEDY}")),
        ("wide.md", &format!("not UTF-16LE (first bad byte on line 1); {REMEDY}")),
        ("huge.md", "larger than the limit of 16 MiB"),
    ];
    for command in ["refine", "check", "count"] {
        for (name, cause) in causes {
            sandbox.run(&[command, "--file", name]).assert_refused(&format!("{name}: {cause}"));
        }
    }
}

#[test]
fn a_bad_pipe_is_named_too() {
    Sandbox::new().pipe(b"a\0b", &["refine"]).assert_refused(&format!("<stdin>: {BINARY}"));
}

#[test]
fn a_file_name_cannot_break_the_line_or_reach_the_terminal() {
    Sandbox::new().run(&["count", "-f", "a\n\x1b[2Jb"]).assert_refused("a␊␛[2Jb: no such file");
}

#[test]
fn a_closed_pipe_ends_quietly_and_keeps_the_gate() {
    let sandbox = Sandbox::new();
    sandbox.file("prompt.md", WORDY).file("records.jsonl", "{\"text\": \"Fix it.\"}\n");
    let sessions = [
        (&["refine", "prompt.md"][..], 0),
        (&["refine", "--jsonl", "records.jsonl"], 0),
        (&["count", "prompt.md"], 0),
        (&["rule"], 0),
        (&["check", "prompt.md", "--fail-on", "advice"], 1),
    ];
    for (args, status) in sessions {
        let (reader, mut writer) = std::io::pipe().unwrap();
        drop(reader);
        // A process that another test is starting can hold a copy of the reader for a moment.
        while writer.write_all(b" ").is_ok() {}
        let run = Run::of(sandbox.command(args).stdout(writer), b"");
        assert_eq!((run.status, &*run.stderr), (status, ""), "{args:?}");
    }
}
