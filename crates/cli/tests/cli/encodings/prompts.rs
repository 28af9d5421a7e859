use std::fs;

use serde_json::{Value, json};

use super::{BINARY, ENGLISH, REMEDY, Save, TURKISH, UNICODE, legacy, powershell, turkish, utf16, western};
use crate::sandbox::{Sandbox, TIGHT, WORDY};

/// Each with the flag that it needs, if any.
fn every_saving() -> Vec<(&'static str, &'static str, Save, &'static [&'static str])> {
    let unicode =
        [ENGLISH, TURKISH].into_iter().flat_map(|text| UNICODE.map(|(name, save)| (name, text, save, &[][..])));
    let declared: [(_, _, Save, &[&str]); 4] = [
        ("1252", ENGLISH, western, &["--input-encoding=windows-1252"]),
        ("1254", TURKISH, turkish, &["--input-encoding=windows-1254"]),
        ("bare UTF-16LE", TURKISH, |text| utf16(text, u16::to_le_bytes), &["--input-encoding=utf-16le"]),
        ("bare UTF-16BE", ENGLISH, |text| utf16(text, u16::to_be_bytes), &["--input-encoding=utf-16be"]),
    ];
    unicode.chain(declared).collect()
}

#[test]
fn every_saving_gives_the_findings_of_a_clean_file() {
    let sandbox = Sandbox::new();
    let report = |bytes: &[u8], flags: &[&str]| {
        let report = sandbox.pipe(bytes, &[&["check", "--json"], flags].concat()).json();
        let place = |finding: &Value| json!(["rule", "line", "column", "message"].map(|key| &finding[key]));
        let findings: Vec<Value> = report["findings"].as_array().unwrap().iter().map(place).collect();
        assert!(!findings.is_empty());
        (findings, report["score"].clone(), report["tokens"].clone())
    };
    for (name, text, save, flags) in every_saving() {
        assert_eq!(report(&save(text), flags), report(text.as_bytes(), &[]), "{name}");
    }
}

#[test]
fn a_rewritten_file_is_saved_as_it_was() {
    let sandbox = Sandbox::new();
    for (name, text, save, flags) in every_saving() {
        let refined = sandbox.pipe(text, &["refine", "--select", "filler"]).output();
        assert_ne!(refined, text);
        for command in [["refine", "--write"], ["check", "--fix"]] {
            sandbox
                .file("a.md", save(text))
                .run(&[&command[..], &["--select", "filler", "a.md"], flags].concat())
                .output();
            assert_eq!(fs::read(sandbox.path("a.md")).unwrap(), save(&refined), "{name}");
        }
    }
}

#[test]
fn each_line_keeps_its_own_end_in_a_pipe() {
    let around = |prompt: &str| format!("# A\r\n\r\n{prompt}\r\r```\n10%\r90%\r\n```\n\n{prompt}\n");
    assert_eq!(Sandbox::new().pipe(around(WORDY), &["refine", "--select", "filler"]).output(), around(TIGHT));
}

#[test]
fn a_mark_is_not_counted_but_spans_start_before_it() {
    let sandbox = Sandbox::new();
    let marked = format!("\u{feff}{WORDY}");
    assert_eq!(sandbox.pipe(&marked, &["count"]).output(), sandbox.pipe(WORDY, &["count"]).output());
    assert_eq!(sandbox.pipe(&marked, &["check", "--json"]).json()["findings"][0]["start"], 3);
    assert_eq!(sandbox.pipe(powershell(WORDY), &["check", "--json"]).json()["findings"][0]["start"], 0);
}

#[test]
fn the_configuration_names_the_encoding_of_its_own_folder() {
    let sandbox = Sandbox::new();
    sandbox.file("tr/hone.toml", "input-encoding = 'windows-1254'");
    sandbox.file("tr/AGENTS.md", turkish("Lütfen dosyayı sil.")).file("AGENTS.md", "Lütfen dosyayı sil.");
    sandbox.run(&["refine", "--write", "."]).output();
    assert_eq!(fs::read(sandbox.path("tr/AGENTS.md")).unwrap(), turkish("Dosyayı sil."));
    assert_eq!(sandbox.read("AGENTS.md"), "Dosyayı sil.");
    assert_eq!(sandbox.run(&["verify", "-q", "AGENTS.md", "tr/AGENTS.md"]).output(), "preserved\n");
    assert_eq!(sandbox.run(&["refine", "tr/AGENTS.md", "--input-encoding", "latin1"]).output(), "Dosyayý sil.");

    sandbox.file("tr/in.jsonl", turkish("{\"text\": \"ış\"}"));
    assert_eq!(sandbox.run(&["refine", "--jsonl", "tr/in.jsonl"]).json()["refined"], "ış");
    let run = sandbox.file("hone.toml", "input-encoding = 'klingon'").run(&["count", WORDY]);
    assert!(run.status == 2 && run.stderr.contains("line 1") && run.stderr.contains("unknown encoding"), "{run:?}");
}

#[test]
fn a_file_that_would_not_be_saved_as_it_came_is_left() {
    let sandbox = Sandbox::new();
    // Shift JIS has two codes for `≒`, and this is the one that is only read.
    let second_code = b"Please print \x87\x90 twice.";
    for (label, bytes, cause) in [
        ("windows-1254", "Please fix the café’s login.".as_bytes(), "it is also valid UTF-8"),
        ("Shift_JIS", second_code, "saving it would change the bytes"),
    ] {
        let run = sandbox.file("a.md", bytes).run(&["refine", "--write", "a.md", "--input-encoding", label]);
        let start = format!("error: a.md: not written: read as {label}, but {cause}");
        assert!(run.status == 2 && run.stderr.starts_with(&start), "{run:?}");
        assert_eq!(fs::read(sandbox.path("a.md")).unwrap(), bytes);
    }
}

#[test]
fn a_mark_outranks_the_flag() {
    let sandbox = Sandbox::new();
    let read = |bytes: Vec<u8>, label| sandbox.pipe(bytes, &["refine", "-q", "--input-encoding", label]);
    let run = read(turkish("ış"), "latin1");
    assert_eq!((&*run.stdout, &*run.stderr), ("ýþ", ""));
    assert_eq!(read(powershell("ış"), "cp1254").output(), "ış");
    read(turkish("ış"), "utf-8").assert_refused(&format!("<stdin>: not UTF-8 (first bad byte on line 1); {REMEDY}"));
    let run = read(Vec::new(), "klingon");
    assert!(run.status == 2 && run.stderr.contains("'klingon'") && run.stderr.contains("unknown encoding"), "{run:?}");
}

#[test]
fn no_encoding_is_guessed() {
    let sandbox = Sandbox::new();
    let mut damaged = TURKISH.as_bytes().to_vec();
    damaged.remove(TURKISH.find('ğ').unwrap());
    let bad_byte = |line: usize| format!("not UTF-8 (first bad byte on line {line}); {REMEDY}");
    for (bytes, cause) in [
        (damaged, bad_byte(3)),
        (turkish(TURKISH), bad_byte(1)),
        (legacy("# Task\nPlease 翻译这段话.", encoding_rs::GBK), bad_byte(2)),
        (legacy("Please define “naïve”.", encoding_rs::MACINTOSH), bad_byte(1)),
        (b"\xef\xbb\xbfcaf\xe9".into(), bad_byte(1)),
        (utf16(WORDY, u16::to_le_bytes), BINARY.to_owned()),
        (b"\xff\xfe\0\0a\0\0\0".into(), BINARY.to_owned()),
    ] {
        sandbox.file("a.md", &bytes).run(&["refine", "--write", "a.md"]).assert_refused(&format!("a.md: {cause}"));
        assert_eq!(fs::read(sandbox.path("a.md")).unwrap(), bytes);
    }
}

#[test]
fn text_that_the_encoding_cannot_hold_is_not_written() {
    let sandbox = Sandbox::new();
    let prompt = western("Tüm e-postalar için bir SQL sorgusu yaz.\n");
    let write = |flags: &[&str]| sandbox.run(&[&["refine", "-w", "--language", "tr", "a.md"], flags].concat());
    sandbox.file("a.md", &prompt);
    let run = write(&["--input-encoding", "windows-1252"]);
    assert!(run.status == 2 && run.stderr.contains("a.md: not written: windows-1252 has no `"), "{run:?}");
    assert_eq!(fs::read(sandbox.path("a.md")).unwrap(), prompt);

    write(&["--input-encoding", "windows-1254"]).output();
    let expected = sandbox.pipe(&prompt, &["refine", "--language", "tr", "--input-encoding", "windows-1254"]).output();
    assert_eq!(fs::read(sandbox.path("a.md")).unwrap(), turkish(&expected));
}

#[test]
fn a_diff_says_when_it_will_not_apply() {
    let sandbox = Sandbox::new();
    for command in ["refine", "check"] {
        let run = sandbox.file("a.md", powershell(WORDY)).run(&[command, "-q", "--diff", "a.md"]);
        assert!(run.stdout.contains(&format!("+{TIGHT}")) && run.stderr.contains("will not apply"), "{run:?}");
    }
}

#[test]
fn versions_of_a_prompt_may_differ_in_encoding() {
    let sandbox = Sandbox::new();
    sandbox.file("old.md", turkish(TURKISH)).file("new.md", powershell(TURKISH));
    let run = sandbox.run(&["verify", "-q", "old.md", "new.md", "--input-encoding", "cp1254"]);
    assert_eq!((&*run.stdout, &*run.stderr), ("preserved\n", ""));
    let run = sandbox.run(&["compile", "--json", "new.md", "--candidate", "old.md", "--input-encoding", "cp1254"]);
    let candidates = run.json()["candidates"].as_array().unwrap().clone();
    assert!(candidates.iter().any(|candidate| candidate["text"] == TURKISH) && run.stderr.is_empty(), "{run:?}");
}

#[test]
fn answers_may_come_from_a_saved_file() {
    let sandbox = Sandbox::new();
    for (name, save) in UNICODE {
        assert_eq!(sandbox.pipe(save("y\n"), &["refine", "-i", WORDY]).output().trim_end(), TIGHT, "{name}");
    }
    assert!(sandbox.pipe(powershell("kış\n"), &["enhance", "-i", "bir yazı yaz"]).output().contains("kış"));
}

#[test]
fn an_answer_that_cannot_be_read_gives_no_result() {
    let sandbox = Sandbox::new();
    sandbox.file("a.md", WORDY);
    for args in [&["enhance", "-i", "bir yazı yaz"][..], &["refine", "-i", "--write", "a.md"]] {
        let run = sandbox.pipe(turkish("kış\ny\n"), args);
        assert!(run.stderr.ends_with(": an answer is not UTF-8; save it as UTF-8\n"), "{run:?}");
        assert_eq!((run.status, &*run.stdout, &*sandbox.read("a.md")), (2, "", WORDY));
    }
}
