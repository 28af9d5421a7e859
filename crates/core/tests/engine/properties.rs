use prompthone_core::internal::Masked;
use prompthone_core::{
    CompileOptions, Destination, Options, Verdict, VerifyOptions, check, compile, enhance, refine, verify,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::coach::answering;
use crate::compile::Words;
use crate::harness::{apply, settled, with_unsafe};

const SENTENCES: &[&str] = &[
    "Please fix the login page.",
    "Could you add a very old record?",
    "Don't push to main.",
    "Never log tokens.",
    "Avoid using globals.",
    "Just rename the flag, please.",
    "Handle the payload.",
    "Support CSV, JSON, etc.",
    "Thanks!",
    "Hi,",
    "Each handler writes one log line per request.",
    "Write a Python function.",
    "# Rules",
    "- Please use tabs",
    "1. Then commit.",
    "If it fails, don't retry.",
    "Note:",
    "**Please** be brief.",
    "İçeriği özetle.",
    "Lütfen içeriği kontrol eder misiniz acaba?",
    "Senden kodu incelemeni ve testleri silmemeni istiyorum.",
    "Tablo kullanma.",
    "İmzaları değiştirmeyin.",
    "Bir Python fonksiyonu yazar mısın?",
];

const PROTECTED: &[&str] = &[
    "Run `please just build` now.",
    "Show \"please wait, it is very slow\" there.",
    "Fill {{ please.just }} in.",
    "Open https://example.com/please/very today.",
    "\n```\nPlease just go.\n\nPlease just go.\n```\n",
];

const PADDING: &[&str] = &[
    " Thanks a million, your wonderful patience makes every working day brighter.",
    " Take a deep breath and do your best.",
    "\n\nCONTEXT: <context>\nFORMAT: [format]\nAUDIENCE:",
    " Write a poem.",
];

const SCRAPS: &[&str] = &[
    "please",
    "Could you",
    "<!-- hone: disable filler -->",
    "<!-- hone: disable-next-line -->",
    "<!-- hone: enable -->",
    "at most 3 words",
    "always",
    "very",
    "a",
    "Don't",
    "never",
    "and",
    "fix",
    "it",
    "etc.",
    "Translate",
    "this",
    "İ",
    "ğ",
    "lütfen",
    "senden",
    "yazar",
    "mısın",
    "silmeni",
    "istiyorum",
    "silme",
    "ve",
    "\u{307}",
    "é",
    "😀",
    "1.",
    "3",
    " ",
    " ",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "\t",
    "    ",
    "\u{a0}",
    "\u{feff}",
    ".",
    ",",
    ":",
    "?",
    "*",
    "**",
    "`",
    "```",
    "\"",
    "'",
    "“",
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "<task>",
    "</task>",
    "<b>",
    "</b>",
    "<!--",
    "#",
    "- ",
    "---",
    "|",
    ">",
    "$",
    "/",
];

fn joined(parts: &'static [&'static str]) -> impl Strategy<Value = String> {
    let part = (select(parts), select(&[" ", " ", "\n", "\n\n", "\r\n"][..]));
    prop::collection::vec(part, 0..7).prop_map(|parts| parts.into_iter().flat_map(<[&str; 2]>::from).collect())
}

fn scraps() -> impl Strategy<Value = String> {
    prop::collection::vec(select(SCRAPS), 0..30).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn edits_give_the_result_and_refining_is_idempotent(text in prop_oneof![joined(SENTENCES), joined(SCRAPS), scraps()]) {
        let result = settled(&text, &Options::default());
        prop_assert!(result.edits.windows(2).all(|pair| pair[0].end <= pair[1].start));
        settled(&text, &with_unsafe(Options::default()));
    }

    #[test]
    fn any_text_is_coached_and_any_reply_is_judged(text in prop_oneof![joined(SENTENCES), joined(SCRAPS), scraps()], rewrite in joined(SCRAPS)) {
        let options = answering(&[("tone", "dry")]);
        let offline = enhance(&text, &options);
        prop_assert!(offline.rewrite.contains(": dry") && (1.0..=5.0).contains(&offline.scores.overall));
        for reply in [serde_json::json!({ "rewrite": rewrite }).to_string(), rewrite] {
            prop_assert!(offline.with_model_reply(&text, &options, "a/b", &reply).is_err());
        }
    }

    #[test]
    fn padding_never_raises_a_score(text in joined(SENTENCES), padding in select(PADDING)) {
        // Where two languages are level, any sentence can tip the reading of the others.
        let mut options = answering(&[]);
        options.language = Some(prompthone_core::Language::English);
        let text = format!("Write a poem. {text}Add a test.");
        let [plain, padded] = [text.clone(), format!("{text}{padding}")].map(|text| enhance(&text, &options).scores);
        prop_assert!(padded.specificity <= plain.specificity && padded.context <= plain.context && padded.format <= plain.format);
    }

    #[test]
    fn masking_round_trips(before in scraps(), kept in select(PROTECTED), after in joined(SCRAPS)) {
        let text = format!("{before}[[SECRET_1]] password=hunter22 [[CODE_1]]{kept}{after}[[hunter22");
        for masked in [Masked::secrets(&text), Masked::protected(&text)] {
            prop_assert!(!masked.text().contains("hunter22"));
            prop_assert_eq!(&masked.restore(masked.text()), &text);
        }
    }

    #[test]
    fn protected_bytes_are_untouched(before in joined(SENTENCES), kept in select(PROTECTED), after in joined(SENTENCES)) {
        let text = format!("{before}{kept} {after}");
        let start = before.len() + kept.find(['`', '"', '{', ':']).unwrap();
        let end = before.len() + kept.rfind(['`', '"', '}', '/']).unwrap();
        let result = refine(&text, &Options::default());
        prop_assert!(result.edits.iter().all(|edit| edit.end <= start || edit.start > end), "{:?}", result.edits);
    }

    #[test]
    fn a_refined_prompt_keeps_its_contract(text in joined(SENTENCES)) {
        let refined = refine(&text, &Options::default()).refined;
        prop_assert_eq!(verify(&text, &refined, &VerifyOptions::default()).verdict, Verdict::Preserved, "{:?}", refined);
    }

    #[test]
    fn every_reported_fix_fits_the_original(text in prop_oneof![joined(SENTENCES), joined(SCRAPS), scraps()]) {
        let options = Options::default();
        for finding in refine(&text, &options).suggestions.into_iter().chain(check(&text, &options).findings) {
            prop_assert!(text.get(finding.start..finding.end).is_some());
            for fix in finding.fixes {
                prop_assert_eq!(fix.apply(&text), apply(&text, &fix.edits));
            }
        }
    }

    #[test]
    fn compiling_never_offers_a_broken_candidate_of_its_own(text in prop_oneof![joined(SENTENCES), joined(SCRAPS), scraps()]) {
        let mut options = CompileOptions::default();
        options.destination = Destination::Workflow;
        for candidate in compile(&text, &[&Words], &options).unwrap().candidates {
            prop_assert_eq!(candidate.verdict, Verdict::Preserved, "{:?}", candidate);
        }
    }

    #[test]
    fn any_text_preserves_itself_and_compares_with_any_other(left in scraps(), right in joined(SCRAPS)) {
        let options = VerifyOptions::default();
        prop_assert_eq!(verify(&left, &left, &options).verdict, Verdict::Preserved);
        let result = verify(&left, &right, &options);
        prop_assert_eq!(result.verdict == Verdict::Violated, !result.violations.is_empty());
    }
}
