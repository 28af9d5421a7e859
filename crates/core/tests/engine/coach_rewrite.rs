//! The offline rewrite, and how the coach reads it back.

use prompthone_core::enhance;

use crate::coach::{answering, coached};

fn rewrite(text: &str, answers: &[(&str, &str)]) -> String {
    enhance(text, &answering(answers)).rewrite
}

#[test]
fn an_answer_goes_into_the_sentence_where_it_fits() {
    for (text, answer, expected) in [
        ("Write a function that sorts users.", ("language", "Rust"), "Write a Rust function that sorts users."),
        ("Write a recursive function to sort.", ("language", "Elixir"), "Write a recursive Elixir function to sort."),
        ("Write a script to rename files", ("language", "Elixir"), "Write an Elixir script to rename files"),
        ("Write an email about the rent", ("tone", "formal"), "Write a formal email about the rent"),
        ("Make a video of waves", ("duration", "15 seconds"), "Make a 15-second video of waves"),
        (
            "İsimleri sıralayan bir fonksiyon yaz.",
            ("language", "Rust"),
            "Rust ile isimleri sıralayan bir fonksiyon yaz.",
        ),
        ("Bir e-posta yaz", ("tone", "ikna edici"), "İkna edici bir e-posta yaz"),
        ("Bir şarkı bestele", ("duration", "3 dakika"), "3 dakikalık bir şarkı bestele"),
    ] {
        assert_eq!(rewrite(text, &[answer]), expected);
    }
}

#[test]
fn an_answer_that_could_be_misread_there_gets_a_line() {
    for (text, answer, line) in [
        ("Write a parser", ("language", "Rust"), "Language: Rust"),
        ("Fix the function", ("language", "Rust"), "Language: Rust"),
        ("Write a function", ("language", "whatever is fastest"), "Language: whatever is fastest"),
        ("Write a Python Java script", ("language", "Rust"), "Language: Rust"),
        ("Write an email", ("tone", "firm but kind"), "Tone: firm but kind"),
    ] {
        assert_eq!(rewrite(text, &[answer]), format!("{text}\n\n{line}"));
    }
}

#[test]
fn every_answer_is_worked_in_whatever_its_key() {
    let answers = [("due_date", "Friday"), ("runtime", " "), ("expected_output", "a list"), ("language", "Rust")];
    let result = enhance("Write a function.\n", &answering(&answers));
    assert_eq!(result.rewrite, "Write a Rust function.\n\nExpected output: a list\nDue date: Friday\n");
    assert_eq!(result.additions, ["Rust", "Expected output: a list", "Due date: Friday"]);
}

#[test]
fn pasted_answers_are_fenced() {
    let answers = [("code", "print('```')"), ("error", "Traceback\n\n  boom")];
    let applied = rewrite("my code crashes", &answers);
    assert_eq!(applied, "my code crashes\n\nCode:\n````\nprint('```')\n````\nError:\n```\nTraceback\n\n  boom\n```");
    assert!(coached(&applied).ready);
    assert_eq!(
        rewrite(&applied, &[("error", "none")]),
        "my code crashes\n\nCode:\n````\nprint('```')\n````\nError: none"
    );
}

#[test]
fn a_new_answer_replaces_the_old_one() {
    for (text, key, [old, new]) in [
        ("Write a function to sort users", "runtime", ["a server", "a browser"]),
        ("Write a function to sort users\r\n", "due_date", ["Friday", "Monday"]),
        ("Write a function to sort users", "language", ["Elixir", "Go"]),
        ("Write a function to sort users", "language", ["Rust", "any"]),
        ("Make a video of waves", "duration", ["15 seconds", "2 minutes"]),
        ("Bir e-posta yaz", "tone", ["ikna edici", "samimi"]),
        ("Bir e-posta yaz", "tone", ["samimi", "çok sert"]),
        ("Proofread this text:\n\nWe was there on monday.", "tone", ["formal", "friendly"]),
    ] {
        assert_eq!(rewrite(&rewrite(text, &[(key, old)]), &[(key, new)]), rewrite(text, &[(key, new)]));
    }
}

#[test]
fn answers_stay_out_of_handed_over_text() {
    for text in [
        "Proofread this text:\n\nWe was there on monday.",
        "Fix this:\n```\nlet x = 1",
        "Proofread this text:\n\nWe was there on monday.\n\nTone: angry",
    ] {
        assert_eq!(rewrite(text, &[("tone", "formal")]), format!("Tone: formal\n\n{text}"));
    }
}

#[test]
fn courtesy_goes_from_a_request_and_nothing_is_added() {
    let result = coached("Could you please write a Python function that parses dates?");
    assert_eq!((&*result.rewrite, result.additions), ("Write a Python function that parses dates.", vec![]));
}

#[test]
fn a_long_prompt_gets_sections() {
    let text = "Add a retry. The uploader fails on slow networks. Users lose their drafts. Keep the public API. Reply with a diff.";
    assert_eq!(
        coached(text).rewrite,
        "GOAL:\nAdd a retry.\n\nCONTEXT:\nThe uploader fails on slow networks. Users lose their drafts.\n\n\
         CONSTRAINTS:\nKeep the public API.\n\nOUTPUT:\nReply with a diff."
    );
}

#[test]
fn a_wall_of_text_is_laid_out_in_its_own_order() {
    let (background, request) =
        ("Our support team answers about 400 tickets a day.", "Build a search page for the old tickets.");
    let requirements = [
        "Include the date of each ticket.",
        "Add a filter for the product.",
        "Include the name of the agent who replied.",
    ];
    let text = format!("{background} The archive is a Postgres table. {request} {}", requirements.join(" "));
    let expected =
        format!("{background} The archive is a Postgres table.\n\n{request}\n\n- {}", requirements.join("\n- "));
    assert_eq!([coached(&text).rewrite, coached(&expected).rewrite], [&*expected; 2]);
}

#[test]
fn a_short_prompt_with_an_order_of_its_own_stays_as_it_is() {
    for text in [
        "Build an indexer. Include sizes. Add a search box. Include dates. Add a cache. Reply with a diff.",
        "Keep a copy of the disk. The disk is old. It is full. Delete the files. Reply with a diff.",
    ] {
        assert_eq!(coached(text).rewrite, text);
    }
}
