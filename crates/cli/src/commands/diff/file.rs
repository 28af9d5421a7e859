//! A prompt of the run, changed or not.

use std::path::{self, MAIN_SEPARATOR, PathBuf};

use prompthone_core::{DiffChange, Passage};
use prompthone_project::files::walk;
use prompthone_project::prompt::Prompt;

use super::FileDiff;
use super::text::Text;

pub(super) struct File<'d> {
    pub(super) name: String,
    pub(super) texts: [&'d str; 2],
    /// Those of a changed file as the report quotes them.
    pub(super) quoted: [Text; 2],
    /// The root of its repository, and its own real place.
    pub(super) place: Option<(PathBuf, PathBuf)>,
    /// Its path from that root at the revision.
    pub(super) former_path: Option<String>,
    pub(super) prompt: &'d Prompt,
    pub(super) diff: Option<&'d FileDiff>,
}

impl<'d> File<'d> {
    pub(super) fn new(prompt: &'d Prompt, diff: Option<&'d FileDiff>) -> Self {
        let texts = diff.map_or([&*prompt.text; 2], FileDiff::texts);
        let versions = [0, 1].map(|side| diff.and_then(|diff| diff.versions[side].as_ref()));
        let renamed_from = diff.and_then(|diff| diff.renamed_from.clone()).filter(|_| prompt.name().is_none());
        let former_path = renamed_from.or_else(|| {
            let (root, place) = place_of(versions[0]?)?;
            Some(place.strip_prefix(root).ok()?.to_str()?.replace(MAIN_SEPARATOR, "/"))
        });
        let (name, place) = (prompt.label(), place_of(prompt));
        Self { name, texts, quoted: versions.map(Text::new), place, former_path, prompt, diff }
    }

    pub(super) fn changes(&self) -> &'d [DiffChange] {
        self.diff.map_or(&[], |file| &file.diff.changes)
    }

    /// The passages that changed: of the old text for 0, and of the new for 1.
    pub(super) fn passages(&self, side: usize) -> impl Iterator<Item = &'d Passage> + use<'d> {
        self.changes().iter().flat_map(move |change| [&change.before, &change.after][side])
    }

    /// The words of those passages.
    pub(super) fn quotes(&self, side: usize) -> impl Iterator<Item = &str> {
        self.passages(side).map(move |passage| self.quoted[side].quote(passage))
    }

    /// The old and the new words of each change that has both.
    pub(super) fn pairs(&self) -> impl Iterator<Item = [&str; 2]> {
        let [old, new] = &self.quoted;
        self.changes().iter().filter_map(|it| Some([old.quote(it.before.as_ref()?), new.quote(it.after.as_ref()?)]))
    }

    /// The path of a whole file that was deleted or renamed.
    pub(super) fn lost_path(&self) -> Option<&str> {
        let is_lost = self.diff.is_some_and(|diff| diff.deleted || diff.renamed_from.is_some());
        self.former_path.as_deref().filter(|_| is_lost && self.prompt.name().is_none())
    }
}

fn place_of(prompt: &Prompt) -> Option<(PathBuf, PathBuf)> {
    prompt.file.in_repository().or_else(|| {
        // A deleted file may have taken its folders with it.
        let file = path::absolute(prompt.file.source.path()?).ok()?;
        let (folder, real) = file.ancestors().find_map(|folder| Some((folder, folder.canonicalize().ok()?)))?;
        Some((walk::repository_root(&real)?.to_owned(), real.join(file.strip_prefix(folder).ok()?)))
    })
}
