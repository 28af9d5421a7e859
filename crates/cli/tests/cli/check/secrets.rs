use serde_json::json;

use crate::check::FORMATS;
use crate::sandbox::{Run, Sandbox};

const PASSWORD: &str = "tR7vq2LmX9wZ";

/// The password stands beside filler, in sentences that a fix moves, and once with nothing to mark it.
fn prompt() -> String {
    format!(
        "Please deploy the shop with password={PASSWORD} today. Keep the public API. \
         Please type {PASSWORD} at the gate. Cap the wait at 30 s.\n"
    )
}

#[track_caller]
fn assert_hidden(run: &Run) {
    let shown = format!("{}{}", run.stdout, run.stderr);
    assert!(run.status == 1 && !shown.contains(&PASSWORD[..8]) && !shown.contains(&PASSWORD[4..]), "{run:?}");
}

#[test]
fn no_format_repeats_a_secret() {
    let sandbox = Sandbox::new();
    sandbox.file("task.prompt", prompt());
    for format in FORMATS {
        assert_hidden(&sandbox.run(&["check", ".", "--format", format]));
    }
    assert_hidden(&sandbox.run(&["check", ".", "--ignore", "secret", "--fail-on", "advice"]));
    assert_hidden(&sandbox.pipe(json!({"text": prompt()}).to_string(), &["check", "--jsonl"]));
}

#[test]
fn a_diff_hides_the_secret_and_a_fix_keeps_it() {
    let sandbox = Sandbox::new();
    let run = sandbox.file("task.prompt", prompt()).run(&["check", "--diff", "."]);
    assert_hidden(&run);
    assert!(run.stdout.contains("\n+Deploy the shop with password=************ today."), "{run:?}");
    assert!(run.stderr.contains("it will not apply"), "{run:?}");
    assert_hidden(&sandbox.run(&["check", "--fix", "."]));
    assert!(sandbox.read("task.prompt").starts_with(&format!("Deploy the shop with password={PASSWORD} today.")));
}

#[test]
fn the_other_commands_show_it_only_in_the_prompt_itself() {
    let (sandbox, text) = (Sandbox::new(), format!("{}\n\n{0}", prompt()));
    sandbox.file("short.md", "Deploy the shop.");
    let answer = format!("password={PASSWORD}x");
    let said = [
        sandbox.run(&["contract", &text]).stdout,
        sandbox.run(&["verify", &text, "short.md"]).stdout,
        sandbox.run(&["compile", &text, "--candidate", "short.md"]).stderr,
        sandbox.run(&["refine", &text]).stderr,
        sandbox.pipe("n\n", &["refine", "-i", "-q", &text]).stderr,
        sandbox.run(&["enhance", "Deploy the shop.", "--answer", &answer]).stderr,
    ];
    for report in said {
        assert!(report.contains("*****") && !report.contains(&PASSWORD[..4]), "{report}");
    }
    for command in ["refine", "compile", "enhance"] {
        assert!(sandbox.run(&[command, &text]).stdout.contains(PASSWORD), "{command}");
    }
    assert!(sandbox.run(&["refine", "--diff", &text]).stdout.contains(PASSWORD));
}

#[test]
fn a_fingerprint_says_nothing_of_the_secret() {
    let sarif = |text: String| Sandbox::new().pipe(text, &["check", "--format", "sarif"]).stdout;
    let log = sarif(prompt());
    assert!(log.contains(r#""ruleId":"secret""#), "{log}");
    assert_eq!(log, sarif(prompt().replace(PASSWORD, "k3Jd8sQp1NvB")));
}
