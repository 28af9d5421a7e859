//! Which files under a folder belong to the project.

use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use crate::memory::ByRoot;

/// Honours `.gitignore` in and out of a repository, and enters hidden folders, where agents keep their prompts.
pub(crate) fn project_files(root: &Path) -> WalkBuilder {
    let mut walk = WalkBuilder::new(root);
    // Inside a repository this stops the ignore files of the folders around it from applying.
    let in_repository = std::path::absolute(root).is_ok_and(|root| repository_root(&root).is_some());
    walk.hidden(false).require_git(in_repository).filter_entry(|entry| entry.file_name() != ".git");
    walk
}

pub fn repository_root(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| folder.join(".git").exists())
}

/// The folder's repository. Outside one it is the current folder or a searched one, if that holds it, or else itself.
pub(crate) fn project_root(folder: &Path, searched: &[PathBuf]) -> PathBuf {
    let candidates = std::iter::once(Path::new(".")).chain(searched.iter().map(PathBuf::as_path));
    let around = || candidates.filter_map(|root| root.canonicalize().ok()).find(|root| folder.starts_with(root));
    static REPOSITORIES: ByRoot<Option<PathBuf>> = ByRoot::new();
    let repository = REPOSITORIES.get_or(folder, || repository_root(folder).map(Path::to_owned));
    repository.or_else(around).unwrap_or_else(|| folder.to_owned())
}

/// The absolute path of a file or folder, with every symlink resolved but the file itself.
pub fn real_place(path: &Path) -> Option<PathBuf> {
    let kind = path.metadata().ok()?;
    if kind.is_dir() {
        return path.canonicalize().ok();
    }
    // A shell's `<(...)` has a path but is no file, and has no place, like any other pipe.
    kind.is_file().then(|| in_real_folder(path))?
}

/// For a file that exists. Resolving costs a call for each step, and a run asks about every file several times.
pub(crate) fn in_real_folder(file: &Path) -> Option<PathBuf> {
    static FOLDERS: ByRoot<Option<PathBuf>> = ByRoot::new();
    let (folder, name) = file.parent().zip(file.file_name())?;
    Some(FOLDERS.get_or(folder, || Path::new(".").join(folder).canonicalize().ok())?.join(name))
}

/// For a mark that many prompts ask about, such as a skill's `SKILL.md`. The answer is kept as the tree is.
pub(crate) fn has_mark(path: &Path) -> bool {
    static KNOWN: ByRoot<bool> = ByRoot::new();
    KNOWN.get_or(path, || path.exists())
}

/// False for a symlink, which could lead out of the project or to a file that is listed anyway.
pub(crate) fn is_regular_file(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_file())
}
