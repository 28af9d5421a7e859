//! The secret in every stored hash. It has its own file, so a shared ledger cannot be tested against guessed prompts.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use prompthone_project::files::{read, write};
use siphasher::sip128::SipHasher;

use super::{Locked, Store, about};

pub struct Salt([u8; 16]);

impl Salt {
    /// For what needs a short, safe name and is no secret.
    pub(super) const NONE: Self = Self([0; 16]);

    pub fn load(store: &Locked) -> Result<Self> {
        let path = path(store);
        about(&path, || {
            if let Some(stored) = read::bytes_if_present(&path)?.and_then(|bytes| bytes.try_into().ok()) {
                return Ok(Self(stored));
            }
            let mut fresh = [0; 16];
            getrandom::fill(&mut fresh).map_err(|error| anyhow!("no random numbers: {error}"))?;
            write::private(&path, &fresh)?;
            Ok(Self(fresh))
        })
    }

    pub fn hash(&self, text: &str) -> String {
        format!("{:032x}", SipHasher::new_with_key(&self.0).hash(text.as_bytes()).as_u128())
    }
}

pub(super) fn path(store: &Store) -> PathBuf {
    store.folder.join("hook.salt")
}
