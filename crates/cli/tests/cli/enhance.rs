use insta::assert_snapshot;

use crate::sandbox::{Sandbox, column};

const DRAFT: &str = "Could you write a function to sort users?";

#[test]
fn the_rewrite_goes_to_standard_output_and_the_report_beside_it() {
    assert_snapshot!(Sandbox::new().run(&["enhance", "--answer", "language=Rust", DRAFT]).transcript());
}

#[test]
fn quiet_prints_only_the_rewrite_and_a_repeated_key_keeps_both_answers() {
    let run = Sandbox::new().run(&["enhance", "-q", "--answer", "runtime=Linux", "--answer", "runtime=macOS", DRAFT]);
    assert_eq!((&*run.stdout, &*run.stderr), ("Write a function to sort users.\n\nRuntime: Linux, macOS\n", ""));
}

#[test]
fn json_has_every_field() {
    let result = Sandbox::new().run(&["enhance", "--json", "Bir tatil planı yap"]).json();
    let fields: Vec<&String> = result.as_object().unwrap().keys().collect();
    assert_eq!(fields.len(), 12, "{fields:?}");
    assert_eq!(
        (&result["intent"], &result["source"], &result["tier"]),
        (&"general".into(), &"offline".into(), &1.into())
    );
    assert_eq!((&result["task"], &result["ready"]), (&"trip".into(), &false.into()));
    assert!(column(&result["questions"], "text").contains(&"Bütçeniz ne kadar?"), "{result}");
}

#[test]
fn questions_take_a_number_own_words_or_nothing() {
    let asked = Sandbox::new().run(&["enhance", "--json", DRAFT]).json();
    let typed = column(&asked["questions"], "key").into_iter().map(|key| match key {
        "language" => "3\n",
        "input_shape" => "A Vec of users\n",
        _ => "\n",
    });
    let run = Sandbox::new().pipe(typed.collect::<String>(), &["enhance", "-i", "-q", DRAFT]);
    assert!(run.stderr.contains("Which programming language?\n  1. Python\n"), "{}", run.stderr);
    assert_eq!(run.output(), "Write a Rust function to sort users.\n\nInput: A Vec of users\n");
}

#[test]
fn a_record_brings_its_own_answers() {
    let records = "{\"text\":\"Write a poem.\",\"answers\":{\"tone\":\"sad\"}}\n{\"text\":\"Write a poem.\"}\n\
                   {\"text\":\"Write a poem.\",\"answers\":[]}\n";
    let run = Sandbox::new().pipe(records, &["enhance", "--jsonl", "--answer", "tone=warm"]);
    let lines = run.json_lines();
    assert_eq!(lines[0]["rewrite"], "Write a poem.\n\nTone: sad");
    assert_eq!(lines[1]["rewrite"], "Write a poem.\n\nTone: warm");
    assert_eq!((run.status, &lines[2]["error"]), (2, &"line 3: `answers` is not an object of strings".into()));
}

#[test]
fn an_answer_needs_a_key_and_a_value() {
    for answer in ["Rust", "language=", "=Rust"] {
        let run = Sandbox::new().run(&["enhance", "--answer", answer, DRAFT]);
        assert!(run.status == 2 && run.stderr.contains("expected KEY=VALUE"), "{run:?}");
    }
}
