use std::fs;

use serde_json::{Value, json};

use super::{ENGLISH, Save, TURKISH, UNICODE, guess_warning, legacy, powershell, turkish, western};
use crate::sandbox::{Sandbox, TIGHT, WORDY};

fn every_saving() -> Vec<(&'static str, &'static str, Save)> {
    let unicode = [ENGLISH, TURKISH].into_iter().flat_map(|text| UNICODE.map(|(name, save)| (name, text, save)));
    unicode.chain([("1252", ENGLISH, western as Save), ("1254", TURKISH, turkish)]).collect()
}

#[test]
fn every_saving_gives_the_findings_of_a_clean_file() {
    let sandbox = Sandbox::new();
    let report = |bytes: &[u8]| {
        let report = sandbox.pipe(bytes, &["check", "--json"]).json();
        let place = |finding: &Value| json!(["rule", "line", "column", "message"].map(|key| &finding[key]));
        let findings: Vec<Value> = report["findings"].as_array().unwrap().iter().map(place).collect();
        assert!(!findings.is_empty());
        (findings, report["score"].clone(), report["tokens"].clone())
    };
    for (name, text, save) in every_saving() {
        assert_eq!(report(&save(text)), report(text.as_bytes()), "{name}");
    }
}

#[test]
fn a_rewritten_file_is_saved_as_it_was() {
    let sandbox = Sandbox::new();
    for (name, text, save) in every_saving() {
        let refined = sandbox.pipe(text, &["refine", "--select", "filler"]).output();
        assert_ne!(refined, text);
        for command in [["refine", "--write"], ["check", "--fix"]] {
            sandbox.file("a.md", save(text)).run(&[&command[..], &["--select", "filler", "a.md"]].concat()).output();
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
fn a_guess_is_right_for_short_texts_and_is_named() {
    let cases = [
        ("windows-1254", &["ı", "Yaz ış", "İyi", "Dosyayı aç.", "Şunu özetle", "Bu café hakkında yaz.", TURKISH][..]),
        ("windows-1252", &["café", "naïve", "Don’t stop.", "It costs £5 – “net”.", "Größe", "¿Qué año?", ENGLISH]),
        ("windows-1252", &["Það er góður dagur í dag og ég ætla að fara út að ganga með þér."]),
        ("windows-1251", &["Напиши короткое письмо о погоде и отправь его завтра."]),
    ];
    for (label, texts) in cases {
        for text in texts {
            let bytes = legacy(text, encoding_rs::Encoding::for_label(label.as_bytes()).unwrap());
            let run = Sandbox::new().pipe(bytes, &["refine", "-q", "--select", "duplicate-block"]);
            assert_eq!((&*run.stdout, run.stderr), (*text, guess_warning("<stdin>", label)));
        }
    }
}

#[test]
fn the_flag_overrides_the_guess_but_not_a_mark() {
    let sandbox = Sandbox::new();
    let read = |bytes: Vec<u8>, label| sandbox.pipe(bytes, &["refine", "-q", "--input-encoding", label]);
    let run = read(turkish("ış"), "latin1");
    assert_eq!((&*run.stdout, &*run.stderr), ("ýþ", ""));
    assert_eq!(read(powershell("ış"), "cp1254").output(), "ış");
    read(turkish("ış"), "utf-8").assert_refused("<stdin>: not UTF-8 (first bad byte on line 1)");
    let run = read(Vec::new(), "klingon");
    assert!(run.status == 2 && run.stderr.contains("'klingon'") && run.stderr.contains("unknown encoding"), "{run:?}");
}

#[test]
fn damaged_or_binary_bytes_are_not_taken_for_another_encoding() {
    let sandbox = Sandbox::new();
    let mut damaged = TURKISH.as_bytes().to_vec();
    damaged.remove(TURKISH.find('ğ').unwrap());
    for (bytes, cause) in [
        (&damaged[..], "not UTF-8 (first bad byte on line 3)"),
        (b"\xef\xbb\xbfcaf\xe9", "not UTF-8 (first bad byte on line 1)"),
        (b"\xff\xfe\0\0a\0\0\0", "UTF-32 is not supported; save it as UTF-8"),
        (b"\x01\0\x02\0\x03\0\x04\0", "binary data, not text"),
        (b"\x1f\x8b\x08\xe9\x03", "binary data, not text"),
    ] {
        sandbox.file("a.md", bytes).run(&["refine", "--write", "a.md"]).assert_refused(&format!("a.md: {cause}"));
        assert_eq!(fs::read(sandbox.path("a.md")).unwrap(), bytes);
    }
}

#[test]
fn text_that_the_encoding_cannot_hold_is_not_written() {
    let sandbox = Sandbox::new();
    let prompt = western("Tüm e-postalar için bir SQL sorgusu yaz.\n");
    let write = |flags: &[&str]| sandbox.run(&[&["refine", "-w", "--language", "tr", "a.md"], flags].concat());
    sandbox.file("a.md", &prompt);
    let run = write(&[]);
    assert!(run.status == 2 && run.stderr.contains("a.md: not written: windows-1252 has no `"), "{run:?}");
    assert_eq!(fs::read(sandbox.path("a.md")).unwrap(), prompt);

    write(&["--input-encoding", "windows-1254"]).output();
    let expected = sandbox.pipe(&prompt, &["refine", "--language", "tr"]).output();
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
    let run = sandbox.run(&["verify", "-q", "old.md", "new.md"]);
    assert_eq!((&*run.stdout, run.stderr), ("preserved\n", guess_warning("old.md", "windows-1254")));
    let run = sandbox.run(&["compile", "--json", "new.md", "--candidate", "old.md", "--input-encoding", "cp1254"]);
    let candidates = run.json()["candidates"].as_array().unwrap().clone();
    assert!(candidates.iter().any(|candidate| candidate["text"] == TURKISH) && run.stderr.is_empty(), "{run:?}");
}

#[test]
fn answers_may_come_from_a_file_in_any_encoding() {
    let sandbox = Sandbox::new();
    for (name, save) in UNICODE {
        assert_eq!(sandbox.pipe(save("y\n"), &["refine", "-i", WORDY]).output().trim_end(), TIGHT, "{name}");
    }
    assert!(sandbox.pipe(turkish("kış\n"), &["enhance", "-i", "bir yazı yaz"]).output().contains("kış"));
}
