//! Looks up token ranks in the embedded tables. `layout` describes their format.

use crate::layout::{EMPTY_TAG, GROUP_SLOTS, INLINE_BYTES, NO_RANK, Probe, SLOT_BYTES, leading_word};

pub(crate) struct Vocabulary {
    pairs: &'static [[u8; 4]],
    tags: &'static [[u8; GROUP_SLOTS]],
    slots: &'static [[u8; SLOT_BYTES]],
    long_tokens: &'static [u8],
}

macro_rules! embedded {
    ($name:literal) => {
        Vocabulary {
            pairs: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".pairs")).as_chunks().0,
            tags: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".tags")).as_chunks().0,
            slots: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".slots")).as_chunks().0,
            long_tokens: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".long")),
        }
    };
}

pub(crate) static O200K_BASE: Vocabulary = embedded!("o200k_base");
pub(crate) static CL100K_BASE: Vocabulary = embedded!("cl100k_base");

const EACH_BYTE: u64 = u64::MAX / 0xff;
const HIGH_BITS: u64 = EACH_BYTE * EMPTY_TAG as u64;

impl Vocabulary {
    /// The rank of a two-byte token, or `NO_RANK`.
    #[inline]
    pub(crate) fn pair_rank(&self, first: u8, second: u8) -> u32 {
        let pair = usize::from(u16::from_le_bytes([first, second]));
        self.pairs.get(pair).map_or(NO_RANK, |rank| u32::from_le_bytes(*rank))
    }

    /// The rank of the token that is the first `length` bytes of `text`, or `NO_RANK`.
    #[inline(always)]
    pub(crate) fn rank(&self, text: &[u8], length: usize) -> u32 {
        let Some(token) = text.get(..length) else { return NO_RANK };
        let word = leading_word(text, length);
        let mut probe = Probe::new(token, word, self.tags.len());
        while let Some(tags) = self.tags.get(probe.group) {
            let tags = u64::from_le_bytes(*tags);
            // Flags every matching tag at once. A borrow may flag a neighbour too, which its slot then rules out.
            let differences = tags ^ (EACH_BYTE * u64::from(probe.tag));
            let mut candidates = differences.wrapping_sub(EACH_BYTE) & !differences & HIGH_BITS;
            while candidates != 0 {
                let slot = probe.group * GROUP_SLOTS + candidates.trailing_zeros() as usize / 8;
                if let Some(rank) = self.rank_in_slot(slot, token, word) {
                    return rank;
                }
                candidates &= candidates - 1;
            }
            if tags & HIGH_BITS != 0 {
                break;
            }
            probe.advance();
        }
        NO_RANK
    }

    #[inline(always)]
    fn rank_in_slot(&self, slot: usize, token: &[u8], word: u64) -> Option<u32> {
        let slot = self.slots.get(slot)?;
        let key = u64::from_le_bytes(*slot.first_chunk()?);
        let rank_and_length = u32::from_le_bytes(*slot.last_chunk()?);
        let holds_token = (rank_and_length & 0xff) as usize == token.len()
            && if token.len() <= INLINE_BYTES {
                key == word
            } else {
                self.long_tokens.get(key as usize..)?.starts_with(token)
            };
        holds_token.then_some(rank_and_length >> 8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_token_has_the_oracles_rank() {
        for (vocabulary, oracle) in [(&O200K_BASE, bpe_openai::o200k_base()), (&CL100K_BASE, bpe_openai::cl100k_base())]
        {
            for rank in 0..oracle.bpe.num_tokens() as u32 {
                let token = oracle.bpe.token_bytes(rank);
                assert_eq!(vocabulary.rank(token, token.len()), rank);
                assert_eq!(vocabulary.rank(&[token, b"and more"].concat(), token.len()), rank);
                if let [first, second] = *token {
                    assert_eq!(vocabulary.pair_rank(first, second), rank);
                }
            }
        }
    }

    #[test]
    fn near_misses_have_no_rank() {
        for text in [&b"the\0"[..], b" informatiom", b"<|endoftext|>", &[b' '; 256 + 4]] {
            assert_eq!(O200K_BASE.rank(text, text.len()), NO_RANK, "{text:?}");
        }
    }
}
