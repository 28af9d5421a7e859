//! Two prompts through `contract`, `verify`, `diff` and the repair of a supplied candidate.
#![cfg_attr(fuzzing, no_main)]

use prompthone_core::{CompileOptions, Verdict, VerifyOptions, compile, contract, diff, verify};
use prompthone_fuzz::{Bytes, Input, spanned, target};

target!(test);

fn test(bytes: &[u8]) {
    let input = Input::new(bytes);
    let (original, candidate) = input.halves();
    let mut options = VerifyOptions::default();
    options.language = input.language();

    for fact in contract(original, &options).facts {
        spanned(original, fact.start, fact.end);
    }
    let itself = verify(original, original, &options);
    assert_eq!(itself.verdict, Verdict::Preserved, "{original:?} against itself: {itself:?}");

    let result = verify(original, candidate, &options);
    assert_eq!(result.verdict == Verdict::Violated, !result.violations.is_empty());
    for change in result.violations.iter().chain(&result.rewordings) {
        for (text, passage) in [(original, &change.original), (candidate, &change.candidate)] {
            let Some(passage) = passage else { continue };
            let whole = spanned(text, passage.start, passage.end);
            assert!(whole.starts_with(passage.text.trim_end_matches('…')), "{change:?}");
        }
    }

    assert_eq!(diff(original, original, &options), []);
    for change in diff(original, candidate, &options) {
        for (text, passage) in [(original, &change.before), (candidate, &change.after), (candidate, &change.related)] {
            passage.iter().for_each(|passage| _ = spanned(text, passage.start, passage.end));
        }
    }

    if input.is_on(0) {
        assert_no_violation_wins(original, candidate);
    }
}

fn assert_no_violation_wins(original: &str, candidate: &str) {
    let mut options = CompileOptions::default();
    options.candidates.push(candidate.to_owned());
    options.accept_unverified = true;
    let result = compile(original, &[&Bytes], &options).unwrap();
    let chosen = result.candidates.iter().find(|candidate| candidate.name == result.selected).unwrap();
    assert!(chosen.verdict != Verdict::Violated && chosen.text == result.prompt, "{chosen:?}");
}
