//! Whether `hone check .` would take a file, and with which settings.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::config::{ConfigFiles, Layer};
use crate::discovery::{Search, SearchFlags};
use crate::files::{conventions, kind};
use crate::memory::ByRoot;
use crate::paths::tree::Tree;
use crate::settings::{Resolver, Settings};

pub(super) const HERE: &str = ".";

#[derive(Clone)]
pub struct Place {
    pub(super) path: PathBuf,
    pub(super) settings: Settings,
    /// The guide that makes the file a prompt by importing it. The two are checked together.
    pub(super) importer: Option<(PathBuf, Settings)>,
}

impl Place {
    /// `path` is from the current folder. It fails if the configuration is broken.
    pub fn of(path: &Path, config: &ConfigFiles) -> Result<Option<Self>> {
        let resolver = Resolver::new(config, Layer::default())?;
        let search = Search { resolver: &resolver, flags: SearchFlags::default() };
        let (settings, importer) = if search.would_take(HERE.as_ref(), path)? {
            (resolver.settings_for(Some(path))?, None)
        } else if let Some(guide) = importer_of(path, &search) {
            let settings = resolver.settings_for(Some(&guide))?;
            (resolver.settings_for(Some(path))?.for_import(), Some((guide, settings)))
        } else {
            return Ok(None);
        };
        Ok(Some(Self { path: path.to_owned(), settings, importer }))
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
