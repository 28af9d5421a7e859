//! What `check` has not read, it does not pass.

use crate::sandbox::{Sandbox, TIGHT};

const YAML: &str = "system: |\n  Always use tabs. Never use tabs.\n";
const CAUSE: &str =
    "not checked: of code and data, only Python, TypeScript, JavaScript, YAML, TOML, JSON and CSV are read";

#[test]
fn code_of_another_kind_that_is_named_gets_a_warning() {
    let sandbox = Sandbox::new();
    for name in ["a.go", "a.prompt.sh", "a.RS", "a.yaml.j2", "Modelfile"] {
        let run = sandbox.file(name, YAML).run(&["check", name]);
        assert_eq!((run.status, run.stderr), (0, format!("warning: {name}: {CAUSE}\n")));
    }
    let run = sandbox.file("b.md", TIGHT).run(&["check", "a.go", "b.md"]);
    assert!(run.stderr.contains("\nNothing found in the 1 prompt checked.\n"), "{run:?}");
    sandbox
        .run(&["check", "gone.go"])
        .assert_refused("gone.go: no such file; to use it as the prompt, pass it with --text");
}

#[test]
fn a_search_names_the_code_of_other_kinds_among_the_prompts() {
    let sandbox = Sandbox::new();
    sandbox
        .file("AGENTS.md", TIGHT)
        .file("main.go", "")
        .file("prompts/evals/cases.csv", "")
        .file("prompts/e.json", "[]");
    for name in ["a.prompt.go", "prompts/b.csv", "prompts/c.rb", "prompts/d.rs"] {
        sandbox.file(name, YAML);
    }
    let run = sandbox.run(&["check", "."]);
    let unread = "Not checked: a.prompt.go, prompts/b.csv, prompts/c.rb and 1 more. A search does not read";
    assert!(
        run.stderr.starts_with("Nothing found in the 1 prompt checked.\n") && run.stderr.contains(unread),
        "{run:?}"
    );
    let run = sandbox.run(&["check", ".", "--exclude", "*.{go,csv,rb,rs}"]);
    assert!(run.stderr.starts_with("No findings.\n") && !run.stderr.contains("Not checked"), "{run:?}");
}

#[test]
fn a_named_file_without_a_prompt_is_not_passed() {
    let run = Sandbox::new().file("a.py", "x = 1\n").run(&["check", "a.py"]);
    let notice = "warning: a.py: no prompt found; a comment `hone: prompt` marks a string as one\n";
    assert_eq!((run.status, &*run.stderr), (0, notice));
}

#[test]
fn a_forgotten_folder_is_an_error() {
    Sandbox::new()
        .run(&["check"])
        .assert_refused("<stdin>: empty; `hone check .` checks the prompt files in this folder");
}
