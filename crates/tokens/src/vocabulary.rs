//! Looks up tokens and merges in the embedded tables. `layout` describes their format.

use crate::layout::{
    EMPTY_TAG, GROUP_SLOTS, INLINE_BYTES, MergeKey, NO_RANK, Probe, RANK_BITS, SLOT_BYTES, leading_word,
};

pub(crate) struct Vocabulary {
    pairs: &'static [[u8; 4]],
    seeds: &'static [[u8; 2]],
    merges: &'static [[u8; 8]],
    tags: &'static [[u8; GROUP_SLOTS]],
    slots: &'static [[u8; SLOT_BYTES]],
    long_tokens: &'static [u8],
}

macro_rules! embedded {
    ($name:literal) => {
        Vocabulary {
            pairs: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".pairs")).as_chunks().0,
            seeds: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".seeds")).as_chunks().0,
            merges: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".merges")).as_chunks().0,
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
    pub(crate) fn merged_bytes(&self, first: u8, second: u8) -> u32 {
        let pair = usize::from(u16::from_le_bytes([first, second]));
        self.pairs.get(pair).map_or(NO_RANK, |rank| u32::from_le_bytes(*rank))
    }

    /// The rank of the token that two parts merge into, or `NO_RANK`.
    #[inline(always)]
    pub(crate) fn merged(&self, left: u32, right: u32) -> u32 {
        let key = MergeKey::new(left, right);
        let seed = self.seeds.get(key.bucket()).map_or(0, |seed| u16::from_le_bytes(*seed));
        let entry = self.merges.get(key.entry(seed, self.merges.len())).map_or(u64::MAX, |it| u64::from_le_bytes(*it));
        // Another key's entry leaves high bits set. Hits are unpredictable, so this must not become a branch.
        (entry ^ key.0 << RANK_BITS).min(NO_RANK.into()) as u32
    }

    /// Whether the first `length` bytes of `text` are a token.
    #[inline(always)]
    pub(crate) fn is_token(&self, text: &[u8], length: usize) -> bool {
        let Some(token) = text.get(..length) else { return false };
        let word = leading_word(text, length);
        let mut probe = Probe::new(token, word, self.tags.len());
        while let Some(tags) = self.tags.get(probe.group) {
            let tags = u64::from_le_bytes(*tags);
            // Flags every matching tag at once. A borrow may flag a neighbour too, which its slot then rules out.
            let differences = tags ^ (EACH_BYTE * u64::from(probe.tag));
            let mut candidates = differences.wrapping_sub(EACH_BYTE) & !differences & HIGH_BITS;
            while candidates != 0 {
                let slot = probe.group * GROUP_SLOTS + candidates.trailing_zeros() as usize / 8;
                if self.slot_holds(slot, token, word) {
                    return true;
                }
                candidates &= candidates - 1;
            }
            if tags & HIGH_BITS != 0 {
                break;
            }
            probe.advance();
        }
        false
    }

    #[inline(always)]
    fn slot_holds(&self, slot: usize, token: &[u8], word: u64) -> bool {
        let Some(&[key @ .., length]) = self.slots.get(slot) else { return false };
        let key = u64::from_le_bytes(key);
        usize::from(length) == token.len()
            && if token.len() <= INLINE_BYTES {
                key == word
            } else {
                self.long_tokens.get(key as usize..).is_some_and(|stored| stored.starts_with(token))
            }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::merge_batch::MergeBatch;
    use crate::merge_long;

    #[test]
    fn every_token_of_the_oracle_is_found_and_merges_into_one() {
        for (vocabulary, oracle) in [(&O200K_BASE, bpe_openai::o200k_base()), (&CL100K_BASE, bpe_openai::cl100k_base())]
        {
            for rank in 0..oracle.bpe.num_tokens() as u32 {
                let token = oracle.bpe.token_bytes(rank);
                assert!(vocabulary.is_token(token, token.len()), "{token:?}");
                assert!(vocabulary.is_token(&[token, b"and more"].concat(), token.len()), "{token:?}");
                assert_eq!(merge_long::count(vocabulary, token), 1, "{token:?}");
                if token.len() < 64 {
                    let mut batch = MergeBatch::<64>::new(vocabulary);
                    batch.add(token);
                    assert_eq!(batch.finish(), 1, "{token:?}");
                }
            }
        }
    }

    #[test]
    fn near_misses_are_not_tokens() {
        for text in [&b"the\0"[..], b" informatiom", b"<|endoftext|>", &[b' '; 256 + 4]] {
            assert!(!O200K_BASE.is_token(text, text.len()), "{text:?}");
        }
    }
}
