//! Finds the prompt files in a folder: by convention, and by the `include` and `exclude` globs.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::fs::FileType;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::Result;
use ignore::WalkState;

use crate::config::Layer;
use crate::embedded::{Format, sieve};
use crate::files::globs::{Glob, Globs};
use crate::files::listing::Listing;
use crate::files::{code, conventions, identity, kind, left_out, read, walk};
use crate::settings::{Layers, Resolver};
use crate::tracked::{self, Tracked};
use crate::{parallel, rules};

/// A larger file is generated, or is a data set.
pub(crate) const MOST_SCANNED_BYTES: u64 = 1 << 20;

/// What the command line adds to the configuration's globs.
#[derive(Default)]
pub struct SearchFlags(pub Layer);

impl SearchFlags {
    /// An agent loads a README among its rules too. It is not worth checking, but a reviewer must see what it says.
    pub fn with_loaded_readmes() -> Result<Self> {
        let globs = [".claude/rules", ".clinerules"].map(|folder| format!("**/{folder}/**/README.md").parse());
        Ok(Self(Layer { include: globs.into_iter().collect::<Result<Vec<Glob>>>()?.try_into()?, ..Layer::default() }))
    }
}

pub struct Search<'a> {
    pub resolver: &'a Resolver<'a>,
    pub flags: SearchFlags,
}

/// The lists are sorted.
#[derive(Default)]
pub struct Found {
    /// A path that cannot be listed is included, so that reading it says why.
    pub prompts: Vec<PathBuf>,
    /// Code and data whose strings may be prompts. See [`worth_parsing`].
    pub holders: Vec<PathBuf>,
    /// Code and data of other kinds that stand where prompts do.
    pub unread: Vec<PathBuf>,
    /// Git failed, so any tracked file that an ignore file matches is missing.
    pub lacks_tracked: bool,
}

impl Search<'_> {
    pub fn prompt_files(&self, folder: &Path) -> Result<Found> {
        let Ok(real_folder) = folder.canonicalize() else {
            return Ok(Found { prompts: vec![folder.to_owned()], ..Found::default() });
        };
        let repository = walk::repository_root(&real_folder);
        let tracked = repository.and_then(Tracked::of);
        let scope = Scope {
            search: self,
            folder,
            real_folder: &real_folder,
            repository,
            own_folders: tracked.as_deref().map(Tracked::own_folders).unwrap_or_default(),
            // Folders further up do not count: a project may well be checked out under `~/prompts`.
            starts_in_prompts: real_folder.ends_with("prompts")
                || (folder.is_relative() && conventions::passes_through_prompts(folder)),
        };
        let (mut files, listing) = scope.walked()?;
        let is_whole = tracked.as_deref().is_some_and(|tracked| scope.has_seen_all(tracked, &listing));
        let ignored = if is_whole { Some(Vec::new()) } else { scope.tracked_though_ignored()? };
        if repository == Some(&real_folder) {
            listing.keep(&real_folder);
        }
        let mut found = Found { lacks_tracked: ignored.is_none(), ..Found::default() };
        files.extend(ignored.into_iter().flatten());
        files.sort();
        files.dedup();
        for (path, step) in files {
            let list = match step {
                Step::Take => &mut found.prompts,
                Step::Scan => &mut found.holders,
                _ => &mut found.unread,
            };
            list.push(path.strip_prefix(".").unwrap_or(&path).to_owned());
        }
        Ok(Found { prompts: without_repeats(found.prompts, |path| Some(path)), ..found })
    }

    /// Whether the search of `folder` would take a file at `below`, which need not exist.
    pub fn would_take(&self, folder: &Path, below: &Path) -> Result<bool> {
        let real_folder = folder.canonicalize()?;
        let path = real_folder.join(below);
        let in_prompts = real_folder.ends_with("prompts")
            || (folder.is_relative() && conventions::passes_through_prompts(folder))
            || conventions::passes_through_prompts(below);
        Ok(self.reaches(&real_folder, below)?
            && (conventions::is_prompt_file(&path, in_prompts) || self.includes(&path)?))
    }

    /// Whether the search of `folder` would look for prompts among the strings of a file at `below`.
    pub fn would_scan(&self, folder: &Path, below: &Path) -> Result<bool> {
        Ok(is_scanned(below) && self.reaches(&folder.canonicalize()?, below)?)
    }

    /// Whether no step down to a file is excluded.
    fn reaches(&self, real_folder: &Path, below: &Path) -> Result<bool> {
        let steps: Vec<&Path> = below.ancestors().filter(|step| step.file_name().is_some()).collect();
        for step in steps.into_iter().rev() {
            if self.excludes(&real_folder.join(step), step, step != below)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The further files in the searched `folders` that `files` import, unless they are excluded.
    pub fn imported_files(&self, files: &[&Path], folders: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let mut imported = if folders.is_empty() { Vec::new() } else { rules::run::imported(files, folders) };
        let is_taken = |real: &Path| {
            files
                .iter()
                .any(|file| file.file_name() == real.file_name() && file.canonicalize().is_ok_and(|own| own == real))
        };
        imported.retain(|real| !is_taken(real));
        let mut found = Vec::new();
        for (folder, real_folder) in folders.iter().filter_map(|folder| Some((folder, folder.canonicalize().ok()?))) {
            for below in imported.iter().filter_map(|real| real.strip_prefix(&real_folder).ok()) {
                let path = folder.join(below);
                found.extend(
                    self.reaches(&real_folder, below)?.then(|| path.strip_prefix(".").unwrap_or(&path).to_owned()),
                );
            }
        }
        Ok(found)
    }

    /// Whether `force-exclude` keeps out a file or folder that was named.
    pub fn refuses(&self, named: &Path) -> Result<bool> {
        let Some(path) = walk::real_place(named) else { return Ok(false) };
        let is_forced = |layers: &Layers| self.decide(layers, |layer, _| layer.force_exclude) == Some(true);
        let here = self.resolver.here();
        // From the top down, as a search would come, so that no configuration inside an excluded folder is read.
        let mut steps: Vec<&Path> = path.ancestors().take_while(|step| !here.starts_with(step)).collect();
        steps.reverse();
        for step in steps.into_iter().filter(|step| step.starts_with(here) || *step == path) {
            let below = step.strip_prefix(here).unwrap_or(Path::new(""));
            if is_forced(&self.layers_around(step)?) && self.excludes(step, below, step.is_dir())? {
                return Ok(true);
            }
        }
        let layers = self.layers_around(&path)?;
        Ok(is_forced(&layers) && self.judge_with_folders(&layers, |layer| &layer.exclude, &path))
    }

    /// `below` is the part of `path` under the folder where the search began.
    fn excludes(&self, path: &Path, below: &Path, is_folder: bool) -> Result<bool> {
        if let Some(said) = self.exclusion(path, is_folder)? {
            return Ok(said);
        }
        if is_folder {
            return Ok(left_out::is_vendored_or_fixtures(path, below));
        }
        let layers = self.layers_around(path)?;
        let is_taken_back =
            || self.decide(&layers, |layer, root| layer.exclude.judge_with_folders(root, path)) == Some(false);
        Ok(left_out::is_test_data(path, below) && !is_taken_back() && !self.includes(path)?)
    }

    /// What the `exclude` globs say of `path` itself.
    fn exclusion(&self, path: &Path, is_folder: bool) -> Result<Option<bool>> {
        Ok(self.decide(&self.layers_around(path)?, |layer, root| layer.exclude.judge(root, path, is_folder)))
    }

    /// A glob that matches a folder takes only the prose in it.
    fn includes(&self, file: &Path) -> Result<bool> {
        let layers = self.layers_around(file)?;
        let said = self.decide(&layers, |layer, root| layer.include.judge(root, file, false));
        Ok(said.unwrap_or_else(|| {
            conventions::is_prose(file) && self.judge_with_folders(&layers, |layer| &layer.include, file)
        }))
    }

    fn judge_with_folders(&self, layers: &Layers, globs: fn(&Layer) -> &Globs, file: &Path) -> bool {
        self.decide(layers, |layer, root| globs(layer).judge_with_folders(root, file)) == Some(true)
    }

    fn layers_around(&self, path: &Path) -> Result<Layers<'_>> {
        self.resolver.layers_in(path.parent().unwrap_or(path))
    }

    /// The answer of the highest layer that has one.
    fn decide(&self, layers: &Layers, ask: impl Fn(&Layer, &Path) -> Option<bool>) -> Option<bool> {
        let flags = (&self.flags.0, self.resolver.here());
        layers.with_roots().into_iter().chain([flags]).rev().find_map(|(layer, root)| ask(layer, root))
    }
}

/// The search of one folder.
struct Scope<'a> {
    search: &'a Search<'a>,
    folder: &'a Path,
    real_folder: &'a Path,
    repository: Option<&'a Path>,
    /// From the repository's root. These need no look for the marks of another repository or an environment.
    own_folders: HashSet<&'a str>,
    starts_in_prompts: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Take,
    Scan,
    NoteUnread,
    Pass,
    Prune,
}

impl Scope<'_> {
    fn walked(&self) -> Result<(Vec<(PathBuf, Step)>, Listing)> {
        let (sender, seen) = mpsc::channel();
        walk::project_files(self.folder).build_parallel().run(|| {
            Box::new(|entry| {
                let judged = match &entry {
                    Ok(entry) => (entry.path().strip_prefix(self.folder).ok().zip(entry.file_type()))
                        .filter(|_| entry.depth() > 0)
                        .map(|(below, kind)| (below, Some(kind), self.judge(below, kind))),
                    Err(error) => error.io_error().and(failed_path(error)).map(|path| (path, None, Ok(Step::Take))),
                };
                let Some((path, kind, step)) = judged else { return WalkState::Continue };
                let next = match step {
                    Ok(Step::Prune) => WalkState::Skip,
                    Ok(_) => WalkState::Continue,
                    Err(_) => WalkState::Quit,
                };
                sender.send((path.to_owned(), kind, step)).map_or(WalkState::Quit, |()| next)
            })
        });
        let (mut files, mut listing) = (Vec::new(), Listing::default());
        for (path, kind, step) in seen.try_iter() {
            match step? {
                Step::Pass => {}
                Step::Prune => listing.skipped.push(path.clone()),
                // The path of an error is whole.
                step => files.push((if kind.is_some() { self.folder.join(&path) } else { path.clone() }, step)),
            }
            listing.entries.extend(kind.map(|kind| (path, kind)));
        }
        Ok((files, listing))
    }

    /// Whether the walk came to every tracked file that it did not leave out itself.
    fn has_seen_all(&self, tracked: &Tracked, listing: &Listing) -> bool {
        let start = self.in_repository(self.real_folder).unwrap_or(self.real_folder);
        let seen: HashSet<&OsStr> = listing.entries.iter().map(|(path, _)| path.as_os_str()).collect();
        let skipped: HashSet<&Path> = listing.skipped.iter().map(PathBuf::as_path).collect();
        let mut below = tracked.files().filter_map(|(path, _)| Path::new(path).strip_prefix(start).ok());
        below.all(|path| seen.contains(path.as_os_str()) || path.ancestors().any(|folder| skipped.contains(folder)))
    }

    fn in_repository<'p>(&self, path: &'p Path) -> Option<&'p Path> {
        path.strip_prefix(self.repository?).ok()
    }

    /// An ignore file has no hold on what is tracked: everyone who clones the repository gets it.
    /// `None` if git cannot say.
    fn tracked_though_ignored(&self) -> Result<Option<Vec<(PathBuf, Step)>>> {
        let Some(root) = self.repository else { return Ok(Some(Vec::new())) };
        let Some(paths) = tracked::despite_ignore_files(root) else { return Ok(None) };
        let mut files = Vec::new();
        for below in paths.iter().filter_map(|path| path.strip_prefix(self.real_folder).ok()) {
            if let step @ (Step::Take | Step::Scan | Step::NoteUnread) = self.judge_with_folders(below)? {
                files.push((self.folder.join(below), step));
            }
        }
        Ok(Some(files))
    }

    /// From the top down, as a walk would come.
    fn judge_with_folders(&self, file: &Path) -> Result<Step> {
        let mut below = PathBuf::new();
        for name in file {
            below.push(name);
            let Ok(metadata) = self.real_folder.join(&below).symlink_metadata() else { break };
            if below == file {
                return self.judge(file, metadata.file_type());
            }
            if !metadata.is_dir() || self.judge(&below, metadata.file_type())? == Step::Prune {
                break;
            }
        }
        Ok(Step::Pass)
    }

    fn judge(&self, below: &Path, file_type: FileType) -> Result<Step> {
        let (search, path) = (self.search, self.real_folder.join(below));
        if file_type.is_dir() {
            let is_own =
                self.in_repository(&path).and_then(Path::to_str).is_some_and(|it| self.own_folders.contains(it));
            let is_left_out = search.excludes(&path, below, true)?
                || (!is_own
                    && left_out::is_repository_or_environment(&path)
                    && search.exclusion(&path, true)?.is_none());
            return Ok(if is_left_out { Step::Prune } else { Step::Pass });
        }
        let in_prompts = self.starts_in_prompts || conventions::passes_through_prompts(below);
        let step = if conventions::is_prompt_file(&self.folder.join(below), in_prompts) || search.includes(&path)? {
            Step::Take
        } else if is_scanned(below) {
            Step::Scan
        } else if conventions::is_placed_as_prompt(&path, in_prompts) && is_unread(&path) {
            Step::NoteUnread
        } else {
            return Ok(Step::Pass);
        };
        let is_own = file_type.is_file() || leads_to_prose_in(self.repository.unwrap_or(self.real_folder), &path);
        Ok(if is_own && !search.excludes(&path, below, false)? { step } else { Step::Pass })
    }
}

/// A table has prompts only in a column that is named.
fn is_scanned(below: &Path) -> bool {
    Format::of(below).is_some_and(|format| !matches!(format, Format::Table(_))) && !left_out::holds_no_prompts(below)
}

fn is_unread(path: &Path) -> bool {
    code::is_code_or_data(path) && Format::of(path).is_none_or(|format| matches!(format, Format::Table(_)))
}

/// Those of the `holders` that a quick look cannot rule out.
pub fn worth_parsing(holders: Vec<PathBuf>) -> Vec<PathBuf> {
    let is_worth = |path: &Path| {
        let bytes = read::bytes_up_to(path, MOST_SCANNED_BYTES)?;
        let marked = encoding_rs::Encoding::for_bom(&bytes).map(|(charset, _)| charset.decode(&bytes).0);
        let text = marked
            .or_else(|| str::from_utf8(&bytes).ok().map(Cow::from))
            .unwrap_or_else(|| String::from_utf8_lossy(&bytes));
        Some(sieve::may_hold_prompts(&text, Format::of(path)?, conventions::is_named_for_prompts(path)))
    };
    parallel::map(holders, |path| is_worth(&path)?.then_some(path)).into_iter().flatten().collect()
}

/// A symlink in a cloned repository must not make us print, or rewrite, anything but the project's own prose.
fn leads_to_prose_in(project: &Path, link: &Path) -> bool {
    link.canonicalize().is_ok_and(|target| {
        target.strip_prefix(project).is_ok_and(|inside| inside.iter().all(|part| part != ".git"))
            && kind::is_prose(&target)
            && target.is_file()
    })
}

/// Keeps one name for each file, and prefers the file's own to that of a symlink.
pub fn without_repeats<T>(items: Vec<T>, path: impl Fn(&T) -> Option<&Path>) -> Vec<T> {
    let place = |path: &Path| {
        let own = path.symlink_metadata().ok()?;
        let is_link = own.is_symlink();
        let real = if own.is_file() { walk::in_real_folder(path)? } else { path.canonicalize().ok()? };
        let inode = identity::shared_inode(&if is_link { real.metadata().ok()? } else { own });
        Some((real.into_os_string(), is_link, inode))
    };
    let places: Vec<_> = items.iter().map(|item| path(item).and_then(place)).collect();
    let named_directly: HashSet<&OsString> =
        places.iter().flatten().filter(|(_, is_link, _)| !is_link).map(|(real, ..)| real).collect();
    let (mut seen, mut seen_inodes) = (HashSet::new(), HashSet::new());
    let kept = items.into_iter().zip(&places).filter(|(_, place)| {
        place.as_ref().is_none_or(|(real, is_link, inode)| {
            !(*is_link && named_directly.contains(real))
                && seen.insert(real)
                && inode.is_none_or(|inode| seen_inodes.insert(inode))
        })
    });
    kept.map(|(item, _)| item).collect()
}

fn failed_path(error: &ignore::Error) -> Option<&Path> {
    match error {
        ignore::Error::WithPath { path, .. } => Some(path),
        ignore::Error::WithDepth { err, .. } => failed_path(err),
        _ => None,
    }
}
