//! The codes and arguments beside each message.

use prompthone_core::{GradeOptions, Options, VerifyOptions, check, grade, verify};
use serde::Serialize;
use serde_json::{Value, json};

fn coded(result: &impl Serialize) -> Value {
    let fields = serde_json::to_value(result).unwrap();
    json!([fields["message"], fields["code"], fields["args"]])
}

#[test]
fn a_finding_and_its_hint_have_codes() {
    let report = check("Fix that stuff.", &Options::default());
    let finding = report.findings.iter().find(|finding| finding.code == "vague-referent").unwrap();
    assert_eq!(coded(finding), json!(["\"stuff\" names nothing in particular", "vague-referent", {"word": "stuff"}]));
    assert_eq!(json!(finding.coded_hint), json!({"code": "name-the-thing", "args": {}}));
}

#[test]
fn a_violation_names_the_words_on_both_sides() {
    let result = verify("List at least 3 risks.", "List 3 risks.", &VerifyOptions::default());
    let expected = json!(["\"at least 3\" became \"3\"", "became", {"old": "at least 3", "new": "3"}]);
    assert_eq!(coded(&result.violations[0]), expected);
}

#[test]
fn an_argument_can_be_a_message() {
    let result = grade("Use at most one sentence.", "We open at nine. Come by!", &GradeOptions::default());
    let args = json!({
        "expected": {"code": "at-most", "args": {"count": 1, "unit": {"code": "sentences", "args": {}}}},
        "found": {"code": "verbatim", "args": {"value": 2}},
    });
    assert_eq!(coded(&result.checks[0]), json!(["expected at most 1 sentence, found 2", "expected-and-found", args]));
}

#[test]
fn arguments_hold_no_secret() {
    let [old, new] = ["Log in with `DB_PASSWORD=hunter2xyz`.", "Log in with `DB_PASSWORD=tiger9abcd`."];
    let result = verify(old, new, &VerifyOptions::default());
    let args = json!({"old": "`DB_PASSWORD=**********`", "new": "`DB_PASSWORD=**********`"});
    assert_eq!(json!(result.violations[0].args), args);
}
