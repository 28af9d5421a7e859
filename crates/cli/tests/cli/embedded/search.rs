//! Which code and data a search reads, and what becomes of the broken.

use super::{CLASH, listed, with_file};

fn program() -> String {
    format!("prompt = '{CLASH}'\n")
}

#[test]
fn tests_generated_files_and_translations_are_read_only_if_named() {
    let sandbox = with_file("d.py", &program());
    let skipped = [
        "test_a.py",
        "a_test.py",
        "tests/a.py",
        "a.spec.ts",
        "a.min.js",
        "dist/a.js",
        "locales/en.toml",
        "vendor/a.py",
    ];
    skipped.iter().fold(&sandbox, |sandbox, name| sandbox.file(name, program()));
    sandbox.file("big.py", program() + &"#".repeat(1 << 20));
    assert_eq!(listed(&sandbox, &[]), ["d.py::prompt"]);
    assert_eq!(listed(&sandbox, &[".", "d.py", "big.py", "--include", "a.spec.ts"]).len(), 3);
    assert_eq!(listed(&sandbox, &skipped).len(), skipped.len());
}

#[test]
fn a_file_that_does_not_parse_gets_one_warning_and_the_rest_go_on() {
    let deep = |open: &str, close: &str| format!("{}'{CLASH}'{}", open.repeat(20_000), close.repeat(20_000));
    let broken = [
        ("a.py", "def f(:\n    prompt = 'Please list 3 risks.'\n".to_owned(), "Python (line 1: unexpected syntax)"),
        ("a.ts", "\nconst prompt = `Please list 3 risks.;\n".to_owned(), "TypeScript (line 2: "),
        ("a.yaml", "prompt: Please list 3 risks.\n b: [\n".to_owned(), "YAML (line 2: "),
        ("a.toml", "prompt = 'Please list 3 risks.\n".to_owned(), "TOML (line 1: "),
        ("a.jsonl", "{}\n{\"prompt\": \"Please list 3 risks.\"\n".to_owned(), "JSON lines (line 2: "),
        ("deep.py", format!("prompt = {}", deep("[", "]")), "Python (line 1: over 200 levels deep)"),
        ("deep.js", format!("prompt = {}", deep("f(", ")")), "JavaScript or TSX (line 1: over 200 levels deep)"),
        ("deep.yaml", format!("prompt:\n {}", deep("- ", "")), "YAML (line 2: over 200 levels deep)"),
        ("deep.toml", format!("prompt = {}", deep("[", "]")), "TOML (line 1: "),
        ("deep.json", format!("{{\"prompt\": {}}}", deep("[", "]")), "JSON (line 1: "),
    ];
    for (name, text, cause) in broken {
        let sandbox = with_file(name, &text);
        sandbox.file("good.py", program());
        for args in [&["check", "--fix", "."][..], &["check", name, "good.py"]] {
            let run = sandbox.run(args);
            let warning = format!("warning: {name}: does not parse as {cause}");
            assert!(run.stderr.starts_with(&warning) && run.stderr.matches(name).count() == 1, "{run:?}");
            assert!(run.status == 1 && run.stdout.contains("good.py:1:28") && sandbox.read(name) == text, "{run:?}");
        }
    }
}

#[test]
fn a_long_chain_of_pieces_is_one_prompt() {
    let sandbox = with_file("a.js", &format!("const prompt = {}'';", "'List 3 risks. ' + ".repeat(5000)));
    assert_eq!(sandbox.run(&["count", "a.js::prompt", "--json"]).json()["characters"], 14 * 5000);
}

#[test]
fn a_folder_whose_code_has_no_prompt_says_so() {
    let run = with_file("a.py", "a = 1\n")
        .file("chart.yaml", "{{- if .on }}\nprompt: {{ .a }}\n{{- end }}\n")
        .run(&["check", "."]);
    assert!(run.status == 0 && run.stderr.starts_with("warning: .: no prompt files found"), "{run:?}");
}

#[test]
fn a_baseline_covers_every_prompt_of_a_file_once() {
    let sandbox = with_file("a.py", &program().repeat(2));
    sandbox.run(&["check", ".", "--baseline", "b.json", "--update-baseline"]).output();
    sandbox.run(&["check", ".", "--baseline", "b.json"]).output();
    let run =
        sandbox.file("a.py", program().repeat(3)).run(&["check", ".", "--baseline", "b.json", "--format", "concise"]);
    assert_eq!((run.status, run.stdout.lines().count()), (1, 1));
}
