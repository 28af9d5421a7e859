use insta::assert_snapshot;

use crate::sandbox::{Sandbox, column};

#[test]
fn the_list_of_rules() {
    assert_snapshot!(Sandbox::new().run(&["rule"]).transcript());
}

#[test]
fn every_rule_is_explained_with_a_before_and_after() {
    let sandbox = Sandbox::new();
    let rules = sandbox.run(&["rule", "--json"]).json()["rules"].take();
    assert!(column(&rules, "name").contains(&"filler"));
    for (name, before) in column(&rules, "name").into_iter().zip(column(&rules, "before")) {
        let page = sandbox.run(&["rule", name]).output();
        let first_line = before.lines().next().unwrap();
        assert!(page.contains(&format!("\nBefore\n  {first_line}\n")) && page.contains("\nAfter\n  "), "{page}");
    }
}

#[test]
fn an_alias_names_the_same_rule() {
    assert_eq!(Sandbox::new().run(&["rule", "--json", "dedup"]).json()["name"], "duplicate-block");
}

#[test]
fn an_unknown_rule_lists_the_valid_ones() {
    let run = Sandbox::new().run(&["rule", "fillers"]);
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("vague-verb"), "{}", run.stderr);
}
