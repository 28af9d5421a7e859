//! The faults that the hook kept from the agent, for `hone doctor`.

use std::path::PathBuf;

use anyhow::Result;
use jiff::Timestamp;
use prompthone_core::internal::hide_secrets;
use serde::{Deserialize, Serialize};

use super::journal::Journal;
use super::{Store, now};

const MAX_MESSAGE_CHARS: usize = 500;

#[derive(Serialize, Deserialize)]
pub struct Fault {
    pub timestamp: Timestamp,
    pub message: String,
}

pub fn path(store: &Store) -> PathBuf {
    store.folder.join("hook-faults.jsonl")
}

/// Takes no lock, since the lock may be what failed.
pub(crate) fn append(store: &Store, message: &str) -> Result<()> {
    let message = hide_secrets(message).chars().take(MAX_MESSAGE_CHARS).collect();
    journal(store).append(&Fault { timestamp: now(), message })
}

pub fn read(store: &Store) -> Result<Vec<Fault>> {
    journal(store).records()
}

fn journal(store: &Store) -> Journal {
    Journal { path: path(store), max_bytes: 32 << 10 }
}
