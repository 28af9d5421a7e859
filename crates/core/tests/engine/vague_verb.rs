use prompthone_core::Rule::VagueVerb;

use crate::harness::{assert_silent, assert_unchanged, findings, only, with_unsafe};

fn rewrites(text: &str) -> Vec<String> {
    findings(VagueVerb, text).iter().flat_map(|finding| &finding.fixes).map(|fix| fix.apply(text)).collect()
}

#[test]
fn alternatives_are_ranked_by_the_object() {
    assert_eq!(
        rewrites("Handle the webhook payload."),
        ["Process the webhook payload.", "Validate the webhook payload.", "Route the webhook payload."]
    );
    assert_eq!(rewrites("Handle the form input.")[0], "Validate the form input.");
    assert_eq!(rewrites("Please improve the parser.")[0], "Please refactor the parser.");
    assert_eq!(rewrites("Work on the crash.")[0], "Debug the crash.");
    assert_eq!(rewrites("Update the dependencies.")[0], "Bump the version of the dependencies.");
    assert_eq!(rewrites("Run the tests and update the readme.")[0], "Run the tests and edit the readme.");
    assert_eq!(rewrites("It crashes, please fix it.")[1], "It crashes, please patch it.");
    assert_eq!(findings(VagueVerb, "You should handle timeouts and improve logging.").len(), 2);
    assert_eq!(rewrites("Fix it."), ["Correct the bug.", "Patch it.", "Revert it."]);
}

#[test]
fn no_alternative_is_ever_chosen_for_the_user() {
    assert_unchanged(&with_unsafe(only(VagueVerb)), &["Handle the webhook payload.", "Fix it."]);
}

#[test]
fn nouns_and_spelled_out_commands_are_left_alone() {
    assert_silent(
        VagueVerb,
        &[
            "Close the file handle after the update.",
            "Update frequency is low.",
            "Update: the build is green.",
            "Work on the parser is done.",
            "Update the parser to accept tabs.",
            "Handle errors by retrying twice.",
            "The servers handle the load.",
            "Fix the bug.",
            "Run `update the cache`.",
        ],
    );
}
