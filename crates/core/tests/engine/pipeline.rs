use prompthone_core::{Options, Rule, check, refine, refine_interactively};

use crate::harness::{assert_refines, assert_unchanged, only, settled, with_unsafe};

#[test]
fn each_pass_feeds_the_next() {
    assert_refines(
        &Options::default(),
        &[
            ("Please don't push. Please never merge.", "Do NOT:\n- push\n- merge"),
            ("Please log one line per request.\n\nLog one line per request.", "Log one line per request."),
            (
                "\u{feff}Please fix the header.\r\n\r\nKindly keep the logo.  \r\n",
                "\u{feff}Fix the header.\r\n\r\nKeep the logo.  \r\n",
            ),
        ],
    );
}

#[test]
fn blank_input_comes_back_as_it_was() {
    assert_unchanged(&Options::default(), &["", " ", "\n\n", "\u{feff}"]);
}

#[test]
fn suggestions_point_into_the_original() {
    let text = "Please keep the ğ.\nPlease handle the form input.";
    let suggestion = &settled(text, &Options::default()).suggestions[0];
    assert_eq!((suggestion.rule, suggestion.line, suggestion.column), (Rule::VagueVerb, 2, 1));
    assert_eq!(suggestion.fixes[0].apply(text), "Please keep the ğ.\nValidate the form input.");
}

#[test]
fn columns_count_characters() {
    let finding = &check("ok\nFix ğğ, please.", &only(Rule::Filler)).findings[0];
    assert_eq!((finding.line, finding.column), (2, 7));
}

#[test]
fn the_caller_can_accept_skip_and_choose() {
    let mut seen = Vec::new();
    let result = refine_interactively(
        "Please handle the form input. Kindly be brief.",
        &Options::default(),
        &mut |text, finding| {
            seen.push(text[finding.start..finding.end].to_owned());
            [Some(0), None, Some(2)][seen.len() - 1]
        },
    );
    assert_eq!(seen, ["Please", "Kindly", "Handle"]);
    assert_eq!(result.refined, "Route the form input. Kindly be brief.");
    assert_eq!(result.suggestions.iter().map(|finding| finding.rule).collect::<Vec<_>>(), [Rule::Filler]);
}

#[test]
fn rules_parse_by_name_and_alias() {
    assert_eq!(
        ["filler", "fillerStrip", "dedup"].map(|name| name.parse::<Rule>().unwrap()),
        [Rule::Filler, Rule::Filler, Rule::DuplicateBlock]
    );
    assert!(
        "fluff".parse::<Rule>().unwrap_err().to_string().starts_with("unknown rule `fluff`; expected one of filler, ")
    );
}

#[test]
fn the_documented_examples_are_what_the_rules_do() {
    for rule in [Rule::Filler, Rule::Unstructured, Rule::DuplicateBlock, Rule::MissingFormat, Rule::ScatteredNegatives]
    {
        let (before, after) = rule.example();
        assert_eq!(refine(before, &with_unsafe(only(rule))).refined, after);
    }
    let (before, after) = Rule::VagueVerb.example();
    assert_eq!(check(before, &only(Rule::VagueVerb)).findings[0].fixes[0].apply(before), after);
}

#[test]
fn an_instruction_file_is_spared_quibbles_unless_strict() {
    let count = |text: &str, instruction_file: bool, strict: bool| {
        let mut options = Options::default();
        (options.instruction_file, options.strict) = (instruction_file, strict);
        check(text, &options).findings.len()
    };
    let template = format!("# Template\n\n```swift\n{}```", "let server = Server()\n".repeat(70));
    let twins = "# A\n\nRate the rigor of the paper from 1 to 10.\n\n# B\n\nRate the rigor of the paper from 1 to 10.";
    for quibble in [
        "Use plain types (string, int, etc.).",
        "Make sure you run the tests.",
        "Handle errors early.",
        "Update old notes and leave the rest.",
        &template,
        twins,
    ] {
        assert_eq!(
            [count(quibble, false, false), count(quibble, true, false), count(quibble, true, true)],
            [1, 0, 1],
            "{quibble}"
        );
    }
    for fault in ["Please use tabs.", "Support CSV, JSON, etc.", "Handle the form input."] {
        assert_eq!(count(fault, true, false), 1, "{fault}");
    }
}

#[test]
fn a_format_hint_is_its_own_edit_beside_a_changed_end() {
    let result = settled("Could you please explain why ice floats?\n", &Options::default());
    let edits: Vec<_> = result.edits.iter().map(|edit| (edit.rule, edit.start..edit.end, &*edit.replacement)).collect();
    assert_eq!(
        edits,
        [
            (Rule::Filler, 0..18, "E"),
            (Rule::Filler, 39..40, "."),
            (Rule::MissingFormat, 40..40, "\n\nReturn as prose paragraphs."),
        ]
    );
}
