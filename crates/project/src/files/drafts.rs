//! The files in which new content waits to be renamed into place, and what becomes of them if the writer is killed.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use fs4::FileExt;
use tempfile::{Builder, NamedTempFile};

use super::read;

const PREFIX: &str = ".hone-draft-";
/// A draft is empty and unlocked for a moment after it is made.
const LONGEST_MOMENT: Duration = Duration::from_secs(60);

/// A draft beside `path`. It is locked while it is open, which tells it from one that was abandoned.
pub(super) fn unique(path: &Path, content: &[u8]) -> Result<NamedTempFile> {
    let folder = folder_of(path)?;
    sweep(folder);
    let draft = Builder::new().prefix(PREFIX).tempfile_in(folder).map_err(read::plain_cause)?;
    // Where there are no locks, no draft can be found to be abandoned either.
    let _ = FileExt::try_lock(draft.as_file());
    filled(draft, content)
}

/// A draft at [`private_path`].
pub(super) fn private(path: &Path, content: &[u8]) -> Result<NamedTempFile> {
    let draft_path = private_path(path);
    let _ = fs::remove_file(&draft_path);
    let name = draft_path.file_name().unwrap_or_default();
    filled(Builder::new().prefix(name).rand_bytes(0).tempfile_in(folder_of(path)?).map_err(read::plain_cause)?, content)
}

/// Always the same, so that the drafts of killed processes do not pile up. Writers must take turns.
pub fn private_path(path: &Path) -> PathBuf {
    path.with_extension("draft")
}

fn folder_of(path: &Path) -> Result<&Path> {
    path.parent().context("not in a folder")
}

fn filled(mut draft: NamedTempFile, content: &[u8]) -> Result<NamedTempFile> {
    draft.as_file_mut().write_all(content)?;
    Ok(draft)
}

/// Removes the drafts of killed processes, once for each folder. One that stays does no harm.
fn sweep(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PREFIX) && is_abandoned(&entry).unwrap_or(false) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_abandoned(draft: &fs::DirEntry) -> io::Result<bool> {
    let metadata = draft.metadata()?;
    let is_begun = metadata.len() > 0 || metadata.modified()?.elapsed().is_ok_and(|age| age > LONGEST_MOMENT);
    Ok(metadata.is_file() && is_begun && FileExt::try_lock(&File::open(draft.path())?).is_ok())
}
