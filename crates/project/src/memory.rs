//! What is found out once about a whole project, such as its list of files, and is then shared by all its prompts.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

static TIMES_FORGOTTEN: AtomicUsize = AtomicUsize::new(0);

/// Makes the next check look at the disk again. A command ends before that matters, but a server does not.
pub fn forget_projects() {
    TIMES_FORGOTTEN.fetch_add(1, Ordering::Relaxed);
}

/// The values, with the count of `TIMES_FORGOTTEN` at which they were found. Paths compare slowly, step by step.
pub(crate) struct ByRoot<T>(Mutex<(usize, BTreeMap<OsString, T>)>);

impl<T: Clone> ByRoot<T> {
    pub(crate) const fn new() -> Self {
        Self(Mutex::new((0, BTreeMap::new())))
    }

    pub(crate) fn get_or(&self, root: &Path, find: impl FnOnce() -> T) -> T {
        let (found_at, values) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let now = TIMES_FORGOTTEN.load(Ordering::Relaxed);
        if std::mem::replace(found_at, now) != now {
            values.clear();
        }
        match values.get(root.as_os_str()) {
            Some(known) => known.clone(),
            None => values.entry(root.into()).or_insert_with(find).clone(),
        }
    }
}
