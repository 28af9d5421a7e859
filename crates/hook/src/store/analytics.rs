//! A line for each message, with none of its words.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::journal::Journal;
use super::{Locked, Store};

pub const FILE_NAME: &str = "pronoun-resolver-analytics.jsonl";
const VERSION: u32 = 1;

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Line {
    version: u32,
    pub timestamp: Timestamp,
    pub flag_count: usize,
    pub types: Vec<String>,
    word_count: usize,
}

impl Line {
    pub fn new(timestamp: Timestamp, types: Vec<String>, word_count: usize) -> Self {
        Self { version: VERSION, timestamp, flag_count: types.len(), types, word_count }
    }
}

pub fn path(store: &Store) -> PathBuf {
    store.folder.join(FILE_NAME)
}

pub(crate) fn append(store: &Locked, line: &Line) -> Result<()> {
    journal(store).append(line)
}

pub fn read(store: &Store) -> Result<Vec<Line>> {
    let mut lines: Vec<Line> = journal(store).records()?;
    lines.retain(|line| line.version == VERSION);
    Ok(lines)
}

/// Adds the earlier lines that are not there yet, and says how many there was room for.
pub fn merge(store: &Locked, mut earlier: Vec<Line>) -> Result<usize> {
    // Two messages in one second can give equal lines, so copies are counted.
    let mut present = BTreeMap::new();
    for line in read(store)? {
        *present.entry(line).or_insert(0_usize) += 1;
    }
    earlier.retain(|line| match present.get_mut(line) {
        Some(copies @ 1..) => {
            *copies -= 1;
            false
        }
        _ => true,
    });
    journal(store).prepend(&earlier)
}

fn journal(store: &Store) -> Journal {
    Journal { path: path(store), max_bytes: 512 << 10 }
}
