//! The files that git tracks, asked for once. A walk does not see those that an ignore file matches.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::left_out::ROOT_MARKS;
use crate::git;
use crate::memory::ByRoot;
use crate::paths::tree::{split, upwards};

/// What the index or the last commit has. Every path is from the root.
#[derive(Default)]
pub(crate) struct Tracked {
    /// Each path after its tag and a space, and before a NUL.
    listing: String,
}

impl Tracked {
    /// `None` if git cannot say.
    pub(crate) fn of(root: &Path) -> Option<Arc<Self>> {
        static KNOWN: ByRoot<Option<Arc<Tracked>>> = ByRoot::new();
        KNOWN.get_or(root, || {
            let own = root.join(".git");
            // Without an index nothing is tracked.
            let is_new = own.is_dir() && !own.join("index").exists();
            // There is no HEAD before the first commit.
            let listing = git::listing(root, &["ls-files", "-z", "-t", "--with-tree=HEAD"])
                .or_else(|| if is_new { Some(String::new()) } else { git::listing(root, &["ls-files", "-z", "-t"]) });
            listing.map(|listing| Arc::new(Self { listing }))
        })
    }

    /// Each path, and whether a sparse checkout leaves it out.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&str, bool)> {
        self.listing.split('\0').filter_map(|entry| entry.split_once(' ')).map(|(tag, path)| (path, tag == "S"))
    }

    /// The folders that hold tracked files, and are no environment that was committed.
    pub(crate) fn own_folders(&self) -> HashSet<&str> {
        let (mut folders, mut environments) = (HashSet::new(), Vec::new());
        for (file, _) in self.files() {
            for (folder, name) in upwards(file).map(split) {
                environments.extend(ROOT_MARKS.contains(&name).then_some(folder));
                if !folders.insert(folder) {
                    break;
                }
            }
        }
        environments.into_iter().for_each(|folder| _ = folders.remove(folder));
        folders
    }
}

/// Absolute paths, some of which may be gone from the disk. `None` if git cannot say.
pub(crate) fn despite_ignore_files(root: &Path) -> Option<Vec<PathBuf>> {
    let listed = git::listing(root, &["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"])?;
    Some(listed.split_terminator('\0').map(|path| root.join(path)).collect())
}
