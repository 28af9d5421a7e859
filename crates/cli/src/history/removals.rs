//! What has become of the prompts that only the revision has.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use prompthone_project::discovery::Search;
use prompthone_project::files::read;
use prompthone_project::git::{Removed, Revision};
use prompthone_project::source::Source;
use rayon::prelude::*;

use super::{Reach, renames};
use crate::input::Inputs;

#[derive(Default)]
pub(super) struct Removals {
    /// The prompts that are gone from the searched folders, named as the search would name them.
    pub(super) deleted: Vec<(PathBuf, Removed)>,
    /// Those that are now symlinks to an input. The search keeps one name for each file, so it has passed them over.
    pub(super) linked: Vec<PathBuf>,
    /// For each input that is another file under a new name, that file.
    pub(super) renamed: HashMap<PathBuf, Removed>,
    /// The missing paths that the revision has, which are no mistake.
    pub(super) named: HashSet<PathBuf>,
}

/// A path that was named and is not there.
pub(super) struct Missing {
    path: PathBuf,
    /// The nearest folder above it that is there.
    pub(super) folder: PathBuf,
    /// Its absolute path.
    place: PathBuf,
}

impl Missing {
    pub(super) fn at(path: &Path) -> Option<Self> {
        let whole = Some(Path::new(".").join(path)).filter(|whole| whole.symlink_metadata().is_err())?;
        let folder = whole.ancestors().find(|folder| folder.is_dir())?;
        let place = folder.canonicalize().ok()?.join(whole.strip_prefix(folder).ok()?);
        Some(Self { path: path.to_owned(), folder: folder.to_owned(), place })
    }
}

impl Removals {
    pub(super) fn since(
        revision: &Revision,
        inputs: &Inputs,
        missing: &[Missing],
        reach: Reach,
        search: &Search,
    ) -> Result<Self> {
        let mut removals = Self::default();
        let removed = revision.removed_files()?;
        if removed.is_empty() {
            return Ok(removals);
        }
        let files: Vec<&Path> = inputs.sources.iter().filter_map(Source::path).collect();
        let charset =
            |file: &Path| inputs.charset.or_else(|| Some(search.resolver.settings_for(Some(file)).ok()?.charset));
        let is_new = |file: &&Path| revision.read(file, charset(file)).is_ok_and(|former| former.is_none());
        let new: Vec<&Path> = files.par_iter().copied().filter(is_new).collect();

        // A new prompt may have come from any folder, so every file of its kind is a possible source.
        let extensions: HashSet<_> = new.iter().map(|file| file.extension()).collect();
        let targets: HashSet<PathBuf> = files.iter().filter_map(|file| file.canonicalize().ok()).collect();
        let files: HashSet<&Path> = files.into_iter().collect();
        let missing: HashMap<&Path, &Missing> = missing.iter().map(|missing| (&*missing.place, missing)).collect();
        let mut gone = Vec::new();
        for file in removed {
            let mut name = name_in_search(&file, &inputs.folders, reach, search)?;
            let place = file.place();
            for missing in place.ancestors().filter_map(|place| missing.get(place)) {
                removals.named.insert(missing.path.clone());
                name = match name {
                    None if missing.place == place => Some(missing.path.clone()),
                    None => name_in_search(&file, std::slice::from_ref(&missing.folder), reach, search)?,
                    known => known,
                };
            }
            if file.place().canonicalize().is_ok_and(|target| targets.contains(&target)) {
                removals.linked.extend(name.filter(|name| !files.contains(name.as_path())));
            } else if name.is_some() || extensions.contains(&file.place().extension()) {
                gone.push((file, name));
            }
        }

        let text_then = |file: &Removed| Some(revision.read_removed(file, charset(&file.place())).ok()??.text);
        let text_now = |file| Some(read::text(read::open(file).ok()?, charset(file)).ok()?.text);
        let old_texts: Vec<_> = gone.par_iter().map(|(file, _)| text_then(file).unwrap_or_default()).collect();
        let new_texts: Vec<_> = new.par_iter().map(|&file| text_now(file).unwrap_or_default()).collect();
        let successors = renames::successors(&old_texts, &new_texts);
        let heirs: HashMap<&String, usize> =
            old_texts.iter().zip(&successors).filter_map(|(text, &index)| Some((text, index?))).collect();
        // A `CLAUDE.md` that links to an `AGENTS.md` moves with it.
        let has_followed = |file: &Removed, text| {
            let beside = heirs.get(text).zip(file.place().file_name()).map(|(&at, name)| new[at].with_file_name(name));
            beside.is_some_and(|path| path.is_symlink())
        };
        for (((file, name), &successor), text) in gone.into_iter().zip(&successors).zip(&old_texts) {
            if let Some(index) = successor {
                removals.renamed.insert(new[index].to_owned(), file);
            } else if !has_followed(&file, text) {
                removals.deleted.extend(name.map(|name| (name, file)));
            }
        }
        Ok(removals)
    }
}

/// `None` unless the search of one of the folders would have taken the file.
fn name_in_search(file: &Removed, folders: &[PathBuf], reach: Reach, search: &Search) -> Result<Option<PathBuf>> {
    let place = file.place();
    for folder in folders {
        if let Ok(below) = place.strip_prefix(folder.canonicalize()?)
            && (search.would_take(folder, below)? || (reach == Reach::Strings && search.would_scan(folder, below)?))
        {
            let name = folder.join(below);
            return Ok(Some(name.strip_prefix(".").unwrap_or(&name).to_owned()));
        }
    }
    Ok(None)
}
