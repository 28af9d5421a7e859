//! `pronoun-ledger.json`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use prompthone_project::files::read;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Locked, Store, about, faults, modified, write_durably};
use crate::learning::{Calibration, Ledger};

pub const FILE_NAME: &str = "pronoun-ledger.json";
const VERSION: u64 = 1;
const MAX_SET_ASIDE: usize = 5;

#[derive(Serialize)]
struct Versioned<'a> {
    version: u64,
    #[serde(flatten)]
    ledger: &'a Ledger,
}

#[derive(Deserialize)]
struct Format {
    version: u64,
}

enum Stored<T> {
    Sound(T),
    Corrupt(anyhow::Error),
}

pub fn path(store: &Store) -> PathBuf {
    store.folder.join(FILE_NAME)
}

/// Reads without changing anything, so a corrupt ledger is an error.
pub fn read(store: &Store) -> Result<Ledger> {
    about(&path(store), || match parse(store)? {
        Stored::Sound(ledger) => Ok(ledger),
        Stored::Corrupt(cause) => Err(cause.context("corrupt, and will be set aside when the hook next needs it")),
    })
}

/// Skips over the entries.
pub fn calibration(store: &Locked) -> Result<Calibration> {
    load(store)
}

pub fn update<T>(store: &Locked, change: impl FnOnce(&mut Ledger) -> Result<T>) -> Result<T> {
    let mut ledger = load(store)?;
    let result = change(&mut ledger)?;
    // An entry a line suits `grep` and `diff`. Quotes in a string are escaped, so the pattern cannot occur in one.
    let json = serde_json::to_string(&Versioned { version: VERSION, ledger: &ledger })?;
    let lines = json.replace("{\"timestamp\":", "\n{\"timestamp\":") + "\n";
    let path = path(store);
    about(&path, || write_durably(&path, lines.as_bytes()))?;
    Ok(result)
}

/// Fails for a ledger that this release must leave alone.
pub fn ensure_ours(store: &Store) -> Result<()> {
    about(&path(store), || parse::<Calibration>(store).map(drop))
}

pub fn set_aside_copies(store: &Store) -> impl Iterator<Item = PathBuf> {
    (1..=MAX_SET_ASIDE).map(|number| store.folder.join(format!("{FILE_NAME}.corrupt-{number}")))
}

fn load<T: DeserializeOwned + Default>(store: &Locked) -> Result<T> {
    let path = path(store);
    about(&path, || match parse(store)? {
        Stored::Sound(content) => Ok(content),
        Stored::Corrupt(cause) => {
            let copy = set_aside_copies(store).min_by_key(|copy| modified(copy)).context("no place to set it aside")?;
            fs::rename(&path, &copy).map_err(read::plain_cause)?;
            // The work can go on without the note.
            let _ = faults::append(store, &format!("a corrupt ledger ({cause}) was set aside as {}", copy.display()));
            Ok(T::default())
        }
    })
}

fn parse<T: DeserializeOwned + Default>(store: &Store) -> Result<Stored<T>> {
    let Some(bytes) = read::bytes_if_present(&path(store))? else { return Ok(Stored::Sound(T::default())) };
    // Our own files open with their version, which saves a pass over them.
    let version = if bytes.starts_with(format!("{{\"version\":{VERSION},").as_bytes()) {
        Ok(VERSION)
    } else {
        serde_json::from_slice(&bytes).map(|format: Format| format.version)
    };
    if let Some(newer) = version.as_ref().ok().filter(|&&version| version > VERSION) {
        bail!("written in format {newer} by a newer release, so it is left alone; update hone");
    }
    // serde's own message would quote the content.
    Ok(match version.and_then(|_| serde_json::from_slice(&bytes)) {
        Ok(content) => Stored::Sound(content),
        Err(error) => Stored::Corrupt(anyhow!("line {}, column {}", error.line(), error.column())),
    })
}
