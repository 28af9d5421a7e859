//! Writes the tables that `src/text/packed.rs` reads.

use std::collections::BTreeMap;

use crate::Result;
use crate::key::hash;

/// One table in the making. Values and items are Rust source.
#[derive(Default)]
pub(crate) struct Packer {
    strings: String,
    starts: BTreeMap<String, usize>,
    items: Vec<String>,
    /// Each distinct value, with its number.
    values: BTreeMap<String, u16>,
    records: Vec<u8>,
    /// The hash of each key, and where its record starts.
    keys: Vec<(usize, u32)>,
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
        self.keys.push((hash(key), u32::try_from(self.records.len())?));
        self.records.extend(value.to_le_bytes().into_iter().chain([u8::try_from(key.len())?]).chain(key.bytes()));
        Ok(())
    }

    /// Writes `NAME.rs`, an expression, and the files that it includes.
    pub(crate) fn write(self, name: &str) -> Result<()> {
        // Mostly empty, so that a look-up seldom needs a second slot.
        let mut slots = vec![u32::MAX; (2 * self.keys.len()).next_power_of_two()];
        for (hash, record) in self.keys {
            let mut slot = hash % slots.len();
            while slots[slot] != u32::MAX {
                slot = (slot + 1) % slots.len();
            }
            slots[slot] = record;
        }
        crate::write(&format!("{name}.slots"), slots.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>())?;
        crate::write(&format!("{name}.records"), self.records)?;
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
