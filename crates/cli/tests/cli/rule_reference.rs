use std::path::Path;

use crate::sandbox::Sandbox;

const INTRODUCTION: &str = "# Rules

The first seven rules are the passes of `hone refine`, in order; `hone check` runs them all. A `safe` fix is applied by
default, an `unsafe` one with `--unsafe-fixes` or `-i`, and a `display` one never. The passes leave alone a prompt that
refers to its own wording (\"repeat this request\"). See also [the score](score.md) and [Turkish](turkish.md).

This page is generated from the rules, as is the output of `hone rule NAME`.
";

/// `UPDATE_DOCS=1` rewrites the page.
#[test]
fn the_page_matches_the_rules() {
    let mut page = INTRODUCTION.to_owned();
    for rule in Sandbox::new().run(&["rule", "--json"]).json()["rules"].as_array().unwrap() {
        let [name, severity, summary, explanation, before, after] =
            ["name", "severity", "summary", "explanation", "before", "after"].map(|key| rule[key].as_str().unwrap());
        let alias = rule["alias"].as_str().map(|alias| format!(" Also accepted as `{alias}`.")).unwrap_or_default();
        page += &format!("\n## `{name}`\n\n{summary}. Severity: {severity}.{alias}\n\n{explanation}\n");
        page += &format!("\nBefore:\n\n````text\n{before}\n````\n\nAfter:\n\n````text\n{after}\n````\n");
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/rules.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page, "docs/rules.md is stale; rerun with UPDATE_DOCS=1");
}
