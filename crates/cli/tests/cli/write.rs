use std::fs;

use crate::sandbox::{Sandbox, TIGHT, WORDY};

#[test]
fn line_ends_and_the_byte_order_mark_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.file("prompt.md", format!("\u{feff}# Task\r\n\r\n{WORDY}\r\n"));
    let run = sandbox.run(&["refine", "--write", "prompt.md"]);
    assert!(run.stderr.starts_with("\nprompt.md rewritten\n"), "{}", run.stderr);
    assert_eq!(run.output(), "");
    assert_eq!(sandbox.read("prompt.md"), format!("\u{feff}# Task\r\n\r\n{TIGHT}\r\n"));
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1, "a draft was left behind");
}

#[test]
fn added_lines_end_as_the_file_does() {
    let sandbox = Sandbox::new();
    sandbox.file("prompt.md", "Write a SQL query that finds duplicate emails.\r\n");
    sandbox.run(&["refine", "--write", "prompt.md"]).output();
    let written = sandbox.read("prompt.md");
    assert!(written.contains("SQL code block") && !written.replace("\r\n", "").contains('\n'), "{written:?}");
}

#[test]
fn an_unchanged_file_is_not_touched() {
    let sandbox = Sandbox::new();
    sandbox.file("prompt.md", TIGHT);
    let path = sandbox.path("prompt.md");
    fs::File::options().write(true).open(&path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    sandbox.run(&["refine", "--write", "prompt.md"]).output();
    assert_eq!(path.metadata().unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
}

#[cfg(unix)]
#[test]
fn permissions_and_symlinks_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new();
    sandbox.file("real/prompt.md", WORDY);
    let real = sandbox.path("real/prompt.md");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o750)).unwrap();
    symlink("real/prompt.md", sandbox.path("link.md")).unwrap();

    sandbox.run(&["refine", "--write", "link.md"]).output();
    assert!(sandbox.path("link.md").is_symlink());
    assert_eq!(sandbox.read("real/prompt.md"), TIGHT);
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o750);
}

#[test]
fn a_read_only_file_is_left_and_the_others_are_written() {
    let sandbox = Sandbox::new();
    sandbox.file("prompts/a.md", WORDY).file("prompts/b.md", WORDY);
    let mut permissions = sandbox.path("prompts/a.md").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path("prompts/a.md"), permissions).unwrap();

    sandbox.run(&["refine", "-q", "--write", "."]).assert_refused("prompts/a.md: not written: the file is read-only");
    assert_eq!([sandbox.read("prompts/a.md"), sandbox.read("prompts/b.md")], [WORDY, TIGHT]);
}

#[test]
fn only_files_can_be_written() {
    let message = "--write needs a file, not text or standard input";
    Sandbox::new().run(&["refine", "--write", WORDY]).assert_refused(message);
    Sandbox::new().pipe(WORDY, &["refine", "--write"]).assert_refused(message);
}
