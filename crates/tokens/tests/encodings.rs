//! Counts must equal those of `bpe-openai`, an independent implementation of both encodings.

use prompthone_tokens::{Encoding, Error};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// Fragments on either side of each boundary that the split patterns draw.
#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "'", "'s", "'S", "'ſ", "'t", "'re", "'rE", "'r", "'ve", "'m", "'LL", "'l", "'d", "’s", "don", "it", "I",
    "a", "z", "A", "Z", "`", "{", "@", "[", "the", "The", "HTTP", "camelCase", "internationalization", "ǅ", "ʰ", "ª",
    "\u{301}", "\u{307}", "\u{93e}", "\u{20dd}", "\u{fe0f}", "\u{200d}", "\u{feff}",
    "İ", "ı", "ğ", "Ş", "değil", "İstanbul'da", "ÇALIŞ", "yapamayacaklarımızdan",
    "中", "中文", "天天中彩票", "APP", "の", "ー", "한국어", "。", "नमस्ते", "مرحبا", "Привет", "ภาษา", "𝐀", "𠀀",
    "😀", "👩‍👩‍👧", "🇹🇷", "0", "12", "2024", "٣", "²", "½", "Ⅷ",
    " ", " ", " ", "  ", "    ", "\t", "\n", "\n\n", "\r", "\r\n", "\u{b}", "\u{c}", "\u{85}", "\u{a0}", "\u{2028}",
    "\u{3000}", "\u{1c}", "\0", "\u{7f}", "\u{10ffff}",
    "/", "//", "\\", ".", ",", ";", "-", "_", "=", "#", "*/", "\"", "(", ")", "<|endoftext|>",
];

fn assert_matches_oracle(text: &str) {
    assert_eq!(Encoding::O200kBase.count(text), bpe_openai::o200k_base().count(text), "o200k_base: {text:?}");
    assert_eq!(Encoding::Cl100kBase.count(text), bpe_openai::cl100k_base().count(text), "cl100k_base: {text:?}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(200),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn mixed_fragments(texts in prop::collection::vec(prop::collection::vec(select(FRAGMENTS), 0..24), 16)) {
        for fragments in texts {
            assert_matches_oracle(&fragments.concat());
        }
    }

    #[test]
    fn arbitrary_characters(characters in prop::collection::vec(any::<char>(), 0..200)) {
        assert_matches_oracle(&String::from_iter(characters));
    }

    #[test]
    fn long_pieces(text in "[a-e]{1,300}|[a-zçğıöşü]{1,100}|[-=*#]{1,300}|[ \t]{1,300}|[一-丿]{1,60}") {
        assert_matches_oracle(&text);
    }
}

#[test]
fn every_pair_of_fragments() {
    for first in FRAGMENTS {
        for second in FRAGMENTS {
            assert_matches_oracle(&[*first, second].concat());
        }
    }
}

#[test]
fn runs_of_every_length_around_the_merge_limits() {
    for unit in ["a", "ab", " ", "\n", "=", "ş", "中"] {
        for length in 1..=270 {
            assert_matches_oracle(&unit.repeat(length));
        }
    }
}

#[test]
fn a_megabyte_in_one_piece() {
    for unit in ["a", " "] {
        let text = unit.repeat(1 << 20);
        assert_eq!(Encoding::O200kBase.count(&text), bpe_openai::o200k_base().count(text.as_str()), "{unit:?}");
    }
}

/// The splitter relies on this to treat the end of a text alike in both encodings.
#[test]
fn no_cl100k_token_spans_a_line_break_and_trailing_space() {
    let oracle = &bpe_openai::cl100k_base().bpe;
    for rank in 0..oracle.num_tokens() as u32 {
        let token = oracle.token_bytes(rank);
        let is_break = |byte: &u8| b"\r\n".contains(byte);
        assert!(!token.iter().any(is_break) || token.last().is_some_and(is_break), "{token:?}");
    }
}

#[test]
fn empty_text_has_no_tokens_and_special_tokens_are_plain_text() {
    for encoding in Encoding::ALL {
        assert_eq!(encoding.count(""), 0);
        assert_eq!(encoding.count("<|endoftext|>"), 7);
    }
}

#[test]
fn names_parse() {
    for &encoding in Encoding::ALL {
        assert_eq!(encoding.to_string().parse(), Ok(encoding));
    }
    assert_eq!("o200k_harmony".parse(), Ok(Encoding::O200kBase));
    let error: Error = "p50k\n".parse::<Encoding>().unwrap_err();
    assert_eq!(error.to_string(), r#"unknown encoding "p50k\n" (expected o200k_base or cl100k_base)"#);
}
