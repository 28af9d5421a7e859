//! Writes a file so that a crash or a full disk leaves the old content or the new, whole.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

use super::{drafts, identity, read};
use crate::encoding::Form;

/// Replaces `old`, the content that was read from `path`, with `new` in the same form.
pub fn replace(path: &Path, form: &Form, old: &str, new: &str) -> Result<()> {
    let (old, new) = (form.encode(old)?, form.encode(new)?);
    // Renaming over a symlink would replace the link, not the file behind it.
    let target = path.canonicalize().map_err(read::plain_cause)?;
    let metadata = target.metadata()?;
    ensure!(metadata.is_file(), "not a regular file");
    // A rename needs no leave from the file itself, so its wish has to be checked here.
    ensure!(!metadata.permissions().readonly(), "the file is read-only");
    let backup = backup_path(&target);
    ensure!(!backup.exists(), "an earlier write was cut short; restore or delete {} first", backup.display());

    let mut draft = drafts::unique(&target, b"")?;
    if identity::hand_over(&target, draft.as_file()).is_err() {
        drop(draft);
        return overwrite(&target, &old, &new);
    }
    fill(draft.as_file_mut(), &new)?;
    ensure_unchanged(&target, &old)?;
    draft.persist(&target).map_err(|failure| read::plain_cause(failure.error))?;
    Ok(())
}

/// Keeps all that belongs to the file. It takes more than one step, so a backup holds `old` meanwhile.
fn overwrite(target: &Path, old: &[u8], new: &[u8]) -> Result<()> {
    // Two names of one file may be fixed at once.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut file = File::options().write(true).open(target).map_err(read::plain_cause)?;
    let (backup, draft) = (backup_path(target), drafts::unique(target, old)?);
    draft.as_file().sync_all()?;
    ensure_unchanged(target, old)?;
    draft.persist_noclobber(&backup).map_err(|failure| read::plain_cause(failure.error))?;

    let written = fill(&mut file, new);
    if written.is_err() {
        fill(&mut file, old).with_context(|| format!("its text is kept in {}", backup.display()))?;
    }
    fs::remove_file(&backup).map_err(read::plain_cause)?;
    written.map_err(read::plain_cause)
}

fn fill(file: &mut File, content: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(content)?;
    file.set_len(content.len() as u64)?;
    file.sync_all()
}

fn backup_path(target: &Path) -> PathBuf {
    let mut path = target.as_os_str().to_owned();
    path.push(".hone-backup");
    path.into()
}

/// An interactive session can stay open while the file is edited elsewhere.
fn ensure_unchanged(target: &Path, old: &[u8]) -> Result<()> {
    ensure!(read::bytes(read::open(target)?)? == old, "the file changed after it was read");
    Ok(())
}

/// Makes a file that only the user can read, and its folders. Fails if the file has appeared meanwhile.
pub fn create(path: &Path, content: &str) -> Result<()> {
    path.parent().map(std::fs::create_dir_all).transpose().map_err(read::plain_cause)?;
    let draft = drafts::unique(path, content.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist_noclobber(path).map_err(|failure| read::plain_cause(failure.error))?;
    Ok(())
}

/// Makes or replaces one of our own files, which only the user can read. It does not wait for the disk.
pub fn private(path: &Path, content: &[u8]) -> Result<()> {
    drafts::private(path, content)?.persist(path).map_err(|failure| read::plain_cause(failure.error))?;
    Ok(())
}

/// Makes or replaces a file that is meant to be committed. One that is there keeps its encoding and its permissions.
pub fn shared(path: &Path, content: &str) -> Result<()> {
    if !path.exists() {
        return std::fs::write(path, content).map_err(read::plain_cause);
    }
    let old = read::text(read::open(path)?, None)?;
    if old.text == content { Ok(()) } else { replace(path, &old.form, &old.text, content) }
}
