//! Which agents read one file, and when.

use std::collections::HashMap;
use std::path::Path;

use super::entry::{Entry, When};
use super::loading::{Extent, Loading};
use super::profile::{Kind, PROFILES};
use super::repository::Repository;
use crate::paths::tree::split;
use crate::text::line_at;

/// The agents that a repository is set up for.
pub struct Audience<'r> {
    repository: &'r Repository,
    /// By the folder in which they start.
    loadings: HashMap<String, Vec<Loading<'r>>>,
}

/// How one agent comes to a file.
pub struct Reader {
    pub agent: &'static str,
    /// Such as "in every session".
    pub occasion: String,
    pub is_loaded: bool,
    /// The line at which it stops reading.
    pub last_line: Option<usize>,
    /// Each import as it is written, with the text that it brings in, that of its own imports too.
    pub imports: Vec<(String, String)>,
}

impl<'r> Audience<'r> {
    pub fn of(repository: &'r Repository) -> Self {
        Self { repository, loadings: HashMap::new() }
    }

    /// An agent is taken to start at the root, or else where the file would have it start.
    pub fn readers(&mut self, file: &Path) -> Vec<Reader> {
        let path = self.repository.path_of(file);
        let Some(real) = self.repository.real(&path) else { return Vec::new() };
        let mut readers: Vec<Reader> = Vec::new();
        for folder in ["", home(&path)] {
            let repository = self.repository;
            let loadings = self.loadings.entry(folder.to_owned()).or_insert_with(|| {
                let agents = PROFILES.agents.iter().filter(|agent| agent.is_set_up(repository, folder));
                agents.map(|agent| Loading::new(agent, repository, folder, Extent::Everything)).collect()
            });
            for loading in loadings.iter() {
                if readers.iter().all(|known| known.agent != loading.agent.title) {
                    readers.extend(reader(repository, loading, &real, folder));
                }
            }
        }
        readers
    }
}

/// The folder of a guide, or the one that holds an agent's own folder.
fn home(path: &str) -> &str {
    path.split_once("/.").map_or(if path.starts_with('.') { "" } else { split(path).0 }, |(folder, _)| folder)
}

fn reader(repository: &Repository, loading: &Loading<'_>, real: &Path, folder: &str) -> Option<Reader> {
    let is_own = |entry: &&Entry| repository.real(&entry.path).as_deref() == Some(real);
    let own = loading.entries.iter().enumerate().filter(|(_, entry)| is_own(entry));
    let (at, entry) = own.min_by_key(|(_, entry)| !entry.is_loaded())?;
    let occasion = match &entry.when {
        _ if entry.listing.is_some() && folder.is_empty() => "when it is used, and its description always".to_owned(),
        _ if entry.listing.is_some() => format!("when it is used, if it starts in {folder}/"),
        When::Always if folder.is_empty() => "in every session".to_owned(),
        When::Always => format!("when it starts in {folder}/"),
        When::OnDemand if entry.importer.is_some() && entry.kind == Kind::Guide && !entry.base.is_empty() => {
            format!("when it works in {}/", entry.base)
        }
        _ => entry.reason.clone(),
    };
    let last_line = entry.cut.map(|cut| line_at(&entry.text, cut));
    let mut imports: Vec<_> =
        entry.imports.iter().map(|it| (entry.text[it.span.clone()].to_owned(), String::new())).collect();
    for imported in &loading.entries {
        if let Some((_, import)) = loading.importers(imported).find(|&(importer, _)| importer == at) {
            imports[import].1 += &loading.sent(imported);
        }
    }
    imports.retain(|(_, text)| !text.is_empty());
    Some(Reader { imports, agent: &loading.agent.title, occasion, is_loaded: entry.is_loaded(), last_line })
}
