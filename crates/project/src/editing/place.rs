//! Whether `hone check .` would take a file, and with which settings.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::config::{ConfigFiles, Layer};
use crate::discovery::{MOST_SCANNED_BYTES, Search, SearchFlags};
use crate::embedded::{Format, sieve};
use crate::encoding::Decoded;
use crate::files::read::{MAX_BYTES, TOO_LARGE};
use crate::files::{conventions, kind};
use crate::memory::ByRoot;
use crate::paths::tree::Tree;
use crate::prompt::{self, Prompt, Unparsed};
use crate::settings::{Resolver, Settings};
use crate::source::Source;

pub(super) const HERE: &str = ".";

#[derive(Clone)]
pub struct Place {
    path: PathBuf,
    settings: Settings,
    /// It is any code or data, and nothing but its strings can say that it holds a prompt.
    is_scanned: bool,
    /// The guide that makes the file a prompt by importing it. The two are checked together.
    pub(super) importer: Option<(PathBuf, Settings)>,
}

impl Place {
    /// `path` is from the current folder. It fails if the configuration is broken.
    pub fn of(path: &Path, config: &ConfigFiles) -> Result<Option<Self>> {
        let resolver = Resolver::new(config, Layer::default())?;
        let search = Search { resolver: &resolver, flags: SearchFlags::default() };
        let is_taken = search.would_take(HERE.as_ref(), path)?;
        let is_scanned = !is_taken && search.would_scan(HERE.as_ref(), path)?;
        let (settings, importer) = if is_taken || is_scanned {
            (resolver.settings_for(Some(path))?, None)
        } else if let Some(guide) = importer_of(path, &search) {
            let settings = resolver.settings_for(Some(&guide))?;
            (resolver.settings_for(Some(path))?.for_import(), Some((guide, settings)))
        } else {
            return Ok(None);
        };
        Ok(Some(Self { path: path.to_owned(), settings, is_scanned, importer }))
    }

    pub(super) fn prompts_in(&self, text: &str) -> Result<Vec<Prompt>> {
        let may_hold_prompts = |format| {
            text.len() as u64 <= MOST_SCANNED_BYTES
                && sieve::may_hold_prompts(text, format, conventions::is_named_for_prompts(&self.path))
        };
        if self.is_scanned && !Format::of(&self.path).is_some_and(may_hold_prompts) {
            return Ok(Vec::new());
        }
        ensure!(text.len() <= MAX_BYTES, TOO_LARGE);
        let decoded = Decoded::new(text.as_bytes(), None)?;
        match prompt::of_text(&Source::File(self.path.clone()), decoded, self.settings.clone()) {
            // Code is broken for most of the time that it is typed, and its own tools say so.
            Err(error) if self.is_scanned && error.is::<Unparsed>() => Ok(Vec::new()),
            prompts => prompts,
        }
    }
}

/// The highest guide whose imports lead to the file.
fn importer_of(path: &Path, search: &Search) -> Option<PathBuf> {
    static IMPORTERS: ByRoot<Option<PathBuf>> = ByRoot::new();
    let here = search.resolver.here();
    let find = || {
        let tree = Tree::of(here)?;
        let is_guide =
            |guide: &&Path| conventions::may_import(guide) && search.would_take(HERE.as_ref(), guide).unwrap_or(false);
        let mut guides: Vec<&Path> = tree.paths().map(Path::new).filter(is_guide).collect();
        guides.sort_by_key(|guide| (guide.iter().count(), *guide));
        let import = |guides: &[&Path]| {
            search.imported_files(guides, &[HERE.into()]).is_ok_and(|files| files.iter().any(|file| file == path))
        };
        // Most files are not imported, and asking of all guides at once is quicker.
        import(&guides).then(|| guides.iter().find(|guide| import(&[guide])).map(PathBuf::from))?
    };
    kind::is_prose(path).then(|| IMPORTERS.get_or(&here.join(path), find))?
}
