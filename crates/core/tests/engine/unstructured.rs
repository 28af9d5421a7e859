use prompthone_core::Rule::Unstructured;

use crate::harness::{assert_refines, assert_silent, assert_unchanged, findings, only, with_unsafe};

#[test]
fn sentences_are_sorted_only_on_request() {
    let rows = [
        (
            "Never log tokens. The uploader fails often. Add a retry. Return a diff.\n",
            "GOAL:\nAdd a retry.\n\nCONTEXT:\nThe uploader fails often.\n\nCONSTRAINTS:\nNever log tokens.\n\nOUTPUT:\nReturn a diff.\n",
        ),
        (
            "The build is red. It broke today. **Find the cause.** Then keep a note.",
            "GOAL:\n**Find the cause.** Then keep a note.\n\nCONTEXT:\nThe build is red. It broke today.",
        ),
        (
            "Our loop hangs.\r\n\r\n```\r\nloop {}\r\n```\r\n\r\nFind the cause. Keep the API.",
            "GOAL:\r\nFind the cause.\r\n\r\nCONTEXT:\r\nOur loop hangs.\r\n\r\n```\r\nloop {}\r\n```\r\n\r\nCONSTRAINTS:\r\nKeep the API.",
        ),
    ];
    assert_unchanged(&only(Unstructured), &rows.map(|(text, _)| text));
    assert_refines(&with_unsafe(only(Unstructured)), &rows);
}

#[test]
fn empty_sections_are_a_hint() {
    let found = findings(Unstructured, "Add a retry to the uploader. Cap the wait at 30 s. Keep the public API.");
    assert_eq!(found[0].hint.as_deref(), Some("nothing in the prompt fits CONTEXT or OUTPUT"));
}

#[test]
fn short_or_structured_prompts_are_left_alone() {
    assert_silent(
        Unstructured,
        &[
            "Add a retry. Keep the API.",
            "Read main.rs, lib.rs and mod.rs, e.g. with cat.",
            "# Task\n\nAdd a retry. Cap the wait. Keep the API.",
            "Goal: Add a retry. Cap the wait. Keep the API.",
            "<task>\nAdd a retry. Cap the wait. Keep the API.\n</task>",
            "Translate this: One is here. Two is here. Three is here.",
        ],
    );
}

#[test]
fn questions_reminders_and_exceptions_find_their_places() {
    assert_refines(
        &with_unsafe(only(Unstructured)),
        &[(
            "My app crashes. What should I do? Don't forget the logs. Never reinstall. Unless I say so.",
            "GOAL:\nWhat should I do?\n\nCONTEXT:\nMy app crashes.\n\nCONSTRAINTS:\nDon't forget the logs. Never reinstall. Unless I say so.",
        )],
    );
}
