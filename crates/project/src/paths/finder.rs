//! Looks up the paths that a prompt names, without ever leaving its project.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::OnceLock;

use prompthone_core::{PathFinder, PathStatus};

use super::nearest::is_sample_for;
use super::place::Place;
use crate::files::{conventions, walk};

/// Serves one prompt. The tree is listed, and git is asked, only when a path is not where it says.
pub(crate) struct Finder<'a> {
    /// `None` for text, which belongs to the current folder.
    prompt_file: Option<&'a Path>,
    /// The folders that the run was given, any of which may be a project.
    searched: &'a [PathBuf],
    place: OnceLock<Option<Place>>,
}

impl<'a> Finder<'a> {
    pub(crate) fn new(prompt_file: Option<&'a Path>, searched: &'a [PathBuf]) -> Self {
        Self { prompt_file, searched, place: OnceLock::new() }
    }

    fn place(&self) -> Option<&Place> {
        let locate = || {
            let here = Path::new(".").canonicalize().ok()?;
            let file = self.prompt_file.and_then(walk::real_place);
            let folder = file.as_deref().and_then(Path::parent).unwrap_or(&here);
            let searched = self.searched.iter().filter_map(|searched| searched.canonicalize().ok());
            let around = || std::iter::once(here.clone()).chain(searched).find(|root| folder.starts_with(root));
            let root = walk::repository_root(folder).map(Path::to_owned).or_else(around).unwrap_or(folder.to_owned());
            let folder = folder.strip_prefix(&root).ok()?.to_str()?.replace(MAIN_SEPARATOR, "/");
            let is_guide = self.prompt_file.is_some_and(conventions::is_project_guide);
            Some(Place { is_own_guide: is_guide && !is_sample_for("", &folder), root, folder })
        };
        self.place.get_or_init(locate).as_ref()
    }
}

impl PathFinder for Finder<'_> {
    fn find(&self, path: &str) -> PathStatus {
        self.place().and_then(|place| place.find(path.trim_end_matches('/'))).unwrap_or(PathStatus::Unknown)
    }

    fn count_lines(&self, path: &str) -> Option<usize> {
        self.place()?.count_lines(path)
    }

    fn owns_prompt(&self) -> bool {
        self.place().is_some_and(|place| place.is_own_guide)
    }
}
