//! Finding a pasted block in the working tree.

use crate::sandbox::{Run, Sandbox};

const ARGS: &[&str] = &["refine", "--select", "large-code-block", "--unsafe-fixes"];

/// Sixty lines, well over the size at which a block counts as large.
fn code() -> String {
    (0..30).map(|n| format!("def total_{n}(items):\n    return sum(items[:{n}])\n")).collect()
}

fn prompt() -> String {
    format!("Find the bug in cart.py:\n\n```python\n{}```\n", code())
}

#[track_caller]
fn assert_refers_to(run: Run, reference: &str) {
    let refined = run.output();
    assert!(refined.contains(&format!("`{reference}`")) && !refined.contains("total_7"), "{refined}");
}

#[test]
fn indentation_and_line_ends_do_not_matter() {
    let sandbox = Sandbox::new();
    let indented: String = code().lines().map(|line| format!("\t{line}\r\n")).collect();
    sandbox.file("src/shop.py", format!("import os\r\n\r\nclass Shop:\r\n{indented}# end\r\n"));
    assert_refers_to(sandbox.pipe(prompt(), ARGS), "src/shop.py:4-63");
}

#[test]
fn the_file_that_the_prompt_names_is_preferred() {
    let sandbox = Sandbox::new();
    sandbox.file("a/copy.py", code()).file("z/cart.py", code().trim_end());
    assert_refers_to(sandbox.pipe(prompt(), ARGS), "z/cart.py:1-60");
}

#[test]
fn the_search_starts_at_the_root_of_the_repository() {
    let sandbox = Sandbox::new();
    sandbox.file("../.git/HEAD", "").file("../lib/shop.py", code());
    assert_refers_to(sandbox.pipe(prompt(), ARGS), "lib/shop.py:1-60");
}

#[test]
fn ignored_files_and_near_matches_are_no_source() {
    let sandbox = Sandbox::new();
    sandbox.file(".gitignore", "build/\n").file("build/cart.py", code());
    sandbox.file("edited.py", code().replace(":17]", ":18]")).file("longer.py", format!("async {}", code()));
    assert_eq!(sandbox.pipe(prompt(), ARGS).output(), prompt());
}

#[test]
fn neither_the_prompt_nor_another_paste_is_a_source() {
    let sandbox = Sandbox::new();
    let with_bare_copy = format!("{}\nIt was:\n\n{}", prompt(), code());
    sandbox.file("prompt.md", &with_bare_copy).file("notes.md", format!("# Notes\n\n{}", prompt()));
    assert_eq!(sandbox.run(&[ARGS, &["prompt.md"]].concat()).output(), with_bare_copy);
    assert_eq!(sandbox.pipe(&with_bare_copy, ARGS).output(), with_bare_copy);
}

#[test]
fn a_record_of_a_stream_is_not_looked_for() {
    let sandbox = Sandbox::new();
    sandbox.file("src/shop.py", code());
    let run = sandbox.pipe(serde_json::json!({"text": prompt()}).to_string(), &[ARGS, &["--jsonl"]].concat());
    assert_eq!(run.json()["refined"], prompt());
}
