//! Empties the store.

use anyhow::Result;
use prompthone_project::files::drafts;

use super::{Locked, analytics, faults, ledger, remove, salt, sessions};

impl Locked<'_> {
    /// Deletes all that the hook has stored. Other files share the folder when `HONE_HOME` is set.
    pub fn clear(&self) -> Result<()> {
        let files = [ledger::path(self), analytics::path(self), faults::path(self), salt::path(self)];
        files
            .into_iter()
            .flat_map(|file| [drafts::private_path(&file), file])
            .chain(ledger::set_aside_copies(self))
            .chain(sessions::files(self))
            .try_for_each(|path| remove(&path))
    }
}
