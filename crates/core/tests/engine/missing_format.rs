use prompthone_core::Rule::MissingFormat;

use crate::harness::{assert_refines, assert_silent, assert_unchanged, only};

#[test]
fn one_line_names_the_form() {
    for (text, hint) in [
        ("Write a TypeScript function that parses ISO dates.", "a fenced TypeScript code block"),
        ("Can you write a script in Go that counts files?", "a fenced Go code block"),
        ("Give me a patch that renames fetchUser to loadUser.", "a unified diff"),
        ("Write a SQL query that finds duplicate emails.", "a fenced SQL code block"),
        ("Give me a bash command to count files.", "a fenced shell code block"),
        ("Generate JSON for three sample users.", "a fenced JSON code block"),
        ("Write a SQL query that counts rows in the orders table.", "a fenced SQL code block"),
        ("Write a Python function that parses a CSV file.", "a fenced Python code block"),
        ("Implement binary search in Rust.", "a fenced Rust code block"),
        ("List the planets.", "a bulleted list"),
        ("Give me a list of the steps to brew tea.", "a numbered list"),
        ("Explain why the sky is blue.", "prose paragraphs"),
    ] {
        assert_refines(&only(MissingFormat), &[(text, &format!("{text}\n\nReturn as {hint}."))]);
    }
}

#[test]
fn the_line_matches_the_line_ends() {
    assert_refines(
        &only(MissingFormat),
        &[("List the planets.\r\n", "List the planets.\r\n\r\nReturn as a bulleted list.\r\n")],
    );
}

#[test]
fn nothing_is_added_to_a_request_that_also_asks_for_a_deed() {
    assert_silent(MissingFormat, &["Explain the bug and fix it.", "Implement the retry logic in Go and commit it."]);
}

#[test]
fn nothing_is_added_on_a_guess() {
    assert_silent(
        MissingFormat,
        &[
            "Convert 5 miles to km",
            "Explain TLS in 2000 words.",
            "Explain TLS briefly.",
            "List the planets as a JSON array.",
            "Write a poem about my chemistry class.",
            "Write a script for a film about a python.",
            "Write a function that parses dates.",
            "Write a Python function and explain it.",
            "Write a Python function in src/dates.py.",
            "Write a Python function like this Java one.",
            "Write the patch notes.",
            "Fix the auth issue.",
            "List the primes under 20, separated by commas.",
            "List my bike for sale.",
            "Write a Java Script function that reverses a string.",
            "Write an Objective C function that reverses a string.",
            "write a function in excel to replace my python script that sums column b",
            "list comprehension vs map which is faster",
            "List all files in a folder in bash.",
            "Can you list the house without a realtor?",
            "Explain the differences between tcp, udp and quic side by side",
            "Write a script for a video about Python.",
            "Write a training program for Java developers.",
            "Explain TLS with a diagram.",
            "Explain TLS in a tweet.",
            "Write a Python function and show it as a table.",
            "In the help text, list the flags.",
            "How many lands should I play. Explain the sum.",
            "List the typos in this text: helo wrld",
            "You are a tutor. Explain why the sky is blue.",
            "# Rules\n\nList the planets.",
        ],
    );
}

#[test]
fn nothing_is_added_to_an_instruction_file() {
    let mut options = only(MissingFormat);
    options.instruction_file = true;
    assert_unchanged(&options, &["List the planets."]);
}
