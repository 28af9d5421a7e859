use prompthone_core::Rule::DuplicateBlock;
use prompthone_core::{Safety, Severity};

use crate::harness::{assert_refines, assert_silent, findings, only};

const LONG: &str = "When the upstream service times out the client waits for a short random pause and logs the request \
                    id with the host name before it tries again";

fn safeties(text: &str) -> Vec<Vec<Safety>> {
    findings(DuplicateBlock, text).iter().map(|finding| finding.fixes.iter().map(|fix| fix.safety).collect()).collect()
}

#[test]
fn the_later_copy_goes() {
    assert_refines(
        &only(DuplicateBlock),
        &[
            (&format!("# Rules\n\n{LONG}.\n\nUse tabs.\n\n{LONG}.\n"), &format!("# Rules\n\n{LONG}.\n\nUse tabs.\n")),
            (&format!("{LONG}.\r\n\r\n{LONG}.\r\n\r\n{LONG}!\r\n\r\nUse tabs."), &format!("{LONG}.\r\n\r\nUse tabs.")),
            (&format!("{LONG} with a delay.\n\n{LONG} with delay."), &format!("{LONG} with a delay.")),
            (
                "- use tabs here\n- add more tests\n\nBe brief.\n\n- use tabs here\n- add more tests",
                "- use tabs here\n- add more tests\n\nBe brief.",
            ),
        ],
    );
}

#[test]
fn blocks_that_differ_in_a_fact_or_in_their_owner_are_reported_without_a_fix() {
    for text in [
        format!("{LONG}, with a limit of 5\n\n{LONG}, with a limit of 50"),
        format!("{LONG} and does stop.\n\n{LONG} and does not stop."),
        format!("{LONG} in `a.rs`.\n\n{LONG} in `b.rs`."),
        format!("{LONG} with retries enabled.\n\n{LONG} with retries disabled."),
        format!("**Reads**\n\n{LONG}.\n\n**Writes**\n\n{LONG}."),
        format!("{{% if a %}}\nSell.\n\n{LONG}.\n\nBe brief.\n{{% else %}}\nHelp.\n\n{LONG}.\n\n{{% endif %}}"),
        format!("{{{{#if a}}}}Sell.\n\n{LONG}.\n\nBe brief. {{{{else}}}} Help.\n\n{LONG}.\n\n{{{{/if}}}}"),
        format!("Case 1\n\n{LONG}.\n\nCase 2\n\n{LONG}."),
        format!("## Reads\n\n{LONG}.\n\n## Writes\n\n{LONG}."),
        format!("For the first server:\n\n{LONG}.\n\nFor the second server:\n\n{LONG}."),
    ] {
        assert_eq!(safeties(&text), [[]], "{text}");
    }
}

#[test]
fn a_repeat_with_a_word_of_its_own_or_with_code_is_unsafe_to_remove() {
    assert_eq!(safeties(&format!("{LONG} on stdout.\n\n{LONG} on stderr.")), [[Safety::Unsafe]]);
    assert_eq!(safeties("```\nlet a = b + c;\n```\n\nRun.\n\n```\nlet a = b + c;\n```"), [[Safety::Unsafe]]);
}

#[test]
fn different_short_and_handed_over_blocks_are_left_alone() {
    assert_silent(
        DuplicateBlock,
        &[
            &format!("{LONG}.\n\nWhen the upstream service times out the client gives up at once."),
            "Use tabs.\n\nUse tabs.",
            "We sing all night long\n\nOh oh\n\nWe sing all night long\n\nGive the song a title.",
            "Translate this song:\n\nWe sing all night long\n\nOh oh\n\nWe sing all night long",
        ],
    );
}

#[test]
fn a_step_that_a_procedure_does_twice_is_unsafe_to_remove() {
    assert_eq!(
        safeties("Run the full test suite.\n\nUpgrade the compiler.\n\nRun the full test suite."),
        [[Safety::Unsafe]]
    );
    assert_eq!(
        safeties("Run the tests on each commit.\n\nUse tabs.\n\nRun the tests on each commit."),
        [[Safety::Safe]]
    );
}

#[test]
fn the_hint_names_the_fact_that_differs() {
    let found = findings(DuplicateBlock, &format!("{LONG} for 5 tries.\n\n{LONG} for at most 5 tries."));
    assert_eq!(found[0].hint.as_deref(), Some("the earlier block has nothing where this one has \"at most\""));
}

#[test]
fn a_whole_repeated_section_is_one_finding() {
    let section = "## Tests\n\nRun the whole suite before a commit.\n\n- Read each failure to its end.\n\n";
    let text = format!("# Rules\n\n{section}## Style\n\nUse tabs.\n\n{section}");
    let found = findings(DuplicateBlock, &text);
    assert_eq!(
        found.iter().map(|it| (it.code, it.line, it.related[0].line)).collect::<Vec<_>>(),
        [("repeated-section", 13, 3)]
    );
    assert_eq!(found[0].fixes[0].apply(&text).matches("## Tests").count(), 1);
    let grown = findings(DuplicateBlock, &format!("{text}### More\n\nGo on.\n"));
    assert_eq!((grown[0].code, grown[0].fixes.len()), ("repeated-section", 0));
    let under_two_tools = format!("# Lint\n\n{section}# Build\n\n{section}");
    assert!(findings(DuplicateBlock, &under_two_tools).iter().all(|it| it.code != "repeated-section"));
}

#[test]
fn a_repeat_under_another_heading_is_only_advice() {
    let block = "Log one line for each request that the server has answered.";
    let severity = |text: String| findings(DuplicateBlock, &text)[0].severity;
    assert_eq!(severity(format!("# Web\n\n{block}\n\n# Jobs\n\n{block}")), Severity::Advice);
    assert_eq!(severity(format!("# Web\n\n{block}\n\n{block}")), Severity::Warning);
}
