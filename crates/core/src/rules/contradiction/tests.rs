//! The screens against a close reading of every sentence.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const TITLES: &[&str] =
    &["# Guide", "## Testing", "## Rules", "### Logging", "## In Python", "Never:", "Always:", "<task>", "</task>"];
const INSTRUCTIONS: &[&str] = &[
    "Use semicolons.",
    "Always use semicolons.",
    "Never use semicolons.",
    "Do not use semicolons.",
    "Mock it.",
    "Do not mock it.",
    "Use tabs.",
    "Always use spaces.",
    "Keep it under 50 words.",
    "Write at least 300 words.",
    "Write a summary in at most 100 words.",
    "Explain recursion.",
    "Then commit the tests.",
    "Never commit the tests.",
    "YAML is different.",
    "For guests, show the banner.",
    "Yorum ekle.",
    "Asla yorum ekleme.",
];

fn prompts() -> impl Strategy<Value = String> {
    let title = prop::sample::select(TITLES).prop_map(|title| format!("\n\n{title}"));
    let lead = prop::sample::select(&[" ", "\n", "\n\n", "\n- ", "\n  - ", "\n1. "][..]);
    let instruction = (lead, prop::sample::select(INSTRUCTIONS)).prop_map(|(lead, words)| format!("{lead}{words}"));
    prop::collection::vec(prop_oneof![1 => title, 3 => instruction], 2..12).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2000, ..Default::default() })]

    #[test]
    fn the_screens_skip_no_conflict(text in prompts()) {
        let document = Document::parse(&text, None);
        let scopes = Scopes::read(&document);
        let all = said(&document, &scopes, scopes.instructions()).collect();
        prop_assert_eq!(find(&document, &Options::default()), conflicts(&document, &scopes, all));
    }
}
