//! Classifies characters and scans runs of one class.

use crate::layout::CLASS_BLOCK;

static INDEX: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/classes.index"));
static BLOCKS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/classes.blocks"));

/// The class flags and byte length of the character at `at`. The end of the text has no flags.
#[inline(always)]
pub(crate) fn class_at(text: &str, at: usize) -> (u8, usize) {
    match text.as_bytes().get(at) {
        Some(&byte) if byte.is_ascii() => (BLOCKS.get(usize::from(byte)).copied().unwrap_or(0), 1),
        _ => class_beyond_ascii(text, at).unwrap_or((0, 1)),
    }
}

#[inline]
fn class_beyond_ascii(text: &str, at: usize) -> Option<(u8, usize)> {
    let character = text.get(at..)?.chars().next()?;
    let block = usize::from(*INDEX.get(character as usize / CLASS_BLOCK)?);
    Some((*BLOCKS.get(block * CLASS_BLOCK + character as usize % CLASS_BLOCK)?, character.len_utf8()))
}

/// The end of the run of characters from `at` that have `class`.
#[inline(always)]
pub(crate) fn run_end(text: &str, mut at: usize, class: u8) -> usize {
    loop {
        let (flags, width) = class_at(text, at);
        if flags & class == 0 {
            return at;
        }
        at += width;
    }
}

/// A faster [`run_end`] for a `class` that includes `a` to `z`.
#[inline(always)]
pub(crate) fn letters_end(text: &str, mut at: usize, class: u8) -> usize {
    loop {
        at += leading_ascii_lowercase(text.as_bytes().get(at..).unwrap_or_default());
        let (flags, width) = class_at(text, at);
        if flags & class == 0 {
            return at;
        }
        at += width;
    }
}

/// How many of the first eight bytes are a run of `a` to `z`; zero if there are fewer than eight.
///
/// Testing them at once spares the mispredicted branch that ends a byte-by-byte loop on every word.
#[inline(always)]
fn leading_ascii_lowercase(bytes: &[u8]) -> usize {
    const EACH_BYTE: u64 = u64::MAX / 0xff;
    let Some(chunk) = bytes.first_chunk() else { return 0 };
    let word = u64::from_le_bytes(*chunk);
    let low_bits = word & (EACH_BYTE * 0x7f);
    let from_a = low_bits + EACH_BYTE * u64::from(0x80 - b'a');
    let after_z = low_bits + EACH_BYTE * u64::from(0x7f - b'z');
    ((word | !from_a | after_z) & (EACH_BYTE * 0x80)).trailing_zeros() as usize / 8
}
