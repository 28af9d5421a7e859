//! Whatever happens, the hook exits with 0 and says all that it still can.

use std::fs::{self, File};

use serde_json::json;

use super::conversation::{
    ANALYTICS, Conversation, FAULTS, IT_FLAG, LEDGER, assert_nothing_stored_holds, context, ledger, likely,
};
use crate::sandbox::{Run, Sandbox};

#[track_caller]
fn assert_swallowed(sandbox: &Sandbox, fault: &str) {
    let faults = sandbox.read(FAULTS);
    assert!(faults.lines().last().unwrap().contains(fault), "{faults}");
}

#[test]
fn bare_text_is_the_prompt() {
    let sandbox = Sandbox::new();
    assert!(context(&sandbox.pipe("\u{feff}fix it\n", &["hook"])).ends_with(IT_FLAG));
    assert_eq!(context(&sandbox.pipe("", &["hook"])), "");
    assert!(!sandbox.path(FAULTS).exists());
}

#[test]
fn bad_flags_cost_only_themselves() {
    let sandbox = Sandbox::new();
    for (args, fault) in [
        (&["hook", "--bogus"][..], "--bogus"),
        (&["--loud", "hook"], "--loud"),
        (&["hook", "stray"], "stray"),
        (&["hook", "--config"], "a value is required"),
        (&["--config", "gone.toml", "hook"], "gone.toml: no such file"),
    ] {
        assert!(context(&sandbox.pipe("fix it", args)).ends_with(IT_FLAG), "{args:?}");
        assert_swallowed(&sandbox, fault);
    }
    assert!(sandbox.run(&["hook", "--help"]).output().contains("uninstall"));
}

#[test]
fn a_bad_configuration_costs_only_itself() {
    let sandbox = Sandbox::new();
    sandbox.file("hone.toml", "strcit = true");
    assert!(context(&sandbox.pipe("Open a.rs and format it", &["hook", "--strict"])).ends_with(IT_FLAG));
    assert_swallowed(&sandbox, "unknown field `strcit`");
}

#[test]
fn bad_input_is_recorded_without_its_words() {
    let sandbox = Sandbox::new();
    let deep = format!("{{\"prompt\": \"zebra\", \"a\": {}", "[".repeat(100_000));
    let huge = "zebra ".repeat(3 << 20);
    for (input, fault) in [
        (&b"{\"prompt\": \"fix it, zebra"[..], "not JSON"),
        (b"{\"prompt\": [\"zebra\"]}", "no `prompt` text"),
        (b"{\"hook_event_name\": \"Stop\", \"prompt\": \"fix it, zebra\"}", "Stop"),
        (b"fix it, zebra \xff", "not UTF-8"),
        (deep.as_bytes(), "not JSON"),
        (huge.as_bytes(), "16 MiB"),
    ] {
        assert_eq!(context(&sandbox.pipe(input, &["hook"])), "");
        assert_swallowed(&sandbox, fault);
    }
    assert_nothing_stored_holds(&sandbox, "zebra");
    let odd_fields = json!({"prompt": "fix it", "session_id": 7, "cwd": [], "transcript_path": {}, "source": 1});
    assert!(context(&sandbox.pipe(odd_fields.to_string(), &["hook"])).ends_with(IT_FLAG));
}

#[test]
fn only_the_end_of_a_500_mb_transcript_is_read() {
    let sandbox = Sandbox::new();
    let chat = Conversation::new(&sandbox, "a");
    chat.agent_runs_failing("too long ago");
    File::options().write(true).open(chat.transcript()).unwrap().set_len(500_000_000).unwrap();
    chat.agent_says("This ends the endless line.").agent_edits("a.rs");
    assert_eq!(likely(&chat.send("fix it")), ["[LIKELY: \"a.rs\" | signal=last_edited_file | 80%]"]);
}

#[test]
fn a_transcript_may_shrink_vanish_or_be_no_file() {
    let sandbox = Sandbox::new();
    let chat = Conversation::new(&sandbox, "a");
    chat.agent_edits("a.rs").send("fix it");
    fs::write(chat.transcript(), b"\xff\0[").unwrap();
    assert!(chat.submit("undo it").ends_with(IT_FLAG));
    fs::remove_file(chat.transcript()).unwrap();
    assert!(chat.submit("redo it").ends_with(IT_FLAG));
    assert!(!sandbox.path(FAULTS).exists());
    fs::create_dir(chat.transcript()).unwrap();
    assert!(chat.submit("test it").ends_with(IT_FLAG));
    assert_swallowed(&sandbox, "not a regular file");
}

/// Permissions do not stop root, but a file in the folder's place stops everyone.
#[test]
fn a_data_folder_that_cannot_be_written_costs_only_the_learning() {
    let sandbox = Sandbox::new();
    sandbox.file("../hone-home", "in the way");
    let context = Conversation::new(&sandbox, "a").start("startup").agent_edits("a.rs").send("fix it");
    assert!(context.contains(IT_FLAG) && likely(&context).len() == 1, "{context}");
    assert_eq!(sandbox.run(&["doctor"]).status, 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_costs_only_what_was_to_be_written() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink("/dev/full", sandbox.user_config("").path(ANALYTICS)).unwrap();
    assert!(Conversation::new(&sandbox, "a").send("fix it").ends_with(IT_FLAG));
    assert_swallowed(&sandbox, "No space left");

    let to_nowhere = Run::of(sandbox.command(&["hook"]).stdout(File::create("/dev/full").unwrap()), b"fix it");
    assert_eq!(context(&to_nowhere), "");
    assert_swallowed(&sandbox, "cannot write to standard output");
}

#[test]
fn a_lock_that_is_never_released_is_given_up_on() {
    let sandbox = Sandbox::new();
    let lock = File::create(sandbox.user_config("").path("../hone-home/hook.lock")).unwrap();
    fs4::FileExt::lock(&lock).unwrap();
    assert!(Conversation::new(&sandbox, "a").send("fix it").ends_with(IT_FLAG));
    assert_swallowed(&sandbox, "another process holds the lock");
}

#[test]
fn the_data_folder_can_be_deleted_between_messages() {
    let sandbox = Sandbox::new();
    let chat = Conversation::new(&sandbox, "a");
    chat.send("fix it");
    fs::remove_dir_all(sandbox.path("../hone-home")).unwrap();
    chat.send("undo it");
    chat.agent_edits("a.rs").send("Thanks");
    assert_eq!(ledger(&sandbox)["resolution_count"], 1);
    assert!(!sandbox.path(FAULTS).exists());
}

#[test]
fn the_draft_of_a_killed_hook_is_cleared_away() {
    let sandbox = Sandbox::new();
    let draft = "../hone-home/pronoun-ledger.draft";
    let chat = Conversation::new(sandbox.file(draft, "{\"version\":1,\"resol"), "a");
    chat.send("fix it");
    chat.send("Thanks");
    assert_eq!(ledger(&sandbox)["resolution_count"], 1);
    assert!(!sandbox.path(draft).exists());
}

#[test]
fn each_corrupt_ledger_is_set_aside() {
    let sandbox = Sandbox::new();
    let chat = Conversation::new(&sandbox, "a");
    let corrupt = ["{\"version\":1,\"resolutions\":[{\"time", "[]", "{\"version\":1,\"resolutions\":7}"];
    for content in corrupt {
        sandbox.file(LEDGER, content);
        assert_eq!(sandbox.run(&["ledger", "stats"]).status, 2);
        assert!(chat.send("fix it").contains("YELLOW 70-90%"));
        assert_swallowed(&sandbox, "was set aside");
    }
    assert_eq!([1, 2, 3].map(|number| sandbox.read(&format!("{LEDGER}.corrupt-{number}"))), corrupt);
    assert_eq!(ledger(&sandbox)["resolution_count"], 1);
}

#[test]
fn a_ledger_of_a_newer_format_is_never_touched() {
    let sandbox = Sandbox::new();
    let newer = "{\"version\":12,\"resolutions\":\"kept in another way\"}";
    let chat = Conversation::new(sandbox.file(LEDGER, newer), "a");
    chat.send("fix it");
    assert!(chat.agent_edits("a.rs").send("undo it").contains(IT_FLAG));
    assert_swallowed(&sandbox, "format 12");
    for command in [&["stats"][..], &["correct"], &["reset"], &["log", "--resolved-to=a.rs", "--confidence=1"]] {
        let run = sandbox.run(&[&["ledger"], command].concat());
        assert!(run.status == 2 && run.stderr.contains("newer release"), "{run:?}");
    }
    assert_eq!(sandbox.read(LEDGER), newer);
}

#[test]
fn forty_hooks_at_once_lose_no_line() {
    let sandbox = Sandbox::new();
    std::thread::scope(|scope| {
        for id in 0..40 {
            let chat = Conversation::new(&sandbox, id);
            scope.spawn(move || {
                assert!(chat.send("fix it").ends_with(IT_FLAG));
                chat.agent_edits(&format!("file{id}.rs")).send("Thanks");
            });
        }
    });
    let stats = sandbox.run(&["ledger", "stats", "--json"]).json();
    assert_eq!([&stats["messages"], &stats["flagged"], &stats["kept"]], [80, 40, 40]);
    assert!(!sandbox.path(FAULTS).exists());
}
