use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::conversation::{IT_FLAG, context};
use crate::sandbox::{HONE, Run, Sandbox};

const CLAUDE: &str = "../.claude/settings.json";
const GEMINI: &str = ".gemini/settings.json";
const INSTALL: &[&str] = &["hook", "install"];
const UNINSTALL: &[&str] = &["hook", "uninstall"];

fn settings(sandbox: &Sandbox, file: &str) -> Value {
    serde_json::from_str(&sandbox.read(file)).unwrap()
}

fn groups(command: &str, timeout: u32) -> Value {
    json!([{"hooks": [{"type": "command", "command": command, "timeout": timeout}]}])
}

/// With `hone` on the PATH, in a folder whose name needs quoting.
fn run_linked(sandbox: &Sandbox, args: &[&str]) -> Run {
    let folder = sandbox.file("my bin/other", "").path("my bin");
    if !folder.join("hone").exists() {
        std::os::unix::fs::symlink(HONE, folder.join("hone")).unwrap();
    }
    Run::of(sandbox.command(args).env("PATH", folder), b"")
}

/// Runs `hone hook ARGS` on a project whose Gemini CLI runs `command`, and returns what it runs afterwards.
fn after(sandbox: &Sandbox, command: &str, args: &[&str]) -> (Run, Value) {
    sandbox.file(GEMINI, json!({"hooks": {"BeforeAgent": groups(command, 5000)}}).to_string());
    let run = run_linked(sandbox, &[&["hook"], args, &["--agent=gemini", "--scope=project"]].concat());
    let groups = settings(sandbox, GEMINI)["hooks"]["BeforeAgent"].clone();
    assert!(groups[1].is_null(), "{groups}");
    (run, groups[0]["hooks"][0]["command"].clone())
}

#[test]
fn each_agent_and_scope_has_its_file_event_and_unit_of_time() {
    let sandbox = Sandbox::new();
    let linked = format!("'{}' hook", sandbox.path("my bin/hone").display());
    for (agent, file, event, timeout, guard) in [
        ("claude", ".claude/settings.json", "UserPromptSubmit", 5, ""),
        ("codex", ".codex/hooks.json", "UserPromptSubmit", 5, ""),
        ("gemini", GEMINI, "BeforeAgent", 5000, " ; exit 0"),
    ] {
        for (scope, file, command) in [("user", &*format!("../{file}"), &*linked), ("project", file, "hone hook")] {
            run_linked(&sandbox, &["hook", "install", "--agent", agent, "--scope", scope]).output();
            let groups = groups(&format!("{command}{guard}"), timeout);
            assert_eq!(settings(&sandbox, file), json!({"hooks": {event: groups, "SessionStart": groups}}));
            sandbox.run(&["hook", "uninstall", "--agent", agent, "--scope", scope]).output();
            assert_eq!(settings(&sandbox, file), json!({}));
        }
    }
}

#[test]
fn the_installed_command_works_in_a_shell() {
    let sandbox = Sandbox::new();
    run_linked(&sandbox, &["hook", "install", "--strict"]).output();
    let settings = settings(&sandbox, CLAUDE);
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", settings["hooks"]["UserPromptSubmit"][0]["hooks"][0]["command"].as_str().unwrap()]);
    shell.current_dir(sandbox.path("")).env_clear().envs(sandbox.environment());
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    assert!(context(&Run::of(&mut shell, b"Open a.rs and format it")).ends_with(IT_FLAG));
}

#[test]
fn geminis_command_succeeds_for_someone_without_hone() {
    let sandbox = Sandbox::new();
    let (_, command) = after(&sandbox, "hone hook", &["install"]);
    let shell = Command::new("/bin/sh").args(["-c", command.as_str().unwrap()]).env("PATH", sandbox.path("")).output();
    let shell = shell.unwrap();
    assert_eq!((shell.status.code(), &shell.stdout[..]), (Some(0), &b""[..]));
}

#[test]
fn each_form_that_install_has_written_is_upgraded_and_removed() {
    let sandbox = Sandbox::new();
    for command in [
        "hone hook",
        "'/my bin/hone' hook --strict",
        r#""C:\Program Files\hone.exe" hook"#,
        r"& 'C:\it''s\hone.exe' hook --strict ; exit 0",
    ] {
        assert_eq!(after(&sandbox, command, &["install"]).1, "hone hook ; exit 0", "{command}");
        assert_eq!(after(&sandbox, command, &["uninstall"]).1, Value::Null, "{command}");
    }
}

#[test]
fn doctor_notices_a_command_that_can_block_gemini() {
    let sandbox = Sandbox::new();
    for (guard, is_noticed) in [("", true), (" ; exit 0", false)] {
        sandbox.file(GEMINI, json!({"hooks": {"BeforeAgent": groups(&format!("~/hone hook{guard}"), 5)}}).to_string());
        assert_eq!(sandbox.run(&["doctor"]).output().contains("blocks every prompt"), is_noticed);
    }
}

#[test]
fn the_rest_of_a_users_own_command_is_never_lost() {
    let sandbox = Sandbox::new();
    for rest in [" | tee -a log", "|tee 'a  b'", " 2>>log", "; gate --strict", " && gate", "\ngate", " # it's mine"] {
        let command = format!("/old/hone hook{rest}");
        assert_eq!(after(&sandbox, &command, &["install"]).1, format!("hone hook{rest}"));
        assert_eq!(after(&sandbox, &command, &["install", "--strict"]).1, format!("hone hook --strict{rest}"));
        let (run, left) = after(&sandbox, &command, &["uninstall"]);
        assert!(run.status == 2 && run.stderr.contains("does more than run the hook"), "{run:?}");
        assert_eq!(left, command);
    }
    let with_flags = "/old/hone hook --config \"$HOME/a | b.toml\" --strict";
    assert_eq!(after(&sandbox, with_flags, &["install"]).1, "hone hook --config \"$HOME/a | b.toml\" ; exit 0");
}

#[test]
fn a_second_entry_stays_if_it_is_the_users_own() {
    let sandbox = Sandbox::new();
    let both = json!([{"hooks": [{"command": "hone hook"}, {"command": "hone hook | tee -a log"}]}]);
    sandbox.file(".claude/settings.json", json!({"hooks": {"UserPromptSubmit": both}}).to_string());
    run_linked(&sandbox, &["hook", "install", "--scope=project"]).output();
    assert_eq!(settings(&sandbox, ".claude/settings.json")["hooks"]["UserPromptSubmit"], both);
}

#[test]
fn every_other_byte_stays() {
    let original = "\u{feff}{\r\n\t\"zebra\": 1.50e3,\r\n\t\"hooks\": {\r\n\t\t\"UserPromptSubmit\": [\r\n\t\t\t\
                    {\"hooks\": [{\"command\": \"phone hook\"}]}\r\n\t\t]\r\n\t},\r\n\t\"apple\": \"\\u00e9\"\r\n}\r\n";
    let sandbox = Sandbox::new();
    sandbox.file(CLAUDE, original).run(INSTALL).output();
    let installed = sandbox.read(CLAUDE);
    assert_eq!(installed.matches(HONE).count(), 2);
    assert!(sandbox.run(INSTALL).stderr.starts_with("The hook is already in "));
    assert_eq!(sandbox.read(CLAUDE), installed);
    sandbox.run(UNINSTALL).output();
    assert_eq!(sandbox.read(CLAUDE), original);
    assert!(sandbox.run(UNINSTALL).stderr.starts_with("The hook is not in "));
}

#[test]
fn an_earlier_entry_is_updated_in_place_and_its_neighbours_stay() {
    let sandbox = Sandbox::new();
    let old = json!({"type": "command", "command": "/old/hone", "args": ["hook", "--strict"], "timeout": 9});
    let neighbour = json!({"command": "hone check ."});
    let twice = json!([{"hooks": [old, neighbour]}, {"hooks": [{"command": "hone hook"}]}]);
    sandbox.file(".claude/settings.json", json!({"hooks": {"UserPromptSubmit": twice}}).to_string());
    run_linked(&sandbox, &["hook", "install", "--scope=project"]).output();
    let hooks = || settings(&sandbox, ".claude/settings.json")["hooks"].clone();
    let new = json!({"type": "command", "command": "hone hook", "timeout": 9});
    assert_eq!(hooks()["UserPromptSubmit"], json!([{"hooks": [new, neighbour]}]));
    sandbox.run(&["hook", "uninstall", "--scope=project"]).output();
    assert_eq!(hooks(), json!({"UserPromptSubmit": [{"hooks": [neighbour]}]}));
}

#[test]
fn settings_that_the_agent_could_not_read_are_reported_and_left() {
    let sandbox = Sandbox::new();
    for (content, cause) in [
        ("{\"a\": 1,}", "not JSON"),
        ("{} // note", "not JSON"),
        ("[]", "not a JSON object"),
        ("{\"hooks\": []}", "`hooks` is not an object"),
        ("{\"hooks\": {\"SessionStart\": 1}}", "`SessionStart` is not a list"),
    ] {
        let run = sandbox.file(CLAUDE, content).run(INSTALL);
        assert!(
            run.status == 2 && run.stderr.contains(&format!("settings.json was left as it is: {cause}")),
            "{run:?}"
        );
        assert_eq!(sandbox.read(CLAUDE), content);
    }
    assert_eq!(sandbox.run(&["hook", "install", "--agent=other"]).status, 2);
}

#[test]
fn geminis_comments_are_kept() {
    let sandbox = Sandbox::new();
    let original = "{\n  // Dark is easier to read.\n  \"theme\": \"dark\"\n}\n";
    sandbox.file("../.gemini/settings.json", original).run(&["hook", "install", "--agent=gemini"]).output();
    assert!(sandbox.read("../.gemini/settings.json").contains("BeforeAgent"));
    sandbox.run(&["hook", "uninstall", "--agent=gemini"]).output();
    assert_eq!(sandbox.read("../.gemini/settings.json"), original);
}

#[test]
fn a_moved_folder_is_honoured_and_uninstall_makes_no_file() {
    let sandbox = Sandbox::new();
    sandbox.run(UNINSTALL).output();
    Run::of(sandbox.command(INSTALL).env("CLAUDE_CONFIG_DIR", sandbox.path("moved")), b"").output();
    assert!(sandbox.path("moved/settings.json").exists() && !sandbox.path("../.claude").exists());
}

#[test]
fn the_plugin_has_the_same_hooks() {
    let sandbox = Sandbox::new();
    let shipped = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../plugin/hooks/hooks.json")).unwrap();
    run_linked(&sandbox, &["hook", "install", "--scope=project"]).output();
    assert_eq!(serde_json::from_slice::<Value>(&shipped).unwrap(), settings(&sandbox, ".claude/settings.json"));

    sandbox.file(CLAUDE, "{\"enabledPlugins\": {\"prompthone@prompthone\": true}}");
    assert!(sandbox.run(INSTALL).stderr.contains("the hook will run twice"));
}
