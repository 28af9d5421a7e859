//! Assertions that also check what must hold for every fix.

use prompthone_core::{Edit, Finding, Options, Refinement, Rule, check, refine};

pub(crate) fn only(rule: Rule) -> Options<'static> {
    let mut options = Options::default();
    options.rules = [rule].into_iter().collect();
    options
}

pub(crate) fn with_unsafe(mut options: Options<'_>) -> Options<'_> {
    options.unsafe_fixes = true;
    options
}

pub(crate) fn apply(text: &str, edits: &[Edit]) -> String {
    let mut result = text.to_owned();
    for edit in edits.iter().rev() {
        result.replace_range(edit.start..edit.end, &edit.replacement);
    }
    result
}

/// Refines, and checks that the edits give the result and that a second run changes nothing.
#[track_caller]
pub(crate) fn settled(text: &str, options: &Options<'_>) -> Refinement {
    let result = refine(text, options);
    assert_eq!(apply(text, &result.edits), result.refined, "edits of {text:?}");
    assert_eq!(refine(&result.refined, options).refined, result.refined, "second run of {text:?}");
    result
}

/// Lists every wrong row at once.
#[track_caller]
pub(crate) fn assert_refines(options: &Options<'_>, rows: &[(&str, &str)]) {
    let results = rows.iter().map(|&(text, expected)| (text, settled(text, options).refined, expected));
    let wrong: Vec<_> = results.filter(|(_, refined, expected)| refined != expected).collect();
    assert!(wrong.is_empty(), "(text, refined, expected): {wrong:#?}");
}

#[track_caller]
pub(crate) fn assert_unchanged(options: &Options<'_>, texts: &[&str]) {
    assert_refines(options, &texts.iter().map(|&text| (text, text)).collect::<Vec<_>>());
}

pub(crate) fn findings(rule: Rule, text: &str) -> Vec<Finding> {
    check(text, &only(rule)).findings
}

#[track_caller]
pub(crate) fn assert_silent(rule: Rule, texts: &[&str]) {
    let noisy: Vec<_> = texts.iter().filter(|text| !findings(rule, text).is_empty()).collect();
    assert!(noisy.is_empty(), "{rule} fired on {noisy:#?}");
}
