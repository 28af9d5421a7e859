//! Writes a file so that a crash or a full disk leaves the old content or the new, whole.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{drafts, read};
use crate::encoding::Form;

/// Replaces `old`, the content that was read from `path`, with `new` in the same form.
pub(crate) fn replace(path: &Path, form: &Form, old: &str, new: &str) -> Result<()> {
    let (old, new) = (form.encode(old)?, form.encode(new)?);
    // Renaming over a symlink would replace the link, not the file behind it.
    let target = path.canonicalize().map_err(read::plain_cause)?;
    let metadata = target.metadata()?;
    ensure!(metadata.is_file(), "not a regular file");
    // A rename needs no leave from the file itself, so its wish has to be checked here.
    ensure!(!metadata.permissions().readonly(), "the file is read-only");

    let draft = drafts::unique(&target, &new)?;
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
    ensure!(read::bytes(read::open(&target)?)? == old, "the file changed after it was read");
    draft.persist(&target).map_err(|failure| read::plain_cause(failure.error))?;
    Ok(())
}

/// Makes a file that only the user can read, and its folders. Fails if the file has appeared meanwhile.
pub(crate) fn create(path: &Path, content: &str) -> Result<()> {
    path.parent().map(std::fs::create_dir_all).transpose().map_err(read::plain_cause)?;
    let draft = drafts::unique(path, content.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist_noclobber(path).map_err(|failure| read::plain_cause(failure.error))?;
    Ok(())
}

/// Makes or replaces one of our own files, which only the user can read. It does not wait for the disk.
pub(crate) fn private(path: &Path, content: &[u8]) -> Result<()> {
    drafts::private(path, content)?.persist(path).map_err(|failure| read::plain_cause(failure.error))?;
    Ok(())
}
