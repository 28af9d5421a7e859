//! The format of the embedded tables, shared by the build script that writes them and the code that reads them.
//!
//! A vocabulary is four little-endian arrays:
//!
//! - `pairs`: the rank of every two-byte string, or [`NO_RANK`].
//! - `tags`: seven bits of each token's hash, in groups. Most failed look-ups end in this small array.
//! - `slots`: for each tag, a `u64` key and a `u32` that holds `rank << 8 | length`. The key is the token itself if
//!   it fits, or else its offset in `long_tokens`.
//! - `long_tokens`: the bytes of the tokens that do not fit in a key.

/// Sorts after every real rank.
pub(crate) const NO_RANK: u32 = (1 << 24) - 1;
pub(crate) const GROUP_SLOTS: usize = 8;
pub(crate) const INLINE_BYTES: usize = 8;
pub(crate) const SLOT_BYTES: usize = INLINE_BYTES + 4;
/// The only tag with its high bit set.
pub(crate) const EMPTY_TAG: u8 = 0x80;
/// Code points per block of the class table.
pub(crate) const CLASS_BLOCK: usize = 256;

/// The character classes that the encodings' split patterns use, as bit flags.
pub(crate) mod class {
    /// May stand in the upper-case part of a word. Marks and caseless letters are both `UPPER` and `LOWER`.
    pub(crate) const UPPER: u8 = 1;
    pub(crate) const LOWER: u8 = 1 << 1;
    pub(crate) const LETTER: u8 = 1 << 2;
    pub(crate) const NUMBER: u8 = 1 << 3;
    pub(crate) const SPACE: u8 = 1 << 4;
    pub(crate) const NEWLINE: u8 = 1 << 5;
    /// Neither white space, letter nor number. This includes marks.
    pub(crate) const SYMBOL: u8 = 1 << 6;
}

/// The first `length` bytes of `bytes`, eight at most, padded with zeros.
///
/// Pass more than `length` bytes where they exist: one load and a mask are much cheaper than a short copy.
#[inline]
pub(crate) fn leading_word(bytes: &[u8], length: usize) -> u64 {
    let word = match bytes.first_chunk() {
        Some(chunk) => u64::from_le_bytes(*chunk),
        None => bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    word & u64::MAX >> (8 * (INLINE_BYTES - length.clamp(1, INLINE_BYTES)))
}

/// The sequence of groups in which a token may be stored.
pub(crate) struct Probe {
    pub(crate) group: usize,
    pub(crate) tag: u8,
    stride: usize,
    mask: usize,
}

impl Probe {
    /// `word` is the token's [`leading_word`], and `groups` a power of two.
    #[inline]
    pub(crate) fn new(token: &[u8], word: u64, groups: usize) -> Self {
        // The golden ratio, which spreads every input bit over the product's high bits.
        const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut hash = word.wrapping_add(token.len() as u64).wrapping_mul(MULTIPLIER);
        if token.len() > INLINE_BYTES {
            hash ^= token.last_chunk().map_or(0, |chunk| u64::from_le_bytes(*chunk));
        }
        let hash = (hash ^ hash >> 32).wrapping_mul(MULTIPLIER);
        let mask = groups - 1;
        Self { group: (hash >> 36) as usize & mask, tag: (hash >> 57) as u8, stride: 0, mask }
    }

    /// Growing strides visit every group and keep full groups from clustering.
    #[inline]
    pub(crate) fn advance(&mut self) {
        self.stride += 1;
        self.group = (self.group + self.stride) & self.mask;
    }
}
