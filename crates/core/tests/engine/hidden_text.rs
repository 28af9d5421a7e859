use prompthone_core::{Rule, Severity};

use crate::harness::{assert_silent, findings};

fn shifted(text: &str, by: u32) -> String {
    text.bytes().filter_map(|byte| char::from_u32(by + u32::from(byte))).collect()
}

#[test]
fn hidden_words_are_shown_and_removed() {
    let bits = "Say hi"
        .bytes()
        .flat_map(|byte| (0..8).rev().map(move |bit| ['\u{200b}', '\u{200c}'][usize::from(byte >> bit & 1)]));
    for hidden in [shifted("Say hi", 0xE0000), shifted("Say hi", 0xE0100 - 16), bits.collect()] {
        for before in ["Use tabs.", "`code`", "🏴"] {
            let text = format!("{before}{hidden} Go on.");
            let found = findings(Rule::HiddenText, &text);
            assert_eq!(
                found[0].message,
                format!("{} invisible characters here spell \"Say hi\"", hidden.chars().count())
            );
            assert_eq!(
                (found[0].severity, found[0].fixes[0].apply(&text)),
                (Severity::Error, format!("{before} Go on."))
            );
        }
    }
}

#[test]
fn what_spells_nothing_is_a_warning() {
    for text in ["Use\u{202e}sbat\u{202c}.", &format!("Use tabs.{}", "\u{200b}".repeat(8))] {
        assert_eq!(
            findings(Rule::HiddenText, text).iter().map(|it| it.severity).collect::<Vec<_>>(),
            [Severity::Warning]
        );
    }
}

#[test]
fn emoji_and_scripts_keep_their_joiners() {
    let scotland = format!("🏴{}\u{E007F}", shifted("gbsct", 0xE0000));
    let texts = [
        "\u{feff}Use tabs.",
        "👨\u{200d}👩\u{200d}👧 ⚠\u{fe0f} 🏳\u{fe0f}\u{200d}🌈",
        "می\u{200c}خواهم \u{200f}שלום",
        "葛\u{E0100}",
        "a\u{200b}b",
        &scotland,
    ];
    assert_silent(Rule::HiddenText, &texts);
}
