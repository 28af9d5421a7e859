//! Builds the table from a token's bytes to its rank. `layout` describes the format.

use crate::Result;
use crate::layout::{EMPTY_TAG, GROUP_SLOTS, INLINE_BYTES, NO_RANK, Probe, SLOT_BYTES, leading_word};

pub(crate) struct VocabularyTable {
    pub(crate) pairs: Vec<[u8; 4]>,
    pub(crate) tags: Vec<[u8; GROUP_SLOTS]>,
    pub(crate) slots: Vec<[u8; SLOT_BYTES]>,
    pub(crate) long_tokens: Vec<u8>,
}

/// `tokens` is in rank order, so the most frequent ones get a slot in the first group that a look-up tries.
pub(crate) fn build(tokens: &[Vec<u8>]) -> Result<VocabularyTable> {
    if tokens.len() > NO_RANK as usize {
        return Err("the vocabulary has too many tokens for a slot's rank field".into());
    }
    let groups = (tokens.len() * 5 / 4 / GROUP_SLOTS).next_power_of_two();
    let mut table = VocabularyTable {
        pairs: vec![NO_RANK.to_le_bytes(); 1 << 16],
        tags: vec![[EMPTY_TAG; GROUP_SLOTS]; groups],
        slots: vec![[0; SLOT_BYTES]; groups * GROUP_SLOTS],
        long_tokens: Vec::new(),
    };
    for (rank, token) in (0u32..).zip(tokens) {
        if let [first, second] = token[..] {
            table.pairs[usize::from(u16::from_le_bytes([first, second]))] = rank.to_le_bytes();
        }
        table.insert(token, rank)?;
    }
    Ok(table)
}

impl VocabularyTable {
    fn insert(&mut self, token: &[u8], rank: u32) -> Result<()> {
        let length = u8::try_from(token.len())?;
        let word = leading_word(token, token.len());
        let key = if token.len() <= INLINE_BYTES {
            word
        } else {
            let offset = self.long_tokens.len();
            self.long_tokens.extend_from_slice(token);
            u64::try_from(offset)?
        };

        let mut probe = Probe::new(token, word, self.tags.len());
        loop {
            if let Some(free) = self.tags[probe.group].iter().position(|&tag| tag == EMPTY_TAG) {
                self.tags[probe.group][free] = probe.tag;
                let slot = &mut self.slots[probe.group * GROUP_SLOTS + free];
                slot[..INLINE_BYTES].copy_from_slice(&key.to_le_bytes());
                slot[INLINE_BYTES..].copy_from_slice(&(rank << 8 | u32::from(length)).to_le_bytes());
                return Ok(());
            }
            probe.advance();
        }
    }
}
