//! The paths that git knows a project to have had, asked for once for all its prompts.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::tree::{ends_with_steps, split, upwards};
use crate::git;
use crate::memory::ByRoot;
use crate::tracked::Tracked;

const RECENT_COMMITS: &str = "--max-count=1000";
/// A commit needs only the trees of the one before, and fresh memory for the rest costs git up to a quarter more.
const SMALL_CACHE: &str = "core.deltaBaseCacheLimit=1m";
/// Renames can go round in a circle.
const MOST_RENAMES: usize = 16;
/// A history in which so many files have gone is neither new nor cut short.
const TELLING_FATES: usize = 20;

/// Every path is from the root. Without git or a repository it is empty.
#[derive(Default)]
pub(super) struct History {
    /// Files and folders, by their last step.
    by_name: HashMap<String, BTreeSet<String>>,
    /// Where each file went when it last left its place; `None` if it was deleted.
    fates: BTreeMap<String, Option<String>>,
    /// What a sparse checkout has not put on disk.
    left_out: HashSet<String>,
}

impl History {
    pub(super) fn of(root: &Path) -> Arc<Self> {
        static HISTORIES: ByRoot<Arc<History>> = ByRoot::new();
        HISTORIES.get_or(root, || Arc::new(Self::ask(root)))
    }

    fn ask(root: &Path) -> Self {
        let mut history = Self::default();
        if !root.join(".git").exists() {
            return history;
        }
        for (path, is_left_out) in Tracked::of(root).unwrap_or_default().files() {
            history.add(path);
            if is_left_out {
                history.left_out.extend(upwards(path).map(str::to_owned));
            }
        }
        // Only exact renames, which need no file's content. `--diff-filter` would lift the bound on the commits.
        let changes = ["log", RECENT_COMMITS, "-z", "--format=", "--name-status", "-M100%", "--no-show-signature"];
        let changes = [&["-c", SMALL_CACHE], &changes[..], &["--no-color", "HEAD", "--"]].concat();
        let changes = git::listing(root, &changes).unwrap_or_default();
        let mut fields = changes.split('\0');
        while let Some((change, path)) = fields.next().zip(fields.next()) {
            let successor = if change.starts_with('R') { fields.next() } else { None };
            if change == "D" || successor.is_some() {
                history.add(path);
                // Git also pairs unrelated files that happen to be equal, such as two empty ones.
                let successor = successor.filter(|successor| shares_name_part(path, successor));
                history.fates.entry(path.to_owned()).or_insert(successor.map(str::to_owned));
            }
        }
        history
    }

    fn add(&mut self, file: &str) {
        for path in upwards(file).take_while(|path| !path.is_empty()) {
            if !self.by_name.entry(split(path).1.to_owned()).or_default().insert(path.to_owned()) {
                break;
            }
        }
    }

    pub(super) fn had(&self, path: &str) -> Option<&str> {
        self.by_name.get(split(path).1)?.get(path).map(String::as_str)
    }

    /// The paths that end with the steps of `end`.
    pub(super) fn ending_with<'h>(&'h self, end: &str) -> impl Iterator<Item = &'h str> {
        let namesakes = self.by_name.get(split(end).1).into_iter().flatten();
        namesakes.map(String::as_str).filter(move |path| ends_with_steps(path, end))
    }

    /// Whether it says something that the history lacks a path.
    pub(super) fn is_telling(&self) -> bool {
        self.fates.len() >= TELLING_FATES
    }

    pub(super) fn is_left_out(&self, path: &str) -> bool {
        self.left_out.contains(path)
    }

    /// The names that a file or folder has had since, from the oldest.
    pub(super) fn successors(&self, path: &str) -> impl Iterator<Item = String> {
        std::iter::successors(self.renamed(path), |path| self.renamed(path)).take(MOST_RENAMES)
    }

    fn renamed(&self, path: &str) -> Option<String> {
        self.fates.get(path).cloned().unwrap_or_else(|| {
            let folder = format!("{path}/");
            let mut inside = self.fates.range(folder.clone()..).take_while(|(file, _)| file.starts_with(&folder));
            inside.find_map(|(file, fate)| Some(fate.as_ref()?.strip_suffix(&file[path.len()..])?.to_owned()))
        })
    }
}

/// Whether two files have the same stem or the same extension.
fn shares_name_part(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(Path::new);
    one.extension() == other.extension() || one.file_stem() == other.file_stem()
}
