//! Replaces a file so that a crash or a full disk leaves the old content or the new, whole.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::read;

/// Replaces `old`, the content that was read from `path`, with `new`.
pub(crate) fn replace(path: &Path, old: &str, new: &str) -> Result<()> {
    // Renaming over a symlink would replace the link, not the file behind it.
    let target = path.canonicalize().map_err(read::plain_cause)?;
    let metadata = target.metadata()?;
    ensure!(metadata.is_file(), "not a regular file");
    // A rename needs no leave from the file itself, so its wish has to be checked here.
    ensure!(!metadata.permissions().readonly(), "the file is read-only");

    let folder = target.parent().context("not in a folder")?;
    let mut draft = tempfile::Builder::new().prefix(".hone-").tempfile_in(folder).map_err(read::plain_cause)?;
    draft.as_file_mut().write_all(new.as_bytes())?;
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
