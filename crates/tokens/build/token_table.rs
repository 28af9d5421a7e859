//! Builds the set of all tokens. `layout` describes the format.

use crate::Result;
use crate::layout::{EMPTY_TAG, GROUP_SLOTS, INLINE_BYTES, Probe, SLOT_BYTES, leading_word};

pub(crate) struct TokenTable {
    pub(crate) tags: Vec<[u8; GROUP_SLOTS]>,
    pub(crate) slots: Vec<[u8; SLOT_BYTES]>,
    pub(crate) long_tokens: Vec<u8>,
}

/// `tokens` is in rank order, so the most frequent ones get a slot in the first group that a look-up tries.
pub(crate) fn build(tokens: &[Vec<u8>]) -> Result<TokenTable> {
    let groups = (tokens.len() * 5 / 4 / GROUP_SLOTS).next_power_of_two();
    let mut table = TokenTable {
        tags: vec![[EMPTY_TAG; GROUP_SLOTS]; groups],
        slots: vec![[0; SLOT_BYTES]; groups * GROUP_SLOTS],
        long_tokens: Vec::new(),
    };
    for token in tokens {
        table.insert(token)?;
    }
    Ok(table)
}

impl TokenTable {
    fn insert(&mut self, token: &[u8]) -> Result<()> {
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
                slot[INLINE_BYTES] = u8::try_from(token.len())?;
                return Ok(());
            }
            probe.advance();
        }
    }
}
