//! The format of the embedded tables, shared by the build script that writes them and the code that reads them.
//!
//! All numbers are little-endian. Three arrays tell whether some bytes are a token:
//!
//! - `tags`: seven bits of each token's hash, in groups. Most failed look-ups end in this small array.
//! - `slots`: for each tag, a `u64` key and the token's length. The key is the token itself if it fits, or else its
//!   offset in `long_tokens`.
//! - `long_tokens`: the bytes of the tokens that do not fit in a key.
//!
//! Three more tell what two parts merge into. A part is named by its rank, or by its value if it is a single byte.
//!
//! - `pairs`: the rank of every two-byte string, or [`NO_RANK`].
//! - `merges`: a perfect hash table, whose entries hold a [`MergeKey`] above the merged token's rank.
//! - `seeds`: for each bucket of keys, the seed that leads them to their entries.

pub(crate) const RANK_BITS: u32 = 18;
/// Sorts after every real rank, and merges with nothing.
pub(crate) const NO_RANK: u32 = (1 << RANK_BITS) - 1;
pub(crate) const MERGE_BUCKETS: usize = 1 << 16;
pub(crate) const GROUP_SLOTS: usize = 8;
pub(crate) const INLINE_BYTES: usize = 8;
pub(crate) const SLOT_BYTES: usize = INLINE_BYTES + 1;
/// The only tag with its high bit set.
pub(crate) const EMPTY_TAG: u8 = 0x80;
/// Code points per block of the class table.
pub(crate) const CLASS_BLOCK: usize = 256;

/// The golden ratio, which spreads every input bit over a product's high bits.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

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

/// Two neighbouring parts.
#[derive(Clone, Copy)]
pub(crate) struct MergeKey(pub(crate) u64);

impl MergeKey {
    #[inline]
    pub(crate) fn new(left: u32, right: u32) -> Self {
        Self(u64::from(left) << RANK_BITS | u64::from(right))
    }

    #[inline]
    pub(crate) fn bucket(self) -> usize {
        (self.0.wrapping_mul(MULTIPLIER) >> (u64::BITS - MERGE_BUCKETS.ilog2())) as usize
    }

    /// The key's place among `entries`, given its bucket's seed.
    #[inline]
    pub(crate) fn entry(self, seed: u16, entries: usize) -> usize {
        let hash = (self.0.wrapping_mul(MULTIPLIER) ^ u64::from(seed)).wrapping_mul(MULTIPLIER) >> 32;
        ((hash * entries as u64) >> 32) as usize
    }
}
