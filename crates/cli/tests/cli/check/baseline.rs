use super::agent_files::tree;

const CLASH: &str = "Always use tabs. Never use tabs.\n";
const CHECK: [&str; 6] = ["check", ".", "--format", "concise", "--baseline", "known.json"];

#[test]
fn only_new_findings_fail() {
    let sandbox = tree(&[("AGENTS.md", CLASH)]);
    sandbox.run(&[&CHECK[..], &["--update-baseline"]].concat()).output();
    sandbox.file("AGENTS.md", format!("\u{feff}# Rules\r\n\r\n{CLASH}"));
    sandbox.file("known.json", format!("\u{feff}{}", sandbox.read("known.json")));
    let moved = sandbox.run(&CHECK);
    assert!(moved.stderr.starts_with("No findings. The baseline holds 1 more.\n"), "{moved:?}");
    assert_eq!(moved.output(), "");
    sandbox.file("AGENTS.md", format!("{CLASH}Never use tabs.\n"));
    let new = sandbox.run(&CHECK);
    assert_eq!((new.status, new.stdout.lines().count(), &new.stdout[..14]), (1, 1, "AGENTS.md:2:1:"));
}

#[test]
fn an_update_keeps_the_files_and_rules_that_it_did_not_check() {
    let sandbox = tree(&[("a/AGENTS.md", CLASH), ("b/AGENTS.md", CLASH)]);
    let update = |flags: &[&str]| {
        sandbox.run(&[&["check", "--baseline", "known.json", "--update-baseline"], flags].concat()).output()
    };
    update(&["."]);
    let whole = sandbox.read("known.json");
    update(&["a", "--select", "secret"]);
    assert_eq!(sandbox.read("known.json"), whole);
    sandbox.file("a/AGENTS.md", "Use tabs.\n");
    update(&["a"]);
    assert_eq!(["a/AGENTS.md", "b/AGENTS.md"].map(|name| sandbox.read("known.json").contains(name)), [false, true]);
}

#[test]
fn a_missing_or_foreign_file_is_refused_and_left_alone() {
    let sandbox = tree(&[("AGENTS.md", CLASH)]);
    sandbox.run(&CHECK).assert_refused("known.json: no such file; `--update-baseline` writes it");
    sandbox.file("known.json", "{}");
    let update = sandbox.run(&[&CHECK[..], &["--update-baseline"]].concat());
    update.assert_refused("known.json: not a baseline: missing field `version` at line 1 column 2");
    assert_eq!(sandbox.read("known.json"), "{}");
}
