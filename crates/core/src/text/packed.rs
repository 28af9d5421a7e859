//! A table of words, made at build time. Its rows hold offsets, not pointers, since the loader would have to patch
//! every pointer at each start, and the hook starts once per message.

use super::key::hash;

/// The start and length of some of a table's strings or items.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Run(pub(crate) u32, pub(crate) u16);

impl Run {
    pub(crate) fn is_empty(self) -> bool {
        self.1 == 0
    }

    fn range(self) -> std::ops::Range<usize> {
        self.0 as usize..self.0 as usize + usize::from(self.1)
    }
}

pub(crate) struct Packed<Value: 'static, Item: 'static> {
    /// A row's number from 1, or 0. The length is a power of two.
    pub(crate) slots: &'static [u16],
    pub(crate) rows: &'static [(Run, Value)],
    pub(crate) items: &'static [Item],
    pub(crate) strings: &'static str,
}

impl<Value, Item> Packed<Value, Item> {
    pub(crate) fn get(&self, key: &str) -> Option<&'static Value> {
        let mut slot = hash(key);
        loop {
            let row = usize::from(self.slots[slot & (self.slots.len() - 1)]).checked_sub(1)?;
            let (known, value) = &self.rows[row];
            if usize::from(known.1) == key.len() && self.text(*known) == key {
                return Some(value);
            }
            slot += 1;
        }
    }

    pub(crate) fn text(&self, run: Run) -> &'static str {
        &self.strings[run.range()]
    }

    pub(crate) fn items(&self, run: Run) -> &'static [Item] {
        &self.items[run.range()]
    }
}
