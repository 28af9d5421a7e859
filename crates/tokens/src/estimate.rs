//! Estimates for models without a public tokenizer, worked out from the `o200k_base` count.

use crate::Encoding;

/// The Latin blocks of Unicode end here.
const LAST_LATIN: char = '\u{24f}';

/// Each weight is in hundredths of a token.
#[derive(Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) label: &'static str,
    per_token: u64,
    /// Such as `ç` and `ı`. A smaller vocabulary splits the words that hold them more often.
    per_accented_letter: u64,
    per_non_latin_letter: u64,
}

pub(crate) const STAND_IN: Estimate =
    Estimate { label: "estimate from o200k_base", per_token: 100, per_accented_letter: 0, per_non_latin_letter: 0 };

// Fitted to ctok 1.3, an unofficial reconstruction of Claude's counts. `docs/token-counts.md` gives the errors.
pub(crate) const CLAUDE_BEFORE_4_7: Estimate = Estimate {
    label: "estimate for Claude before 4.7",
    per_token: 112,
    per_accented_letter: 100,
    per_non_latin_letter: 20,
};
pub(crate) const CLAUDE_FROM_4_7: Estimate = Estimate {
    label: "estimate for Claude from 4.7",
    per_token: 155,
    per_accented_letter: 75,
    per_non_latin_letter: 0,
};

impl Estimate {
    pub(crate) fn count(&self, text: &str) -> usize {
        let weight = |letter| if letter <= LAST_LATIN { self.per_accented_letter } else { self.per_non_latin_letter };
        let for_letters: u64 = text.chars().filter(|c| !c.is_ascii() && c.is_alphabetic()).map(weight).sum();
        // The product can exceed a 32-bit `usize`.
        let for_tokens = Encoding::O200kBase.count(text) as u64 * self.per_token;
        usize::try_from((for_tokens + for_letters).div_ceil(100)).unwrap_or(usize::MAX)
    }
}
