//! Checks a document as `hone check .` would, run in the folder of the workspace that holds it.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lsp_types::Url;
use prompthone_project::config::ConfigFiles;
use prompthone_project::editing::{OpenFile, Place};
use prompthone_project::files::walk::repository_root;
use serde_json::Value;

pub(super) struct Workspace {
    config: ConfigFiles,
    folders: Vec<PathBuf>,
    started_in: Option<PathBuf>,
}

/// What there is to say of one version of a document.
pub(super) enum Outcome {
    NoPrompt,
    Checked(Box<OpenFile>),
    Unreadable(String),
    Misconfigured {
        cause: String,
        /// By the conventions alone.
        holds_prompt: bool,
    },
}

impl Workspace {
    pub(super) fn new(config: &ConfigFiles, initialize: &Value) -> Result<Self> {
        let mut folders: Vec<PathBuf> = paths(&initialize["workspaceFolders"]).collect();
        if folders.is_empty() {
            folders.extend(path(&initialize["rootUri"]));
        }
        Ok(Self { config: config.with_absolute_path()?, folders, started_in: env::current_dir().ok() })
    }

    pub(super) fn change_folders(&mut self, event: &Value) {
        let removed: Vec<PathBuf> = paths(&event["removed"]).collect();
        self.folders.retain(|folder| !removed.contains(folder));
        self.folders.extend(paths(&event["added"]));
    }

    pub(super) fn check(&self, uri: &Url, text: &str) -> Outcome {
        let Ok(path) = self.enter(uri) else { return Outcome::NoPrompt };
        let read = |config| Place::of(&path, config).map(|place| place.map(|place| OpenFile::check(place, text)));
        match read(&self.config) {
            Ok(None) => Outcome::NoPrompt,
            Ok(Some(Ok(file))) => Outcome::Checked(Box::new(file)),
            Ok(Some(Err(error))) => Outcome::Unreadable(format!("{error:#}")),
            Err(error) => Outcome::Misconfigured {
                cause: format!("{error:#}"),
                holds_prompt: matches!(read(&self.config.isolated()), Ok(Some(Ok(file))) if file.prompts().next().is_some()),
            },
        }
    }

    /// Makes the document's folder the current one, on which a check depends, and gives its path from there.
    pub(super) fn enter(&self, uri: &Url) -> Result<PathBuf> {
        let file = file_path(uri).context("not a file")?;
        // Folders that are not there yet are kept as they are spelled.
        let resolved = |folder: &Path| Some(folder.canonicalize().ok()?.join(file.strip_prefix(folder).ok()?));
        let real = file.ancestors().skip(1).find_map(resolved).context("in no folder")?;
        let holding = |folder: &PathBuf| folder.canonicalize().ok().filter(|folder| real.starts_with(folder));
        let folder = (self.folders.iter().filter_map(holding).max())
            .or_else(|| repository_root(&real).map(Path::to_owned))
            .or_else(|| self.started_in.as_ref().and_then(holding))
            .or_else(|| real.ancestors().skip(1).find(|folder| folder.is_dir()).map(Path::to_owned))
            .context("in no folder")?;
        env::set_current_dir(&folder)?;
        Ok(real.strip_prefix(&folder)?.to_owned())
    }
}

/// Under another scheme, such as `git`, the same path is another version of the file.
fn file_path(uri: &Url) -> Option<PathBuf> {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file")
}

fn path(uri: &Value) -> Option<PathBuf> {
    file_path(&uri.as_str()?.parse().ok()?)
}

fn paths(folders: &Value) -> impl Iterator<Item = PathBuf> {
    folders.as_array().into_iter().flatten().filter_map(|folder| path(&folder["uri"]))
}
