//! Answers on disk, a file for each, so that a killed run loses none and two runs need no lock.

use std::fs::{self, DirBuilder};
use std::io::{self, Write};
use std::path::PathBuf;

use prompthone_router::Request;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    #[serde(flatten)]
    pub(super) outcome: Outcome,
    pub(super) billed_tokens: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Outcome {
    Answer(String),
    /// The model cut the answer off or declined, which was paid for and would happen again.
    Failure(String),
}

pub(super) struct Cache {
    pub(super) folder: PathBuf,
}

pub(super) struct Key(pub(super) [u8; 32]);

impl Key {
    pub(super) fn of(model: [&str; 3], request: &Request, repeat: usize) -> Self {
        let Request { instructions, input, schema, max_output_tokens, is_cap_exact, temperature, .. } = request;
        let all = json!([model, instructions, input, schema, max_output_tokens, is_cap_exact, temperature, repeat]);
        Self(Sha256::digest(all.to_string()).into())
    }
}

impl Cache {
    fn place(&self, Key([first, rest @ ..]): &Key) -> (PathBuf, String) {
        (self.folder.join(format!("{first:02x}")), rest.iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// A damaged entry counts as none, and is written again.
    pub(super) fn get(&self, key: &Key) -> Option<Entry> {
        let (folder, name) = self.place(key);
        serde_json::from_slice(&fs::read(folder.join(name)).ok()?).ok()
    }

    pub(super) fn put(&self, key: &Key, entry: &Entry) -> io::Result<()> {
        let (folder, name) = self.place(key);
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder)?;
        let mut draft = NamedTempFile::new_in(&folder)?;
        draft.write_all(&serde_json::to_vec(entry)?)?;
        draft.persist(folder.join(name))?;
        Ok(())
    }
}
