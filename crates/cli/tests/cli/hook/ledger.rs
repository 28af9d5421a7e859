use std::fs;

use serde_json::{Value, json};

use super::conversation::{ANALYTICS, Conversation, LEDGER, assert_nothing_stored_holds, fixture, ledger, stored};
use crate::sandbox::{Run, Sandbox, column};

fn with_format_1() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.file(LEDGER, fs::read(fixture("format-1/pronoun-ledger.json")).unwrap());
    sandbox.file(ANALYTICS, fs::read(fixture("format-1/pronoun-resolver-analytics.jsonl")).unwrap());
    sandbox
}

fn log(sandbox: &Sandbox, target: &str) -> Run {
    sandbox.run(&["ledger", "log", "--resolved-to", target, "--confidence", "0.8", "--pronoun", "It"])
}

fn stats(sandbox: &Sandbox) -> Value {
    sandbox.run(&["ledger", "stats", "--json"]).json()
}

#[test]
fn files_of_format_1_keep_opening() {
    let sandbox = with_format_1();
    insta::assert_snapshot!(sandbox.run(&["ledger", "stats"]).transcript());
    insta::assert_snapshot!("stats_as_json", format!("{:#}", stats(&sandbox)));
    assert!(Conversation::new(&sandbox, "a").submit("fix it").contains("YELLOW 75-95%"));
}

#[test]
fn files_are_still_written_in_format_1() {
    let sandbox = with_format_1();
    let before = sandbox.read(LEDGER);
    sandbox.run(&["ledger", "correct"]).output();
    assert_eq!(sandbox.read(LEDGER), before.replace("false}]}", "true}]}"));

    Conversation::new(&sandbox, "a").submit("Fix");
    let lines = sandbox.read(ANALYTICS);
    let [.., old, new] = lines.lines().collect::<Vec<_>>()[..] else { panic!("{lines}") };
    let time = |line: &str| serde_json::from_str::<Value>(line).unwrap()["timestamp"].to_string();
    assert_eq!(new.replace(&time(new), &time(old)), old);
}

#[test]
fn stats_need_no_files_and_make_none() {
    let sandbox = Sandbox::new();
    let stats = stats(&sandbox);
    assert_eq!((&stats["adaptive_threshold"], &stats["accuracy"]), (&json!(0.8), &Value::Null));
    assert!(!sandbox.path("../hone-home").exists());
}

#[test]
fn log_keeps_paths_and_signals_but_no_phrases() {
    let sandbox = Sandbox::new();
    assert_eq!(log(&sandbox, "src/a.rs").stderr, "Logged.\n");
    log(&sandbox, "last_thing_named").output();
    assert!(log(&sandbox, "the payroll export").stderr.contains("its words are not stored"));
    sandbox.run(&["ledger", "log", "--resolved-to=a.rs", "--confidence=1", "--tier=RED", "--pronoun=payroll"]).output();
    let entries = &ledger(&sandbox)["resolutions"];
    assert_eq!(column(entries, "resolved_to"), ["src/a.rs", "last_thing_named", "unknown", "a.rs"]);
    assert_eq!(column(entries, "pronoun"), ["it", "it", "it", "unknown"]);
    assert_eq!(column(entries, "tier_used"), ["yellow", "yellow", "yellow", "red"]);
    assert_eq!(sandbox.run(&["ledger", "log", "--resolved-to=a.rs", "--confidence=NaN"]).status, 2);
}

#[test]
fn correct_turns_a_success_into_a_failure_once() {
    let sandbox = Sandbox::new();
    sandbox.run(&["ledger", "correct"]).assert_refused("the ledger has no resolution to correct");
    log(&sandbox, "last_edited_file").output();
    assert_eq!(ledger(&sandbox)["context_reliability"]["last_edited_file"], 0.83);
    for _ in 0..2 {
        sandbox.run(&["ledger", "correct"]).output();
        assert_eq!(ledger(&sandbox)["context_reliability"]["last_edited_file"], 0.68);
    }
}

#[test]
fn the_threshold_moves_only_outside_75_to_90_percent_and_stays_within_its_limits() {
    for (start, wrong, end) in
        [(0.8, 0, 0.75), (0.8, 1, 0.8), (0.8, 2, 0.8), (0.8, 3, 0.85), (0.7, 0, 0.7), (0.9, 9, 0.9)]
    {
        let sandbox = Sandbox::new();
        let entry = |index| {
            json!({"timestamp": "2026-01-01T00:00:00Z", "pronoun": "it", "resolved_to": "a.rs", "tier_used": "red",
                "confidence": 0.5, "was_corrected": index < wrong})
        };
        let nine = json!({"version": 1, "resolution_count": 9, "reviewed_at": 0, "adaptive_threshold": start,
            "context_reliability": {}, "resolutions": (0..9).map(entry).collect::<Vec<_>>()});
        log(sandbox.file(LEDGER, nine.to_string()), "a.rs").output();
        assert_eq!(ledger(&sandbox)["adaptive_threshold"], end, "from {start} with {wrong} wrong");
    }
}

#[test]
fn reset_deletes_the_hooks_files_and_no_others() {
    let sandbox = with_format_1();
    sandbox.user_config("strict = true").file("../hone-home/pronoun-ledger.draft", "{");
    Conversation::new(&sandbox, "a").submit("fix it");
    sandbox.run(&["ledger", "reset"]).output();
    let mut left: Vec<_> = stored(&sandbox).into_iter().filter(|path| path.is_file()).collect();
    left.sort();
    assert_eq!(left, ["config.toml", "hook.lock"].map(|name| sandbox.path("../hone-home").join(name)));
}

#[test]
fn import_finds_the_old_files_drops_their_words_and_can_be_repeated() {
    let sandbox = Sandbox::new();
    for name in ["pronoun-ledger.json", "pronoun-resolver-analytics.jsonl"] {
        let content = fs::read(fixture("pronoun-resolver").join(name)).unwrap();
        sandbox.file(&format!("../.claude/skills/pronoun-resolver/.claude/{name}"), content);
    }
    let import = || sandbox.run(&["ledger", "import"]).stderr;
    assert_eq!(import(), "Imported 3 of 4 resolutions.\nImported 4 of 5 analytics lines.\n");
    assert_eq!(import(), "Imported 0 of 4 resolutions.\nImported 0 of 5 analytics lines.\n");

    let ledger = ledger(&sandbox);
    assert_eq!(column(&ledger["resolutions"], "pronoun"), ["it", "other", "unknown"]);
    assert_eq!(column(&ledger["resolutions"], "resolved_to"), ["unknown", "src/cart.ts", "last_edited_file"]);
    assert_eq!(ledger["context_reliability"], json!({"last_edited_file": 0.9}));
    let stats = stats(&sandbox);
    assert_eq!(stats["flags"], json!({"pronoun": 1, "vague_referent": 1, "bare_imperative": 1}));
    assert_eq!([&stats["adaptive_threshold"], &stats["corrected"]], [&json!(0.75), &json!(1)]);
    assert_nothing_stored_holds(&sandbox, "payroll");
    assert_nothing_stored_holds(&sandbox, "aa11bb22");
}

#[test]
fn import_says_what_is_wrong_with_a_path() {
    let sandbox = Sandbox::new();
    sandbox.file("other.json", "{}");
    let import = |path| sandbox.run(&["ledger", "import", path]);
    import("gone.json").assert_refused("gone.json: no such file");
    import("other.json").assert_refused("other.json: not a ledger: it has no list of `resolutions`");
    import(".").assert_refused(".: holds neither pronoun-ledger.json nor pronoun-resolver-analytics.jsonl");
}

#[test]
fn every_file_is_bounded() {
    let sandbox = Sandbox::new();
    let entry = |index| json!({"timestamp": format!("{}-01-01T00:00:00Z", 1700 + index), "resolved_to": "old.rs"});
    sandbox.file("old.json", json!({"resolutions": (0..300).map(entry).collect::<Vec<_>>()}).to_string());
    sandbox.run(&["ledger", "import", "old.json"]).output();
    log(&sandbox, "new.rs").output();
    let ledger = ledger(&sandbox);
    let targets = column(&ledger["resolutions"], "resolved_to");
    assert_eq!((targets.len(), targets[99], &ledger["resolution_count"]), (100, "new.rs", &json!(101)));

    sandbox.file(
        ANALYTICS,
        fs::read_to_string(fixture("format-1/pronoun-resolver-analytics.jsonl")).unwrap().repeat(2000),
    );
    for index in 0..200 {
        sandbox.file(&format!("../hone-home/hook-sessions/{index}"), "\"underway\"");
    }
    Conversation::new(&sandbox, "a").submit("one two three four five");
    let analytics = sandbox.read(ANALYTICS);
    assert!(analytics.len() <= 256 << 10 && analytics.ends_with("\"word_count\":5}\n"));
    assert_eq!(stats(&sandbox)["messages"], analytics.lines().count());
    assert_eq!(fs::read_dir(sandbox.path("../hone-home/hook-sessions")).unwrap().count(), 65);
}
