//! What `check` has not read, it does not pass.

use crate::sandbox::{Sandbox, TIGHT};

const YAML: &str = "system: |\n  Always use tabs. Never use tabs.\n";
const CAUSE: &str =
    "not checked: the prompts inside code or data are not read; pass a prompt's own text, or records to --jsonl";

#[test]
fn code_or_data_that_is_named_is_an_error() {
    let sandbox = Sandbox::new();
    for name in ["a.yaml", "a.prompt.yml", "a.JSON", "a.py", "a.ts", "a.yaml.j2", "Modelfile"] {
        sandbox.file(name, YAML).run(&["check", name]).assert_refused(&format!("{name}: {CAUSE}"));
    }
    let run = sandbox.file("b.md", TIGHT).run(&["check", "a.yaml", "b.md"]);
    assert!(run.status == 2 && run.stderr.contains("\nNothing found in the 1 prompt checked.\n"), "{run:?}");
    let files = &sandbox.run(&["check", "--json", "a.yaml", "b.md"]).json()["files"];
    assert_eq!(files[0]["error"], format!("a.yaml: {CAUSE}"));
}

#[test]
fn a_search_names_the_code_and_data_among_the_prompts() {
    let sandbox = Sandbox::new();
    sandbox.file("AGENTS.md", TIGHT).file("package.json", "{}").file("prompts/evals/cases.json", "[]");
    for name in ["a.prompt.yml", "prompts/b.json", "prompts/c.py", "prompts/d.yaml"] {
        sandbox.file(name, YAML);
    }
    let run = sandbox.run(&["check", "."]);
    let unread = "Not checked: a.prompt.yml, prompts/b.json, prompts/c.py and 1 more. The prompts inside code or data";
    assert!(
        run.stderr.starts_with("Nothing found in the 1 prompt checked.\n") && run.stderr.contains(unread),
        "{run:?}"
    );
    let run = sandbox.run(&["check", ".", "--exclude", "*.{json,py,yaml,yml}"]);
    assert!(run.stderr.starts_with("No findings.\n") && !run.stderr.contains("Not checked"), "{run:?}");
}

#[test]
fn a_forgotten_folder_is_an_error() {
    Sandbox::new()
        .run(&["check"])
        .assert_refused("<stdin>: empty; `hone check .` checks the prompt files in this folder");
}
