//! Writes the tables that `src/text/packed.rs` reads.

use std::collections::BTreeMap;

use crate::key::hash;

/// One table in the making. Each method returns Rust source.
#[derive(Default)]
pub(crate) struct Packer {
    strings: String,
    starts: BTreeMap<String, usize>,
    items: Vec<String>,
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
        let run = format!("Run({}, {})", self.items.len(), items.len());
        self.items.extend(items);
        run
    }

    /// Rows are a key with the source of its value.
    pub(crate) fn finish(mut self, rows: &[(&str, String)]) -> String {
        // Mostly empty, so that a look-up seldom needs a second slot.
        let mut slots = vec![0; (3 * rows.len()).next_power_of_two()];
        let mut written = String::new();
        for (index, (key, value)) in rows.iter().enumerate() {
            let mut slot = hash(key) % slots.len();
            while slots[slot] != 0 {
                slot = (slot + 1) % slots.len();
            }
            slots[slot] = index + 1;
            written += &format!("({}, {value}),", self.text(key));
        }
        let Self { strings, items, .. } = self;
        format!(
            "Packed {{ slots: &{slots:?}, rows: &[{written}], items: &[{}], strings: {strings:?} }}",
            items.join(",")
        )
    }
}
