use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::conversation::{IT_FLAG, context};
use crate::sandbox::{HONE, Run, Sandbox};

const CLAUDE: &str = "../.claude/settings.json";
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

#[test]
fn each_agent_and_scope_has_its_file_event_and_unit_of_time() {
    let sandbox = Sandbox::new();
    let linked = format!("'{}' hook", sandbox.path("my bin/hone").display());
    for (agent, file, event, timeout) in [
        ("claude", ".claude/settings.json", "UserPromptSubmit", 5),
        ("codex", ".codex/hooks.json", "UserPromptSubmit", 5),
        ("gemini", ".gemini/settings.json", "BeforeAgent", 5000),
    ] {
        for (scope, file, command) in [("user", &*format!("../{file}"), &*linked), ("project", file, "hone hook")] {
            run_linked(&sandbox, &["hook", "install", "--agent", agent, "--scope", scope]).output();
            let groups = groups(command, timeout);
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
