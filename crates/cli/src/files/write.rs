//! Writes a file so that a crash or a full disk leaves the old content or the new, whole.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::{Builder, NamedTempFile};

use super::read;

const DRAFT_PREFIX: &str = ".hone-";

/// Replaces `old`, the content that was read from `path`, with `new`.
pub(crate) fn replace(path: &Path, old: &str, new: &str) -> Result<()> {
    // Renaming over a symlink would replace the link, not the file behind it.
    let target = path.canonicalize().map_err(read::plain_cause)?;
    let metadata = target.metadata()?;
    ensure!(metadata.is_file(), "not a regular file");
    // A rename needs no leave from the file itself, so its wish has to be checked here.
    ensure!(!metadata.permissions().readonly(), "the file is read-only");

    let draft = draft_beside(&target, new.as_bytes(), Builder::new().prefix(DRAFT_PREFIX))?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only a member may set its group; each is kept where allowed.
        let _ = fchown(draft.as_file(), None, Some(metadata.gid()));
        let _ = fchown(draft.as_file(), Some(metadata.uid()), None);
    }
    draft.as_file().set_permissions(metadata.permissions())?;
    draft.as_file().sync_all()?;

    // An interactive session can stay open while the file is edited elsewhere.
    ensure!(read::file(&target)? == old, "the file changed after it was read");
    draft.persist(&target).map_err(|failure| read::plain_cause(failure.error))?;
    Ok(())
}

/// Makes a file that only the user can read, and its folders. Fails if the file has appeared meanwhile.
pub(crate) fn create(path: &Path, content: &str) -> Result<()> {
    path.parent().map(std::fs::create_dir_all).transpose().map_err(read::plain_cause)?;
    let draft = draft_beside(path, content.as_bytes(), Builder::new().prefix(DRAFT_PREFIX))?;
    draft.as_file().sync_all()?;
    draft.persist_noclobber(path).map_err(|failure| read::plain_cause(failure.error))?;
    Ok(())
}

/// Makes or replaces one of our own files, which only the user can read. It does not wait for the disk.
pub(crate) fn private(path: &Path, content: &[u8]) -> Result<()> {
    let draft_path = private_draft(path);
    let _ = std::fs::remove_file(&draft_path);
    let draft =
        draft_beside(path, content, Builder::new().prefix(draft_path.file_name().unwrap_or_default()).rand_bytes(0))?;
    draft.persist(path).map_err(|failure| read::plain_cause(failure.error))?;
    Ok(())
}

/// Always the same, so that the drafts of killed processes do not pile up. Writers must take turns.
pub(crate) fn private_draft(path: &Path) -> PathBuf {
    path.with_extension("draft")
}

fn draft_beside(path: &Path, content: &[u8], naming: &Builder) -> Result<NamedTempFile> {
    let folder = path.parent().context("not in a folder")?;
    let mut draft = naming.tempfile_in(folder).map_err(read::plain_cause)?;
    draft.as_file_mut().write_all(content)?;
    Ok(draft)
}
