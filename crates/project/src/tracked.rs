//! The files that a repository holds although an ignore file matches them, which a walk does not see.

use std::path::{Path, PathBuf};

use crate::git;

/// Absolute paths, some of which may be gone from the disk. `None` if git cannot say.
pub(crate) fn despite_ignore_files(root: &Path) -> Option<Vec<PathBuf>> {
    let own = root.join(".git");
    // Without an index nothing is tracked.
    if own.is_dir() && !own.join("index").exists() {
        return Some(Vec::new());
    }
    let listed = git::listing(root, &["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"])?;
    Some(listed.split_terminator('\0').map(|path| root.join(path)).collect())
}
