use prompthone_core::{CompileOptions, Options, Rule, Verdict, VerifyOptions, check, compile, verify};

use crate::compile::Words;
use crate::harness::{assert_refines, assert_silent, assert_unchanged, findings, only};

fn lines(rule: Rule, text: &str) -> Vec<usize> {
    findings(rule, text).iter().map(|finding| finding.line).collect()
}

#[test]
fn disable_holds_until_enable_or_the_end() {
    let text = "Please start.\n<!-- hone: disable filler -->\nPlease wait.\n<!-- hone: enable filler -->\nPlease add tests.\n\
        <!--hone disable-->\nPlease stop.";
    assert_eq!(lines(Rule::Filler, text), [1, 5]);
}

#[test]
fn only_the_named_rules_go_off() {
    for (names, expected) in [("secret", 1), ("secret, filler", 0), ("secret fillerStrip", 0), ("filler -- quoted", 0)]
    {
        let text = format!("<!-- hone: disable {names} -->\nPlease keep the greeting.");
        assert_eq!(lines(Rule::Filler, &text).len(), expected, "{names}");
        assert_silent(Rule::InvalidDirective, &[&text]);
    }
    assert_eq!(lines(Rule::Filler, "<!-- hone: disable -->\n<!-- hone: enable filler -->\nPlease wait."), [3]);
}

#[test]
fn disable_next_line_reaches_one_line_or_one_fence() {
    let off = "<!-- hone: disable-next-line filler secret -->";
    assert_eq!(lines(Rule::Filler, &format!("{off}\r\nPlease wait.\r\nPlease add tests.")), [3]);
    assert_eq!(
        lines(Rule::Filler, &format!("{off}\n<!-- hone: disable-next-line dedup -->\n\n- Please wait.\n- Please go.")),
        [5]
    );
    assert_eq!(lines(Rule::Filler, &format!("Please wait. {off}\nPlease add tests.")), [1]);
    assert_eq!(lines(Rule::Secret, &format!("{off}\n```sh\ncd app\nPASSWORD=k8Pq2mZx\n```\nPASSWORD=k8Pq2mZy")), [6]);
    assert_eq!(lines(Rule::Secret, &format!("{off}\n|a|b|\n|-|-|\n|c|pwd=k8Pq2mZx |\n\npwd=k8Pq2mZy")), [6]);
    assert_eq!(lines(Rule::Secret, &format!("x = load()\n{off}\nPASSWORD=k8Pq2mZx")), [0; 0]);
}

#[test]
fn a_contradiction_goes_off_from_either_place() {
    let off = "<!-- hone: disable-next-line contradiction -->";
    assert_silent(
        Rule::Contradiction,
        &[&format!("{off}\nUse tables.\nNever use tables."), &format!("Use tables.\n{off}\nNever use tables.")],
    );
}

#[test]
fn a_directive_that_is_only_shown_has_no_effect() {
    for shown in ["```\n@\n```", "Type `@` there.", "> @", "Type \"@\" there."] {
        let text = shown.replace('@', "<!-- hone: disable -->") + "\n\nPlease keep the greeting.";
        assert_eq!(lines(Rule::Filler, &text).len(), 1, "{shown}");
    }
}

#[test]
fn a_misspelt_directive_is_reported_and_switches_nothing_else_off() {
    let (before, after) = Rule::InvalidDirective.example();
    assert!(findings(Rule::InvalidDirective, before)[0].message.starts_with("unknown rule `filer`; expected one of"));
    assert_eq!(lines(Rule::Filler, &format!("{before}\nPlease wait.")), [2]);
    assert_eq!(
        findings(Rule::InvalidDirective, "<!-- hone: off -->")[0].message,
        "unknown directive `off`; expected one of disable, enable, disable-next-line"
    );
    assert_silent(
        Rule::InvalidDirective,
        &[after, "<!-- honest: disable -->", "<!-- hone your skills -->", "<!-- a note on hone: none -->"],
    );
}

#[test]
fn refine_keeps_directives_and_obeys_them() {
    let text = "<!-- hone: disable filler --> Please wait. <!-- hone: enable --> Please add tests.";
    assert_refines(&only(Rule::Filler), &[(text, &text.replace("Please add", "Add"))]);
    assert_unchanged(
        &Options::default(),
        &["Never push.\n<!-- hone: disable scattered-negatives -->\nNever merge.\nNever rebase."],
    );
}

#[test]
fn a_directive_is_no_part_of_the_request() {
    let plain = "Do NOT:\n- push\n- merge";
    let annotated = "Do NOT:\n<!-- hone: disable-next-line secret -->\n- push\n- merge <!-- hone: disable -->";
    assert_eq!(verify(annotated, plain, &VerifyOptions::default()).verdict, Verdict::Preserved);
    assert_eq!(check(annotated, &Options::default()).score, check(plain, &Options::default()).score);
}

#[test]
fn compile_obeys_directives_and_strips_them_from_every_candidate() {
    let text = "<!-- hone: disable filler -->\n\nPlease wait **outside**. <!-- hone: enable -->\nPlease add tests.";
    let mut options = CompileOptions::default();
    options.candidates = vec!["Wait outside. <!-- hone: enable --> Add tests.".to_owned()];
    let result = compile(text, &[&Words], &options).unwrap();
    assert_eq!(
        result.candidates.iter().map(|candidate| &*candidate.text).collect::<Vec<_>>(),
        [
            "Please wait **outside**.\nPlease add tests.",
            "Please wait **outside**.\nAdd tests.",
            "Wait outside. Add tests."
        ]
    );
}

#[test]
fn compile_cuts_nothing_from_a_line_that_is_code_without_its_directive() {
    let result = compile("Please write items[<!-- hone: enable -->", &[&Words], &CompileOptions::default()).unwrap();
    assert_eq!(result.candidates.iter().map(|candidate| &*candidate.text).collect::<Vec<_>>(), ["Please write items["]);
}

#[test]
fn stripping_leaves_the_layout_as_it_would_have_been() {
    let rows = [
        ("A\n@\nB", "A\nB"),
        ("A\r\n\r\n@\r\n@\r\n\r\nB", "A\r\n\r\nB"),
        ("- A\n  @\n  - B", "- A\n  - B"),
        ("\u{feff}@\nA @ @ B @", "\u{feff}A B"),
        ("@ A", "A"),
        ("<!-- old\n@\nA", "<!-- old\n<!-- hone: disable -->\nA"),
        ("<!-- old -->\n@\nA", "<!-- old -->\nA"),
        ("A `@` <!-- note -->", "A `<!-- hone: disable -->` <!-- note -->"),
    ];
    for (text, expected) in rows {
        let result = compile(&text.replace('@', "<!-- hone: disable -->"), &[&Words], &CompileOptions::default());
        assert_eq!(result.unwrap().prompt, expected, "{text:?}");
    }
}
