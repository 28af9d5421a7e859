//! Looks up the paths that a prompt names, without ever leaving its project.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::OnceLock;

use prompthone_core::{PathFinder, PathStatus};

use super::nearest::is_sample;
use super::place::{Links, Place};
use super::tree::upwards;
use crate::files::{conventions, walk};
use crate::prompt::PromptFile;

const RECORD_FOLDERS: &[&str] = &["archive", "archived", "plans"];

/// Serves one prompt. The tree is listed, and git is asked, only when a path is not where it says.
pub(crate) struct Finder<'a> {
    /// Text that has no place belongs to the current folder.
    file: &'a PromptFile,
    /// The folders that the run was given, any of which may be a project.
    searched: &'a [PathBuf],
    /// The prompt is meant for other projects.
    is_portable: bool,
    links: &'a Links,
    place: OnceLock<Option<Place<'a>>>,
}

impl<'a> Finder<'a> {
    pub(crate) fn new(file: &'a PromptFile, searched: &'a [PathBuf], is_portable: bool, links: &'a Links) -> Self {
        Self { file, searched, is_portable, links, place: OnceLock::new() }
    }

    fn place(&self) -> Option<&Place<'a>> {
        let locate = || {
            let folder = match self.file.real_place() {
                Some(file) => file.parent()?.to_owned(),
                None => Path::new(".").canonicalize().ok()?,
            };
            let root = walk::project_root(&folder, self.searched);
            let folder = folder.strip_prefix(&root).ok()?.to_str()?.replace(MAIN_SEPARATOR, "/");
            // Such a prompt was written for one day's tree.
            if folder.split('/').any(|step| RECORD_FOLDERS.contains(&step))
                && !self.file.source.path().is_some_and(conventions::is_instruction_file)
            {
                return None;
            }
            let is_guide = self.file.source.path().is_some_and(conventions::is_project_guide);
            let is_skill = |folder: &&str| self.is_portable && walk::has_mark(&root.join(folder).join("SKILL.md"));
            let bundle = upwards(&folder).find(is_skill).map(str::to_owned);
            Some(Place {
                is_own_guide: is_guide && !is_sample(&folder),
                is_portable: self.is_portable,
                links: self.links,
                bundle,
                root,
                folder,
            })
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

    fn knows_history(&self) -> bool {
        self.place().is_some_and(Place::has_telling_history)
    }

    fn ships_prompt(&self) -> bool {
        self.is_portable
    }

    fn owns_prompt(&self) -> bool {
        self.place().is_some_and(|place| place.is_own_guide)
    }
}
