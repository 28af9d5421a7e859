//! Where the hook's files are, and whether it can use them.

use std::path::Path;

use anyhow::Result;
use prompthone_hook::store::{Store, analytics, ledger};
use prompthone_project::text::counted;

use super::section::{Health, Section};

pub(super) fn examine(store: &Store) -> Section {
    let mut section = Section::new("Data");
    // A hook that cannot write cannot record that either, so this has to try for itself.
    let writable = store.lock().and_then(|store| store.try_writing());
    section.add_result("folder", writable.map(|()| (Health::Ok, store.folder().display().to_string())));
    if section.has_problem() && !store.folder().is_dir() {
        return section;
    }
    section.add_result("ledger", ledger_state(store));
    section.add_result("analytics", analytics_state(store));
    for copy in ledger::set_aside_copies(store).filter(|copy| copy.exists()) {
        section.add("set aside", Health::Warning, copy.display());
    }
    section
}

fn ledger_state(store: &Store) -> Result<(Health, String)> {
    Ok(described(&ledger::path(store), &counted(ledger::read(store)?.resolution_count, "resolution")))
}

fn analytics_state(store: &Store) -> Result<(Health, String)> {
    let lines = analytics::read(store)?;
    let latest = lines.iter().map(|line| line.timestamp).max().map(|time| format!(", the latest at {time}"));
    Ok(described(&analytics::path(store), &(counted(lines.len(), "message") + &latest.unwrap_or_default())))
}

fn described(path: &Path, content: &str) -> (Health, String) {
    let shown = path.display();
    if path.exists() {
        (Health::Ok, format!("{shown}: {content}"))
    } else {
        (Health::Absent, format!("none at {shown}"))
    }
}
