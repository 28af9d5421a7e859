//! A table of words, made at build time. Its rows hold offsets, not pointers, since the loader would have to patch
//! every pointer at each start, and the hook starts once per message.

use super::key::{ends, hash, tag};

/// The bits of a slot that say where its record starts.
const START: usize = 0xff_ffff;

/// The start and length of some of a table's strings or items.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Run(pub(crate) u32, pub(crate) u16);

impl Run {
    pub(crate) fn is_empty(self) -> bool {
        self.1 == 0
    }

    pub(crate) fn range(self) -> std::ops::Range<usize> {
        self.0 as usize..self.0 as usize + usize::from(self.1)
    }
}

pub(crate) struct Packed<Value: 'static, Item: 'static> {
    /// Where each key's record starts, in three bytes, and its tag; all ones for none. The length is a power of two.
    pub(crate) slots: &'static [u8],
    /// The number of a value in two bytes, the key's length in one, and the key.
    pub(crate) records: &'static [u8],
    pub(crate) values: &'static [Value],
    pub(crate) items: &'static [Item],
    pub(crate) strings: &'static str,
}

impl<Value, Item> Packed<Value, Item> {
    pub(crate) fn get(&self, key: &str) -> Option<&'static Value> {
        self.values.get(usize::from(self.row(key)?))
    }

    /// The number of a key's value.
    #[inline]
    pub(crate) fn row(&self, key: &str) -> Option<u16> {
        let mut slot = hash(key);
        let tag = u32::from(tag(slot));
        loop {
            let held = u32::from_le_bytes(*self.slots[(4 * slot) & (self.slots.len() - 1)..].first_chunk()?);
            if held == u32::MAX {
                return None;
            }
            if held >> 24 == tag
                && let Some((&[low, high, len], rest)) = self.records.get(held as usize & START..)?.split_first_chunk()
                && usize::from(len) == key.len()
                && rest.get(..key.len()).is_some_and(|stored| is_same(stored, key.as_bytes()))
            {
                return Some(u16::from_le_bytes([low, high]));
            }
            slot += 1;
        }
    }

    pub(crate) fn text(&self, run: Run) -> &'static str {
        &self.strings[run.range()]
    }

    /// Whether a string is empty or starts with the byte.
    pub(crate) fn may_start_with(&self, run: Run, byte: Option<&u8>) -> bool {
        run.is_empty() || self.strings.as_bytes().get(run.0 as usize) == byte
    }

    pub(crate) fn items(&self, run: Run) -> &'static [Item] {
        &self.items[run.range()]
    }
}

/// For keys of one length. Most are short, and need no call.
fn is_same(stored: &[u8], key: &[u8]) -> bool {
    ends(stored) == ends(key) && (key.len() <= size_of::<u64>() || stored == key)
}
