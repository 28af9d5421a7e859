//! The words that show where a sentence ends, in any language.

use super::Packed;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Break {
    /// Its full stop ends no sentence.
    Abbreviation,
    /// With a capital it is an abbreviation, and without one it may be a word: "200 ms", "his ex".
    CapitalisedAbbreviation,
    /// Its full stop ends a sentence only before a capital.
    ClosingAbbreviation,
    /// No sentence ends in it.
    NeverLast,
    /// Ends the name of a tag whose content is the author's own prose.
    InstructionTag,
    /// Makes up the name of a tag that says how to answer, such as `output_format`.
    FormTag,
}

static BREAKS: Packed<Break, ()> = include!(concat!(env!("OUT_DIR"), "/breaks.rs"));

/// Whether a full stop after the word may well end no sentence.
pub(crate) fn is_abbreviation(key: &str) -> bool {
    of(key) == Some(Break::Abbreviation)
}

pub(super) fn of(key: &str) -> Option<Break> {
    BREAKS.get(key).copied()
}
