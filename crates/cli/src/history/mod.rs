//! What the prompts in some files and folders were at a git revision.

mod removals;
mod renames;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use prompthone_project::encoding::Charset;
use prompthone_project::files::walk;
use prompthone_project::git::{Removed, Revision};
use prompthone_project::prompt::Prompt;
use prompthone_project::settings::Resolver;
use prompthone_project::source::Source;

use self::removals::{Missing, Removals};
use crate::input::Inputs;

pub(crate) struct History {
    revision: Revision,
    renamed: HashMap<PathBuf, Removed>,
    /// The prompts that only the revision has, named as a search would name them.
    pub(crate) deleted: Vec<(PathBuf, Removed)>,
}

/// A prompt at the revision.
pub(crate) struct Former {
    /// `None` if it is new.
    pub(crate) text: Option<String>,
    /// Its name then, from the root of the repository.
    pub(crate) renamed_from: Option<String>,
}

impl History {
    /// Also gives the prompts that are there now.
    pub(crate) fn since(
        name: &str,
        paths: Vec<PathBuf>,
        charset: Option<Charset>,
        resolver: &Resolver,
    ) -> Result<(Self, Inputs)> {
        let files = paths.into_iter().map(Source::File).collect();
        let mut inputs = Inputs { several: true, ..Inputs::new(files, charset, resolver)? };
        // A file that is both found and named has changed only once.
        let mut seen = HashSet::new();
        inputs.sources.retain(|source| source.path().and_then(walk::real_place).is_none_or(|place| seen.insert(place)));
        let missing: Vec<Missing> = inputs.sources.iter().filter_map(Source::path).filter_map(Missing::at).collect();
        let folders = inputs.folders.iter().chain(missing.iter().map(|missing| &missing.folder)).map(PathBuf::as_path);
        let revision = Revision::find(name, inputs.sources.iter().filter_map(Source::path).chain(folders))?;
        let Removals { deleted, linked, renamed, named } = Removals::since(&revision, &inputs, &missing, resolver)?;
        inputs.sources.retain(|source| source.path().is_none_or(|path| !named.contains(path)));
        inputs.sources.extend(linked.into_iter().map(Source::File));
        Ok((Self { revision, renamed, deleted }, inputs))
    }

    pub(crate) fn former(&self, prompt: &Prompt) -> Result<Former> {
        let path: &Path = prompt.file.source.path().context("not a file")?;
        let (former, charset) = (self.renamed.get(path), prompt.settings.charset);
        let text = match former {
            Some(file) => self.text_of(file, charset)?,
            None => self.revision.read(path, Some(charset))?.map(|decoded| decoded.text),
        };
        Ok(Former { text, renamed_from: former.map(|file| file.path.clone()) })
    }

    pub(crate) fn text_of(&self, file: &Removed, charset: Charset) -> Result<Option<String>> {
        Ok(self.revision.read_removed(file, Some(charset))?.map(|decoded| decoded.text))
    }
}
