//! Every file and folder of a project. A search of the whole project has seen most of them, and leaves them here.

use std::fs::FileType;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use ignore::{DirEntry, WalkState};

use super::{conventions, walk};
use crate::memory::ByRoot;

/// Its paths are from the root.
#[derive(Default)]
pub(crate) struct Listing {
    pub(crate) entries: Vec<(PathBuf, FileType)>,
    /// The folders that were not entered.
    pub(crate) skipped: Vec<PathBuf>,
}

static SEARCHED: ByRoot<Option<Arc<Listing>>> = ByRoot::new();

impl Listing {
    pub(crate) fn keep(self, root: &Path) {
        SEARCHED.get_or(root, || Some(Arc::new(self)));
    }
}

/// In no order, and without installed packages. `None` if that is more than `most`.
pub(crate) fn entries(root: &Path, most: usize) -> Option<Vec<(PathBuf, FileType)>> {
    let unseen = || Arc::new(Listing { entries: Vec::new(), skipped: vec![PathBuf::new()] });
    let searched = SEARCHED.get_or(root, || None).unwrap_or_else(unseen);
    let is_own = |path: &Path| !path.ancestors().any(conventions::holds_dependencies);
    let found = Mutex::new(searched.entries.iter().filter(|(path, _)| is_own(path)).cloned().collect::<Vec<_>>());
    let mut folders = searched.skipped.iter().filter(|folder| is_own(folder)).map(|folder| root.join(folder));
    if let Some(first) = folders.next() {
        let mut walk = walk::project_files(&first);
        folders.for_each(|folder| _ = walk.add(folder));
        walk.filter_entry(|entry| entry.file_name() != ".git" && !conventions::holds_dependencies(entry.path()));
        let own = |entry: DirEntry| Some((entry.path().strip_prefix(root).ok()?.to_owned(), entry.file_type()?));
        // The serial walker tries to open each kind of ignore file in each folder. This one sees them in the listing.
        walk.threads(1).build_parallel().run(|| {
            Box::new(|entry| {
                let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
                found.extend(entry.ok().filter(|entry| entry.depth() > 0).and_then(own));
                if found.len() > most { WalkState::Quit } else { WalkState::Continue }
            })
        });
    }
    found.into_inner().ok().filter(|found| found.len() <= most)
}
