//! What one message leaves for the next, in a small file for each conversation.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use prompthone_project::files::read;
use serde::{Deserialize, Serialize};

use super::salt::Salt;
use super::{Locked, Store, about, modified, open_private, remove};
use crate::learning::{Entry, Signal};

const FOLDER: &str = "hook-sessions";
const MAX_SESSIONS: usize = 128;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// Started empty, and has had no message.
    Fresh,
    Underway,
    /// The latest message was flagged.
    Waiting(Box<Pending>),
}

/// A flagged message, until the next one shows how it went.
#[derive(Serialize, Deserialize)]
pub struct Pending {
    pub entry: Entry,
    /// Whether `hone ledger log` or `correct` has put the entry in the ledger already.
    pub logged: bool,
    /// The hash of the agent's working folder.
    pub folder: String,
    /// Where the agent's answer will start.
    pub(crate) transcript_length: u64,
    /// Each referent's signal and hash, in the order they were offered.
    pub offered: Vec<(Signal, String)>,
}

pub struct Session {
    path: PathBuf,
}

impl Session {
    pub(crate) fn with_id(store: &Store, id: &str) -> Self {
        Self { path: store.folder.join(FOLDER).join(Salt::NONE.hash(id)) }
    }

    /// The most recently flagged message that is still waiting, among agents that work in or above `folder`.
    pub fn waiting_in(store: &Locked, salt: &Salt, folder: &Path) -> Option<(Self, Box<Pending>)> {
        let folders: Vec<String> = folder.ancestors().map(|folder| salt.hash(&folder.to_string_lossy())).collect();
        let waiting =
            files(store).into_iter().map(|path| Self { path }).filter_map(|session| match session.state()? {
                State::Waiting(pending) if folders.contains(&pending.folder) => Some((session, pending)),
                _ => None,
            });
        waiting.max_by_key(|(session, _)| modified(&session.path))
    }

    /// A file that cannot be read counts as none: at worst, one lesson is lost.
    pub fn state(&self) -> Option<State> {
        serde_json::from_slice(&read::bytes_if_present(&self.path).ok()??).ok()
    }

    pub fn save(&self, store: &Locked, state: &State) -> Result<()> {
        // Writing over a file, or renaming onto one, makes ext4 start a flush that costs more than the rest of the hook.
        if fs::remove_file(&self.path).is_err() {
            make_room(store)?;
        }
        about(&self.path, || {
            let mut file = open_private(&self.path, OpenOptions::new().write(true))?;
            Ok(file.write_all(&serde_json::to_vec(state)?)?)
        })
    }
}

pub(super) fn files(store: &Store) -> Vec<PathBuf> {
    fs::read_dir(store.folder.join(FOLDER)).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

fn make_room(store: &Locked) -> Result<()> {
    let mut files = files(store);
    if files.len() < MAX_SESSIONS {
        return Ok(());
    }
    files.sort_by_cached_key(|path| modified(path));
    files.iter().rev().skip(MAX_SESSIONS / 2).try_for_each(|path| remove(path))
}
