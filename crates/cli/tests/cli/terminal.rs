//! Behaviour that needs a real terminal.

use std::fs::File;
use std::io::{Read, Write};

use pty_process::blocking::{self, Command};

use crate::sandbox::{HONE, Sandbox, TIGHT, WORDY};

/// Runs `hone` on a pseudo-terminal with `typed` as the keyboard input; returns the exit status and the screen.
fn session(sandbox: &Sandbox, args: &[&str], typed: &str, adjust: impl FnOnce(Command) -> Command) -> (i32, String) {
    let (mut terminal, device) = blocking::open().unwrap();
    terminal.resize(pty_process::Size::new(40, 120)).unwrap();
    let command = Command::new(HONE).args(args).current_dir(sandbox.path("")).env_clear();
    let mut child = adjust(command.envs(sandbox.environment()).env("TERM", "xterm")).spawn(device).unwrap();
    terminal.write_all(typed.as_bytes()).unwrap();
    let mut screen = Vec::new();
    // Linux reports the end of a terminal session as an error.
    terminal.read_to_end(&mut screen).ok();
    (child.wait().unwrap().code().unwrap(), String::from_utf8(screen).unwrap())
}

#[test]
fn no_argument_prints_the_help_of_the_command() {
    let (status, screen) = session(&Sandbox::new(), &["count"], "", |command| command.env("NO_COLOR", "1"));
    assert_eq!(status, 2);
    assert!(screen.contains("Usage: hone count [OPTIONS] [INPUT]..."), "{screen}");
}

#[test]
fn colour_is_used_unless_no_color_is_set() {
    let sandbox = Sandbox::new();
    assert!(session(&sandbox, &["check", WORDY], "", |command| command).1.contains('\x1b'));
    assert!(!session(&sandbox, &["check", WORDY], "", |command| command.env("NO_COLOR", "1")).1.contains('\x1b'));
}

#[test]
fn the_prompt_is_defused_and_its_line_is_ended() {
    let sandbox = Sandbox::new();
    sandbox.file("prompt.md", "Keep \x1b[2J here.");
    assert_eq!(session(&sandbox, &["refine", "-q", "prompt.md"], "", |command| command).1, "Keep ␛[2J here.\r\n");
}

#[test]
fn answers_come_from_the_terminal_when_the_prompt_is_piped() {
    let sandbox = Sandbox::new();
    sandbox.file("in.md", WORDY);
    let (status, screen) = session(&sandbox, &["refine", "-i"], "y\n", |command| {
        command.stdin(File::open(sandbox.path("in.md")).unwrap()).stdout(File::create(sandbox.path("out.md")).unwrap())
    });
    assert_eq!((status, &*sandbox.read("out.md")), (0, TIGHT), "{screen}");
}

#[test]
fn a_stream_shows_progress_unless_quiet() {
    let sandbox = Sandbox::new();
    sandbox.file("in.jsonl", "{\"text\": \"Fix it.\"}\n".repeat(3));
    let screen = |args| {
        session(&sandbox, args, "", |command| command.stdout(File::create(sandbox.path("out.jsonl")).unwrap())).1
    };
    assert!(screen(&["refine", "--jsonl", "in.jsonl"]).contains("3 records"));
    assert_eq!(screen(&["refine", "--jsonl", "in.jsonl", "-q"]), "");
    assert_eq!(sandbox.read("out.jsonl").lines().count(), 3);
}

#[test]
fn reports_carry_no_escape_codes_from_a_prompt() {
    let sandbox = Sandbox::new();
    let prompt = |code: &str| format!("Print `\x1b]0;{code}\x07` 3 times. Never say \"\x1b[2J\u{9b}{code}\".");
    sandbox.file("old.md", prompt("a")).file("new.md", prompt("b"));
    for args in
        [&["contract", "old.md"][..], &["verify", "old.md", "new.md"], &["compile", "old.md", "--candidate", "new.md"]]
    {
        // With colour off, the codes would be stripped along with the styles.
        let screen = session(&sandbox, args, "", |command| command).1;
        assert!(screen.contains("␛]0;"), "{screen}");
        assert!(!["\x1b]", "\x1b[2J", "\x07", "\u{9b}"].iter().any(|code| screen.contains(code)), "{screen:?}");
    }
}

#[test]
fn records_and_patches_are_defused_on_a_terminal_alone() {
    let sandbox = Sandbox::new();
    let record = "{\"id\": \"a\u{9b}\u{202e}\", \"text\": \"b\u{9b}\"}";
    sandbox.file("in.jsonl", record).file("in.md", format!("{WORDY} `\x1b[2J`"));
    let screen = |args| session(&sandbox, args, "", |command| command).1;
    let (stream, patch) = (["refine", "--jsonl", "in.jsonl"], ["refine", "-q", "--diff", "in.md"]);
    assert!(screen(&stream).starts_with(r#"{"id":"a\u009b\u202e","refined":"b\u009b""#));
    assert!(sandbox.run(&stream).output().starts_with("{\"id\":\"a\u{9b}\u{202e}\""));
    assert!(screen(&patch).contains("`␛[2J`") && !screen(&patch).contains("\x1b[2J"));
    assert!(sandbox.run(&patch).output().contains("`\x1b[2J`"));
    for command in ["compile", "enhance"] {
        let shown = session(&sandbox, &[command, "-q", "in.md"], "", |command| command).1;
        assert!(shown.contains("`␛[2J`") && !shown.contains('\x1b'), "{shown:?}");
    }
}

#[test]
fn passages_fill_the_width_of_the_terminal() {
    let args = ["verify", "List at least 3 risks.", "List 3 risks."];
    let screen = session(&Sandbox::new(), &args, "", |command| command.env("NO_COLOR", "1")).1;
    let divider = screen.lines().find_map(|line| line.chars().position(|c| c == '│'));
    assert_eq!(divider, Some(61), "{screen}");
}

#[test]
fn the_compiled_prompt_stands_between_its_heading_and_the_fidelity_note() {
    let screen = session(&Sandbox::new(), &["compile", WORDY], "", |command| command.env("NO_COLOR", "1")).1;
    assert!(screen.contains(&format!("Recommended: compact\r\n{TIGHT}\r\n\r\nFidelity: ")), "{screen}");
}

#[test]
fn the_hook_explains_itself_instead_of_waiting_for_a_payload() {
    let (status, shown) = session(&Sandbox::new(), &["hook", "instal"], "", |command| command);
    assert_eq!(status, 0);
    assert!(shown.contains("unexpected argument 'instal'") && shown.contains("hone hook install"), "{shown}");
}
