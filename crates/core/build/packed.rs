//! Writes the tables that `src/text/packed.rs` reads.

use std::collections::BTreeMap;

use crate::Result;
use crate::key::{hash, tag};

/// One table in the making. Values and items are Rust source.
#[derive(Default)]
pub(crate) struct Packer {
    strings: String,
    starts: BTreeMap<String, usize>,
    items: Vec<String>,
    /// Each distinct value, with its number.
    values: BTreeMap<String, u16>,
    /// Each key, with the number of its value.
    keys: Vec<(String, u16)>,
}

impl Packer {
    pub(crate) fn text(&mut self, text: &str) -> String {
        let start = *self.starts.entry(text.to_owned()).or_insert_with(|| {
            self.strings.push_str(text);
            self.strings.len() - text.len()
        });
        format!("Run({start}, {})", text.len())
    }

    pub(crate) fn items(&mut self, items: Vec<String>) -> String {
        let start = if items.is_empty() { 0 } else { self.items.len() };
        let run = format!("Run({start}, {})", items.len());
        self.items.extend(items);
        run
    }

    pub(crate) fn insert(&mut self, key: &str, value: String) -> Result<()> {
        let next = u16::try_from(self.values.len())?;
        let value = *self.values.entry(value).or_insert(next);
        self.keys.push((key.to_owned(), value));
        Ok(())
    }

    /// Writes `NAME.rs`, an expression, and the files that it includes.
    pub(crate) fn write(mut self, name: &str) -> Result<()> {
        // Mostly empty, so that a look-up seldom needs a second slot.
        let mut slots = vec![u32::MAX; (2 * self.keys.len()).next_power_of_two()];
        let mut records = Vec::new();
        // The common words are short. They get the slots that are tried first, and share the processor's cache lines.
        self.keys.sort_by_key(|(key, _)| key.len());
        for (key, value) in self.keys {
            let mut slot = hash(&key) % slots.len();
            while slots[slot] != u32::MAX {
                slot = (slot + 1) % slots.len();
            }
            let [low, middle, high, 0] = u32::try_from(records.len())?.to_le_bytes() else {
                return Err("too many keys".into());
            };
            slots[slot] = u32::from_le_bytes([low, middle, high, tag(hash(&key))]);
            records.extend(value.to_le_bytes().into_iter().chain([u8::try_from(key.len())?]).chain(key.bytes()));
        }
        crate::write(&format!("{name}.slots"), slots.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>())?;
        crate::write(&format!("{name}.records"), records)?;
        let values: BTreeMap<u16, String> = self.values.into_iter().map(|(value, number)| (number, value)).collect();
        let source = format!(
            "Packed {{ slots: include_bytes!(\"{name}.slots\"), records: include_bytes!(\"{name}.records\"), \
             values: &[{}], items: &[{}], strings: {:?} }}",
            values.into_values().collect::<Vec<_>>().join(","),
            self.items.join(","),
            self.strings
        );
        crate::write(&format!("{name}.rs"), source)
    }
}
