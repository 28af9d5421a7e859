//! A project's files, known by their paths from its root. Nothing outside it is read unless that was asked for.

use std::collections::HashMap;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use ignore::WalkBuilder;

use super::profile::FilePattern;
use crate::encoding::without_mark;
use crate::files::{read, walk};
use crate::paths::tree::{Tree, join};

pub struct Repository {
    /// With its symlinks resolved.
    pub root: PathBuf,
    reads_outside: bool,
    texts: Memo<Option<Arc<str>>>,
    places: Memo<Option<PathBuf>>,
    listings: Memo<Arc<[String]>>,
    values: Memo<Option<Arc<serde_json::Value>>>,
}

/// What was found out about each path.
pub(crate) struct Memo<V>(Mutex<HashMap<String, V>>);

impl<V> Default for Memo<V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<V: Clone> Memo<V> {
    pub(crate) fn get_or(&self, key: &str, find: impl FnOnce() -> V) -> V {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = known().get(key) {
            return value.clone();
        }
        let value = find();
        known().insert(key.to_owned(), value.clone());
        value
    }
}

impl Repository {
    pub(crate) fn new(root: PathBuf, reads_outside: bool) -> Self {
        let (texts, places, listings, values) = Default::default();
        Self { root, reads_outside, texts, places, listings, values }
    }

    /// The repository of a folder, and the folder's path in it. Outside git, the current folder is the root if it can be.
    pub fn around(folder: &Path, reads_outside: bool) -> (Self, String) {
        let repository = Self::new(walk::project_root(folder, &[]), reads_outside);
        let path = repository.path_of(folder);
        (repository, path)
    }

    /// From the root, or else absolute.
    pub(crate) fn path_of(&self, place: &Path) -> String {
        place.strip_prefix(&self.root).unwrap_or(place).to_string_lossy().replace(MAIN_SEPARATOR, "/")
    }

    /// Takes a text that is at hand in the place of the file's.
    pub(crate) fn hold(&self, path: &str, text: &Arc<str>) {
        self.texts.get_or(path, || Some(Arc::clone(text)));
    }

    pub(crate) fn reads_outside(&self) -> bool {
        self.reads_outside
    }

    /// Where a path leads, if something is there that may be read.
    pub(crate) fn real(&self, path: &str) -> Option<PathBuf> {
        let find = || {
            let place = self.root.join(path);
            // Most paths that are asked for do not exist, and one call tells so.
            place.symlink_metadata().ok()?;
            place.canonicalize().ok().filter(|real| self.may_read(real))
        };
        self.places.get_or(path, find)
    }

    fn may_read(&self, real: &Path) -> bool {
        self.reads_outside || real.strip_prefix(&self.root).is_ok_and(|inside| inside.iter().all(|step| step != ".git"))
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.real(path).is_some()
    }

    pub(crate) fn is_file(&self, path: &str) -> bool {
        self.real(path).is_some_and(|real| real.is_file())
    }

    /// Whether something is there that may not be read, such as a symlink that leads outside.
    pub(crate) fn withholds(&self, path: &str) -> bool {
        !self.has(path) && self.root.join(path).exists()
    }

    /// As agents read it: UTF-8, whatever it holds. `None` for what is no text file.
    pub(crate) fn read(&self, path: &str) -> Option<Arc<str>> {
        let read = || {
            let bytes = read::bytes_if_present(&self.real(path)?).ok()??;
            (!bytes.contains(&0)).then(|| String::from_utf8_lossy(&bytes).into())
        };
        self.texts.get_or(path, read)
    }

    /// Settings may have lines of comment.
    pub(crate) fn json(&self, path: &str) -> Option<Arc<serde_json::Value>> {
        let parse = || {
            let text = self.read(path)?;
            let lines = without_mark(&text).lines().filter(|line| !line.trim_start().starts_with("//"));
            serde_json::from_str(&lines.collect::<String>()).ok().map(Arc::new)
        };
        self.values.get_or(path, parse)
    }

    /// The files that a pattern matches from a folder, sorted. Agents read ignored files and follow symlinks too.
    pub(crate) fn files(&self, folder: &str, pattern: &FilePattern) -> Arc<[String]> {
        let whole = join(folder, pattern.as_str());
        let Some((fixed, _)) = pattern.as_str().split_once('*') else {
            return Some(whole).into_iter().filter(|path| self.is_file(path)).collect();
        };
        let list = || {
            let start = join(folder, fixed.trim_end_matches('/'));
            if !self.has(&start) {
                return Arc::default();
            }
            let (root, reads_outside) = (self.root.clone(), self.reads_outside);
            let mut walk = WalkBuilder::new(self.root.join(start));
            let depth = pattern.as_str()[fixed.len()..].split('/').count();
            walk.standard_filters(false).follow_links(true).sort_by_file_path(Path::cmp);
            walk.max_depth((!whole.contains("**")).then_some(depth)).filter_entry(move |entry| {
                let is_inside = || entry.path().canonicalize().is_ok_and(|real| real.starts_with(&root));
                reads_outside || !entry.path_is_symlink() || is_inside()
            });
            let files = walk.build().flatten().filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file()));
            let paths = files.map(|entry| self.path_of(entry.path()));
            paths.filter(|path| pattern.matches(path[folder.len()..].trim_start_matches('/'))).collect()
        };
        self.listings.get_or(&whole, list)
    }

    pub(crate) fn tree(&self) -> Option<Arc<Tree>> {
        Tree::of(&self.root)
    }

    /// The files and folders of this very name that git does not ignore.
    pub(crate) fn named(&self, name: &str) -> Vec<String> {
        self.tree().iter().flat_map(|tree| tree.ending_with(name)).map(str::to_owned).collect()
    }
}

/// A path that is written from a folder. `None` if it leads above the root.
pub(crate) fn resolved(folder: &str, written: &str) -> Option<String> {
    let mut steps = Vec::new();
    for step in folder.split('/').chain(written.split('/')).filter(|step| !matches!(*step, "" | ".")) {
        if step == ".." {
            steps.pop()?;
        } else {
            steps.push(step);
        }
    }
    Some(steps.join("/"))
}

/// The way from a folder to a path.
pub(crate) fn relative(folder: &str, path: &str) -> String {
    let from: Vec<&str> = folder.split('/').filter(|step| !step.is_empty()).collect();
    let shared = from.iter().zip(path.split('/')).take_while(|(one, other)| *one == other).count();
    let steps: Vec<&str> = std::iter::repeat_n("..", from.len() - shared).chain(path.split('/').skip(shared)).collect();
    steps.join("/")
}
