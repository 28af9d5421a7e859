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

#[test]
fn only_prose_is_written_as_a_whole() {
    let sandbox = Sandbox::new();
    let refusal =
        |name| format!("not written: `{name}` is not a name of a prose file, such as *.md, *.txt or *.prompt");
    for command in [["refine", "--write", "-q"], ["check", "--fix", "--strict"]] {
        let write = |name| sandbox.file(name, WORDY).run(&[&command[..], &[name]].concat());
        for name in ["p.sql", "run.sh", "Modelfile", "a.rtf", "a.pdf", "notes", "run.sh.j2", "CMakeLists.txt"] {
            write(name).assert_refused(&format!("{name}: {}", refusal(name)));
            assert_eq!(sandbox.read(name), WORDY);
        }
        for name in ["README.md", "NOTES.TXT", "next.js.md", "system.v2.j2", ".cursorrules", "style.mdc"] {
            write(name).output();
            assert_eq!(sandbox.read(name), TIGHT, "{name}");
        }
    }
    let run = sandbox.run(&["refine", "-q", "--write", ".", "--include", "*.sql"]);
    run.assert_refused(&format!("p.sql: {}", refusal("p.sql")));
    assert!(sandbox.run(&["check", "notes"]).stderr.contains("`hone refine` fixes 1."));

    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("run.sh", sandbox.path("link.md")).unwrap();
        sandbox.run(&["refine", "--write", "link.md"]).assert_refused(&format!("link.md: {}", refusal("run.sh")));
    }
}

#[cfg(unix)]
#[test]
fn hard_links_stay_one_file() {
    for command in [["refine", "--write", "-q", "."], ["check", "--fix", "--strict", "."]] {
        let sandbox = Sandbox::new();
        fs::hard_link(sandbox.file("AGENTS.md", WORDY).path("AGENTS.md"), sandbox.path("CLAUDE.md")).unwrap();
        sandbox.run(&command).output();
        assert_eq!([sandbox.read("AGENTS.md"), sandbox.read("CLAUDE.md")], [TIGHT, TIGHT]);
        assert_eq!(sandbox.file("AGENTS.md", "Later.").read("CLAUDE.md"), "Later.");
        assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 2, "a backup was left behind");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_acl_and_attributes_are_kept_and_none_is_inherited() {
    const ACCESS: &str = "system.posix_acl_access";
    // As the kernel stores `user::rw-, user:ID:rw-, group::---, mask::rw-, other::---`.
    let acl = |id: u32| -> Vec<u8> {
        let entries = [(1_u16, 6_u16, u32::MAX), (2, 6, id), (4, 0, u32::MAX), (16, 6, u32::MAX), (32, 0, u32::MAX)];
        let entry = |(tag, rights, id): (u16, u16, u32)| {
            [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
        };
        2_u32.to_le_bytes().into_iter().chain(entries.into_iter().flat_map(entry)).collect()
    };
    let sandbox = Sandbox::new();
    let [private, plain] = ["private.md", "plain.md"].map(|name| sandbox.file(name, WORDY).path(name));
    xattr::set(&private, ACCESS, &acl(1001)).unwrap();
    xattr::set(&private, "user.origin", b"wiki").unwrap();
    xattr::set(sandbox.path(""), "system.posix_acl_default", &acl(1002)).unwrap();

    sandbox.run(&["refine", "--write", "private.md", "plain.md"]).output();
    assert_eq!([sandbox.read("private.md"), sandbox.read("plain.md")], [TIGHT, TIGHT]);
    assert_eq!(xattr::get(&private, ACCESS).unwrap(), Some(acl(1001)));
    assert_eq!(xattr::get(&private, "user.origin").unwrap(), Some(b"wiki".into()));
    assert_eq!(xattr::get(&plain, ACCESS).unwrap(), None);
}
