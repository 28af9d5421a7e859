//! One prompt through `check`, `refine`, `compile`, `enhance` and `grade`.
#![cfg_attr(fuzzing, no_main)]

use prompthone_core::internal::{Masked, hide_secrets};
use prompthone_core::{
    CompileOptions, Destination, Edit, EnhanceOptions, Finding, GradeOptions, Options, PathFinder, PathStatus, Verdict,
    VerifyOptions, check, compile, enhance, grade, refine, verify,
};
use prompthone_fuzz::{Bytes, Input, spanned, target};

target!(test);

/// Gives every kind of answer, by the length of the path.
struct Project;

impl PathFinder for Project {
    fn find(&self, path: &str) -> PathStatus {
        assert!(!path.starts_with('/') && !path.contains('\\'), "{path:?} is not a relative path with slashes");
        match path.len() % 6 {
            0 => PathStatus::Present,
            1 => PathStatus::Missing,
            2 => PathStatus::Foreign,
            3 => PathStatus::Near(format!("{path}x")),
            4 => PathStatus::Gone(None),
            _ => PathStatus::Unknown,
        }
    }

    fn count_lines(&self, _: &str) -> Option<usize> {
        Some(10)
    }
}

fn test(bytes: &[u8]) {
    let input = Input::new(bytes);
    let mut options = Options::default();
    options.language = input.language();
    options.unsafe_fixes = input.is_on(0);
    options.strict = input.is_on(1);
    options.instruction_file = input.is_on(2);
    options.path_finder = Some(&Project);

    assert_findings_fit(&input.text, &check(&input.text, &options).findings);
    assert_refining_settles(&input.text, &options);
    assert_secrets_hide(&input.text);
    assert_own_candidates_hold(&input);
    for check in grade(&input.text, &input.text, &GradeOptions::default()).checks {
        assert!(!spanned(&input.text, check.start, check.end).is_empty(), "{check:?}");
    }

    let mut options = EnhanceOptions::default();
    options.language = input.language();
    let scores = enhance(&input.text, &options).scores;
    assert!((1.0..=5.0).contains(&scores.overall), "{scores:?}");
}

fn assert_findings_fit(text: &str, findings: &[Finding]) {
    for finding in findings {
        let related = finding.related.iter().map(|other| (other.start, other.end, other.line));
        for (start, end, line) in related.chain([(finding.start, finding.end, finding.line)]) {
            spanned(text, start, end);
            assert_eq!(line, text[..start].split('\n').count(), "the line of {finding:?}");
        }
        for fix in &finding.fixes {
            assert_eq!(fix.apply(text), applied(text, &fix.edits), "{fix:?}");
        }
    }
}

fn assert_refining_settles(text: &str, options: &Options<'_>) {
    let result = refine(text, options);
    assert_findings_fit(text, &result.suggestions);
    assert_eq!(applied(text, &result.edits), result.refined, "the edits of {text:?}");
    if result.refined == text {
        return;
    }
    assert_eq!(refine(&result.refined, options).refined, result.refined, "a second run on {text:?}");
    if !options.unsafe_fixes {
        let mut reading = VerifyOptions::default();
        reading.language = options.language;
        let verification = verify(text, &result.refined, &reading);
        assert_eq!(verification.verdict, Verdict::Preserved, "{text:?} to {:?}: {verification:?}", result.refined);
    }
}

fn assert_secrets_hide(text: &str) {
    let outline = |text: &str| text.char_indices().map(|(at, c)| (at, c == '\n')).collect::<Vec<_>>();
    assert_eq!(outline(&hide_secrets(text)), outline(text), "hiding moves the text");
    for masked in [Masked::secrets(text), Masked::protected(text)] {
        assert_eq!(masked.restore(masked.text()), text, "masked as {:?}", masked.text());
    }
}

fn assert_own_candidates_hold(input: &Input) {
    let mut options = CompileOptions::default();
    options.language = input.language();
    options.destination = if input.is_on(3) { Destination::Workflow } else { Destination::System };
    for candidate in compile(&input.text, &[&Bytes], &options).unwrap().candidates {
        assert_eq!(candidate.verdict, Verdict::Preserved, "{:?} to {candidate:?}", input.text);
    }
    options.stage = Some(1);
    if input.is_on(3)
        && let Ok(result) = compile(&input.text, &[&Bytes], &options)
    {
        assert_eq!(result.selected, "xml");
    }
}

/// Panics unless the edits are in order, apart and on character boundaries.
fn applied(text: &str, edits: &[Edit]) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for edit in edits {
        spanned(text, edit.start, edit.end);
        result.extend([spanned(text, copied, edit.start), &edit.replacement]);
        copied = edit.end;
    }
    result + &text[copied..]
}
