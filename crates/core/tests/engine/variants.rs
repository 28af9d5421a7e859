//! A prompt gives the same findings however it was typed or saved.

use prompthone_core::{Options, Rule, Verdict, VerifyOptions, check, refine, verify};
use unicode_normalization::UnicodeNormalization;

use crate::harness::{assert_refines, assert_unchanged, only};

const ENGLISH: &str = "Could you please write a migration guide for the teams that still run PostgreSQL on their own \
    machines and want to move to our hosted service? Rename the flag, please. Answer in at most 100 words, and don't \
    guess. The steps are listed in: `docs/steps.md`. Write at least 300 words.";
const TURKISH: &str = "Lütfen ekteki üç aylık satış raporunu yönetim kurulunun okuyacağı biçimde ve Ankara ofisinin \
    verilerini öne çıkararak özetler misin? Her zaman tablo kullan. Bu çok önemli bir iş. Tablo kullanma.";
const INSTRUCTIONS: &str = "# Rules\n\n- Please run the tests before you commit anything to the branch that CI \
    deploys from.\n- Always use semicolons.\n- Don't use semicolons.\n\nCheck with:\n\ngit diff --name-only please";

fn wrapped(text: &str, width: usize) -> String {
    let wrap = |line: &str| {
        let (mut lines, indent) = (vec![String::new()], if line.starts_with('-') { "  " } else { "" });
        for word in line.split(' ') {
            match lines.last_mut().unwrap() {
                last if last.is_empty() => last.push_str(word),
                last if last.chars().count() + 1 + word.chars().count() <= width => *last += &format!(" {word}"),
                _ => lines.push(format!("{indent}{word}")),
            }
        }
        lines.join("\n")
    };
    text.lines().map(wrap).collect::<Vec<_>>().join("\n")
}

fn found(text: &str) -> (Vec<Rule>, u8) {
    let report = check(text, &Options::default());
    (report.findings.iter().map(|finding| finding.rule).collect(), report.score.total)
}

#[test]
fn every_variant_gives_the_findings_and_the_score_of_the_clean_text() {
    for clean in [ENGLISH, TURKISH, INSTRUCTIONS] {
        let expected = found(clean);
        assert!(expected.0.contains(&Rule::Filler) && expected.0.contains(&Rule::Contradiction), "{expected:?}");
        let mut variants = vec![
            format!("\u{feff}{clean}"),
            clean.replace('\n', "\r\n"),
            clean.nfd().collect(),
            clean.replace(' ', "\u{a0}"),
            clean.replace(' ', "\t"),
            clean.replace('\'', "’"),
            clean.replace(". ", ".  "),
        ];
        variants.extend((40..=80).map(|width| wrapped(clean, width)));
        for variant in variants {
            assert_eq!(found(&variant), expected, "{variant:?}");
        }
    }
}

#[test]
fn capitals_give_the_same_findings() {
    assert_eq!(found(&ENGLISH.to_uppercase()).0, found(ENGLISH).0);
    assert_eq!(found(&TURKISH.replace('i', "İ").to_uppercase()).0, found(TURKISH).0);
    assert_eq!(found("<!-- HONE: DISABLE FILLER -->\nPLEASE KEEP THE GREETING.").0, []);
}

#[test]
fn a_quotation_with_decomposed_accents_is_the_same_quotation() {
    let verdict = |candidate: &str| verify("Çevir: “güzel gün”", candidate, &VerifyOptions::default()).verdict;
    assert_eq!(verdict(&"Çevir: “güzel gün”".nfd().collect::<String>()), Verdict::Preserved);
    assert_eq!(verdict("Çevir: “guzel gun”"), Verdict::Violated);
}

#[test]
fn a_fix_keeps_accents_decomposed() {
    let [text, expected] = ["Raporu özetler misiniz?", "Raporu özetleyin."].map(|text| text.nfd().collect::<String>());
    assert_eq!(refine(&text, &Options::default()).refined, expected);
}

#[test]
fn a_wrapped_request_is_one_sentence() {
    assert_refines(
        &only(Rule::Filler),
        &[(
            "Can you write me a cover letter for the\nAcme job that I found on the board of the\nUniversity today?",
            "Write me a cover letter for the\nAcme job that I found on the board of the\nUniversity today.",
        )],
    );
}

#[test]
fn a_short_line_above_wrapped_text_still_hands_it_over() {
    assert_unchanged(
        &Options::default(),
        &["Proofread this text.\nCould you please bring the chairs to\nthe hall before noon?"],
    );
}
