//! The names of a project's files and folders, listed once for all its prompts.

use std::collections::{HashMap, HashSet};
use std::fs::FileType;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ignore::gitignore::Gitignore;

use crate::files::{listing, walk};
use crate::memory::ByRoot;

const MAX_ENTRIES_IN_REPOSITORY: usize = 1_000_000;
/// Any other folder may be a whole home or disk.
const MAX_ENTRIES_ELSEWHERE: usize = 50_000;

/// Every path is from the root, with forward slashes.
#[derive(Default)]
pub(crate) struct Tree {
    /// By the last step in lower case, and sorted.
    by_name: HashMap<String, Vec<String>>,
    /// The names in each folder, sorted. The root is `""`.
    children: HashMap<String, Vec<String>>,
    extensions: HashSet<String>,
    /// By folder, each `.gitignore`, which is compiled when it is first needed.
    ignore_files: HashMap<String, (PathBuf, OnceLock<Gitignore>)>,
}

impl Tree {
    /// `None` if there is too much to list: part of a tree cannot show that a path is missing.
    pub(crate) fn of(root: &Path) -> Option<Arc<Self>> {
        static TREES: ByRoot<Option<Arc<Tree>>> = ByRoot::new();
        TREES.get_or(root, || Self::list(root).map(Arc::new))
    }

    fn list(root: &Path) -> Option<Self> {
        let most =
            if walk::repository_root(root).is_some() { MAX_ENTRIES_IN_REPOSITORY } else { MAX_ENTRIES_ELSEWHERE };
        let mut tree = Self { children: [(String::new(), Vec::new())].into(), ..Self::default() };
        for (path, kind) in listing::entries(root, most)? {
            if let Some(path) = path.to_str() {
                tree.add(root, path.replace(MAIN_SEPARATOR, "/"), kind);
            }
        }
        tree.by_name.values_mut().chain(tree.children.values_mut()).for_each(|list| list.sort_unstable());
        Some(tree)
    }

    fn add(&mut self, root: &Path, path: String, kind: FileType) {
        let (folder, name) = split(&path);
        if name == ".gitignore" && kind.is_file() {
            self.ignore_files.insert(folder.to_owned(), (root.join(&path), OnceLock::new()));
        }
        if kind.is_dir() {
            self.children.entry(path.clone()).or_default();
        } else {
            self.extensions.insert(stem_and_extension(name).1.to_owned());
        }
        self.children.entry(folder.to_owned()).or_default().push(name.to_owned());
        self.by_name.entry(name.to_lowercase()).or_default().push(path);
    }

    /// Every file and folder, in no order.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &str> {
        self.by_name.values().flatten().map(String::as_str)
    }

    /// The paths whose last step is `name`, in any case.
    pub(crate) fn named(&self, name: &str) -> impl Iterator<Item = &str> {
        self.by_name.get(&name.to_lowercase()).into_iter().flatten().map(String::as_str)
    }

    /// The paths that end with the steps of `end`.
    pub(crate) fn ending_with(&self, end: &str) -> impl Iterator<Item = &str> {
        self.named(split(end).1).filter(move |path| ends_with_steps(path, end))
    }

    /// `None` if `folder` is no folder.
    pub(crate) fn children(&self, folder: &str) -> Option<&[String]> {
        self.children.get(folder).map(Vec::as_slice)
    }

    /// Whether git would ignore the path if it were there.
    pub(crate) fn is_ignored(&self, path: &str) -> bool {
        let verdict = |folder: &str| {
            let (file, compiled) = self.ignore_files.get(folder)?;
            let below = path.strip_prefix(folder)?.trim_start_matches('/');
            let matched = compiled.get_or_init(|| Gitignore::new(file).0).matched_path_or_any_parents(below, true);
            (!matched.is_none()).then(|| matched.is_ignore())
        };
        upwards(split(path).0).find_map(verdict) == Some(true)
    }

    pub(crate) fn has_extension(&self, extension: &str) -> bool {
        self.extensions.contains(extension)
    }
}

/// The folder and the last step.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// The folder and each above it, up to the root.
pub(crate) fn upwards(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |folder| (!folder.is_empty()).then(|| split(folder).0))
}

pub(crate) fn join(folder: &str, rest: &str) -> String {
    if folder.is_empty() { rest.to_owned() } else { format!("{folder}/{rest}") }
}

pub(crate) fn stem_and_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).unwrap_or((name, ""))
}

pub(crate) fn ends_with_steps(path: &str, end: &str) -> bool {
    path.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with('/'))
}
