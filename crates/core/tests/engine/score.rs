use prompthone_core::{Band, Options, Score, check, refine};

fn score(text: &str) -> Score {
    check(text, &Options::default()).score
}

fn earned(text: &str) -> Vec<&'static str> {
    score(text).dimensions.iter().filter(|dimension| dimension.points > 0).map(|dimension| dimension.name).collect()
}

#[test]
fn a_prompt_with_everything_scores_100() {
    let full = score(
        "Refactor `verifyToken()` to use async/await; see `src/auth/middleware.ts:42-90`. All tests in auth.test.ts \
         must pass. Use only the standard library. Do not change the public API. Return as a unified diff.",
    );
    assert_eq!((full.total, full.band), (100, Band::High));
    assert_eq!(full.dimensions.iter().map(|dimension| dimension.max).collect::<Vec<_>>(), [20, 15, 15, 15, 10, 10, 15]);
    assert_eq!(full.dimensions[0].evidence.as_deref(), Some("Refactor"));
}

#[test]
fn each_dimension_needs_its_own_evidence() {
    assert_eq!(earned("Could you fix the bug?"), ["goal_verb"]);
    assert_eq!(earned("The bug is in parser.rs"), ["concrete_entities"]);
    assert_eq!(earned("Done when the page loads."), ["success_criterion"]);
    assert_eq!(earned("Answer as a table."), ["goal_verb", "output_format"]);
    assert_eq!(earned("Drop the users table."), ["goal_verb"]);
    assert_eq!(earned("At most 3 retries."), ["constraints"]);
    assert_eq!(earned("Fix `x`."), ["goal_verb", "concrete_entities"]);
    assert_eq!(earned("Summarise {ticket}."), ["goal_verb"]);
    assert_eq!(earned("Cap the wait at 30 s."), ["goal_verb", "constraints"]);
    assert_eq!(earned("The page should load in under 200 ms."), ["success_criterion", "constraints"]);
    assert_eq!(earned("Never push."), ["do_not_instructions"]);
    assert_eq!(earned("The bug is on line 40."), ["code_references"]);
}

#[test]
fn placeholders_empty_headings_and_padding_earn_nothing() {
    for text in [
        "that cat sat",
        "Write TODO. Return as TODO. Do not TODO.",
        "Fix <file>. Do not <thing>. Use only [library].",
        "",
        "GOAL: <goal>\nCONTEXT: <context>\nCONSTRAINTS: <constraints>\nOUTPUT: <format>",
        "## Output format\n\n## Success criteria\n\n## Do not",
        "Output format: [format]\nSuccess criteria: TODO\nDo not:",
        "Thank you so much, this really means a lot to me. I don't know what to say.",
    ] {
        let empty = score(text);
        assert_eq!((empty.total, empty.band), (0, Band::Low), "{text}");
        assert!(empty.dimensions.iter().all(|dimension| dimension.hint.is_some()));
    }
}

#[test]
fn bands_change_at_30_and_70() {
    let band = |text| (score(text).total, score(text).band);
    assert_eq!(band("Fix the bug. Never push."), (30, Band::Medium));
    assert_eq!(band("Fix `parse()`. Never push. Use only tabs."), (70, Band::High));
}

#[test]
fn removing_words_does_not_raise_the_score() {
    let result = refine("Please just fix parser.rs. Don't push. Never merge.", &Options::default());
    assert_eq!((result.score.before.total, result.score.after.total), (45, 45));
}

#[test]
fn any_verb_of_the_language_is_a_goal() {
    for text in ["Encrypt the request payload.", "Transliterate these names.", "Please redact the transcript."] {
        assert!(earned(text).contains(&"goal_verb"), "{text}");
    }
    for text in ["Traffic is heavy today.", "Budget cuts hurt the team.", "Water boils at noon."] {
        assert!(!earned(text).contains(&"goal_verb"), "{text}");
    }
}
