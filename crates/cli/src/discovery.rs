//! Finds the prompt files in a folder: by convention, and by the `include` and `exclude` globs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::Result;
use ignore::{DirEntry, WalkState};

use crate::config::Layer;
use crate::files::globs::{Glob, Globs};
use crate::files::{conventions, walk};
use crate::settings::{Layers, Resolver};

#[derive(clap::Args)]
pub(crate) struct SearchArgs {
    /// In a folder, also take the files that match this gitignore-style glob (repeatable)
    #[arg(long, value_name = "GLOB")]
    include: Vec<Glob>,
    /// In a folder, skip what matches this gitignore-style glob (repeatable)
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<Glob>,
    /// Skip excluded files even when they are named, as pre-commit names them
    #[arg(long)]
    force_exclude: bool,
}

/// What the command line adds to the configuration's globs.
#[derive(Default)]
pub(crate) struct SearchFlags(Layer);

impl TryFrom<SearchArgs> for SearchFlags {
    type Error = anyhow::Error;

    fn try_from(args: SearchArgs) -> Result<Self> {
        Ok(Self(Layer {
            include: args.include.try_into()?,
            exclude: args.exclude.try_into()?,
            force_exclude: args.force_exclude.then_some(true),
            ..Layer::default()
        }))
    }
}

pub(crate) struct Search<'a> {
    pub(crate) resolver: &'a Resolver<'a>,
    pub(crate) flags: SearchFlags,
}

impl Search<'_> {
    /// Sorted. A path that cannot be listed is included, so that reading it says why.
    pub(crate) fn prompt_files(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let Ok(real_folder) = folder.canonicalize() else { return Ok(vec![folder.to_owned()]) };
        // Folders further up do not count: a project may well be checked out under `~/prompts`.
        let starts_in_prompts =
            real_folder.ends_with("prompts") || (folder.is_relative() && conventions::passes_through_prompts(folder));
        let project = walk::repository_root(&real_folder).unwrap_or(&real_folder);
        let judge = |entry: &DirEntry| -> Result<Step> {
            let below = entry.path().strip_prefix(folder)?;
            let path = real_folder.join(below);
            if entry.file_type().is_some_and(|kind| kind.is_dir()) {
                return Ok(if entry.depth() > 0 && self.excludes(&path, true)? { Step::Prune } else { Step::Pass });
            }
            let in_prompts = starts_in_prompts || conventions::passes_through_prompts(below);
            let is_wanted = (conventions::is_prompt_file(entry.path(), in_prompts) || self.includes(&path)?)
                && (walk::is_regular_file(entry) || leads_to_prose_in(project, &path))
                && !self.excludes(&path, false)?;
            Ok(if is_wanted { Step::Take } else { Step::Pass })
        };

        let (sender, found) = mpsc::channel();
        walk::project_files(folder).build_parallel().run(|| {
            Box::new(|entry| {
                let outcome = match &entry {
                    Ok(entry) => match judge(entry) {
                        Ok(Step::Prune) => return WalkState::Skip,
                        Ok(Step::Pass) => None,
                        Ok(Step::Take) => Some(Ok(entry.path())),
                        Err(error) => Some(Err(error)),
                    },
                    Err(error) => error.io_error().and(failed_path(error)).map(Ok),
                };
                let Some(outcome) = outcome else { return WalkState::Continue };
                let goes_on = outcome.is_ok();
                let sent = sender.send(outcome.map(|path| path.strip_prefix(".").unwrap_or(path).to_owned()));
                if goes_on && sent.is_ok() { WalkState::Continue } else { WalkState::Quit }
            })
        });
        let mut paths: Vec<PathBuf> = found.try_iter().collect::<Result<_>>()?;
        paths.sort();
        Ok(without_repeats(paths, |path| Some(path)))
    }

    /// Whether the search of `folder` would take a file at `below`, which need not exist.
    pub(crate) fn would_take(&self, folder: &Path, below: &Path) -> Result<bool> {
        let real_folder = folder.canonicalize()?;
        let path = real_folder.join(below);
        let in_prompts = real_folder.ends_with("prompts")
            || (folder.is_relative() && conventions::passes_through_prompts(folder))
            || conventions::passes_through_prompts(below);
        let steps: Vec<&Path> = below.ancestors().filter(|step| step.file_name().is_some()).collect();
        for step in steps.into_iter().rev() {
            if self.excludes(&real_folder.join(step), step != below)? {
                return Ok(false);
            }
        }
        Ok(conventions::is_prompt_file(&path, in_prompts) || self.includes(&path)?)
    }

    /// Whether `force-exclude` keeps out a file or folder that was named.
    pub(crate) fn refuses(&self, named: &Path) -> Result<bool> {
        let Some(path) = walk::real_place(named) else { return Ok(false) };
        let is_forced = |layers: &Layers| self.decide(layers, |layer, _| layer.force_exclude) == Some(true);
        let here = self.resolver.here();
        // From the top down, as a search would come, so that no configuration inside an excluded folder is read.
        let mut steps: Vec<&Path> = path.ancestors().take_while(|step| !here.starts_with(step)).collect();
        steps.reverse();
        for step in steps.into_iter().filter(|step| step.starts_with(here) || *step == path) {
            if is_forced(&self.layers_around(step)?) && self.excludes(step, step.is_dir())? {
                return Ok(true);
            }
        }
        let layers = self.layers_around(&path)?;
        Ok(is_forced(&layers) && self.judge_with_folders(&layers, |layer| &layer.exclude, &path))
    }

    fn excludes(&self, path: &Path, is_folder: bool) -> Result<bool> {
        let said = self.decide(&self.layers_around(path)?, |layer, root| layer.exclude.judge(root, path, is_folder));
        Ok(said.unwrap_or_else(|| is_folder && conventions::holds_dependencies(path)))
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

enum Step {
    Take,
    Pass,
    Prune,
}

/// A symlink in a cloned repository must not make us print, or rewrite, anything but the project's own prose.
fn leads_to_prose_in(project: &Path, link: &Path) -> bool {
    link.canonicalize().is_ok_and(|target| {
        target.strip_prefix(project).is_ok_and(|inside| inside.iter().all(|part| part != ".git"))
            && (conventions::has_prose_extension(&target) || conventions::is_instruction_file(&target))
            && target.is_file()
    })
}

/// Keeps one name for each file, and prefers the file's own to that of a symlink.
pub(crate) fn without_repeats<T>(items: Vec<T>, path: impl Fn(&T) -> Option<&Path>) -> Vec<T> {
    let places: Vec<Option<(PathBuf, bool)>> = items
        .iter()
        .map(|item| path(item).and_then(|path| Some((path.canonicalize().ok()?, path.is_symlink()))))
        .collect();
    let named_directly: HashSet<&PathBuf> =
        places.iter().flatten().filter(|(_, is_link)| !is_link).map(|(real, _)| real).collect();
    let mut seen = HashSet::new();
    let kept = items.into_iter().zip(&places).filter(|(_, place)| {
        place.as_ref().is_none_or(|(real, is_link)| !(*is_link && named_directly.contains(real)) && seen.insert(real))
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
