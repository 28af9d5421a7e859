use serde_json::Value;

use crate::hook::{LEDGER, context};
use crate::sandbox::Sandbox;

/// The details of the checks that have this health.
fn details(sandbox: &Sandbox, health: &str) -> Vec<String> {
    let report = sandbox.run(&["doctor", "--json"]).json();
    let checks =
        report["sections"].as_array().unwrap().iter().flat_map(|section| section["checks"].as_array().unwrap());
    let detail = |check: &Value| check["detail"].as_str().unwrap().to_owned();
    checks.filter(|check| check["health"] == health).map(detail).collect()
}

#[cfg(unix)]
#[test]
fn the_report_says_where_everything_is() {
    let sandbox = Sandbox::new();
    sandbox.file("hone.toml", "ignore = ['vague-referent']").file(".claude/pronoun-resolver-disabled", "");
    sandbox.file(".claude/settings.json", "{\"enabledPlugins\": {\"prompthone@prompthone\": true}}");
    let report = sandbox.run(&["doctor"]).transcript();
    let home = sandbox.path("").parent().unwrap().display().to_string();
    insta::assert_snapshot!(report.replace(&home, "~"));
}

#[test]
fn swallowed_faults_are_counted_and_do_not_fail_the_check() {
    let sandbox = Sandbox::new();
    for flag in ["--bogus", "--other", "--bogus"] {
        context(&sandbox.pipe("", &["hook", flag]));
    }
    let expected =
        ["2 times: hone hook: unexpected argument '--bogus' found", "hone hook: unexpected argument '--other' found"];
    assert_eq!(details(&sandbox, "warning"), expected);
    sandbox.run(&["hook", "install"]).output();
    assert!(sandbox.run(&["doctor"]).output().contains("settings.json runs `"));
}

#[test]
fn whatever_is_broken_now_fails_the_check_and_is_left_as_it_is() {
    for (file, content, problem) in [
        ("hone.toml", "strcit = 1", "unknown field `strcit`"),
        (LEDGER, "{", "corrupt"),
        ("../.codex/hooks.json", "{", "not JSON"),
        (
            ".gemini/settings.json",
            r#"{"hooks": {"BeforeAgent": [{"hooks": [{"command": "/gone/hone hook"}]}]}}"#,
            "not there",
        ),
    ] {
        let sandbox = Sandbox::new();
        assert_eq!(sandbox.file(file, content).run(&["doctor"]).status, 1);
        let problems = details(&sandbox, "problem");
        assert!(problems.len() == 1 && problems[0].contains(problem), "{problems:?}");
        assert_eq!(sandbox.read(file), content);
    }
}
