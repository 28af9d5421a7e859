//! The hook's files in the user's data folder. Any of them may vanish at any time.

pub mod analytics;
mod clear;
pub mod faults;
mod journal;
pub mod ledger;
pub mod salt;
pub mod sessions;

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};
use fs4::{FileExt, TryLockError};
use jiff::Timestamp;
use prompthone_project::files::{drafts, folders, read};

const LOCK: &str = "hook.lock";
/// Well under the timeout that the hook is installed with.
const LOCK_PATIENCE: Duration = Duration::from_secs(2);

pub struct Store {
    folder: PathBuf,
}

/// The right to change the store, held until it is dropped.
pub struct Locked<'a> {
    store: &'a Store,
    _lock: File,
}

impl Store {
    pub fn locate() -> Result<Self> {
        Ok(Self { folder: folders::data().context("no home folder was found; set HONE_HOME")? })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn lock(&self) -> Result<Locked<'_>> {
        let path = self.folder.join(LOCK);
        let lock = about(&path, || {
            let file = open_private(&path, OpenOptions::new().append(true))?;
            let start = Instant::now();
            loop {
                match FileExt::try_lock(&file) {
                    Ok(()) => return Ok(file),
                    Err(TryLockError::Error(error)) => return Err(error.into()),
                    Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
                }
                ensure!(start.elapsed() < LOCK_PATIENCE, "another process holds the lock");
            }
        })?;
        Ok(Locked { store: self, _lock: lock })
    }
}

impl Locked<'_> {
    /// Fails on a read-only or full disk.
    pub fn try_writing(&self) -> Result<()> {
        about(&self.folder, || Ok(tempfile::tempfile_in(&self.folder).map_err(read::plain_cause)?.write_all(b"\n")?))
    }
}

impl Deref for Locked<'_> {
    type Target = Store;

    fn deref(&self) -> &Store {
        self.store
    }
}

/// The time, in whole seconds.
pub fn now() -> Timestamp {
    let since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    Timestamp::from_second(since_epoch.as_secs().try_into().unwrap_or_default()).unwrap_or_default()
}

/// Names the file in any error.
fn about<T>(path: &Path, work: impl FnOnce() -> Result<T>) -> Result<T> {
    work().with_context(|| path.display().to_string())
}

/// Opens a file, first making it and its folder for the user alone if need be.
fn open_private(path: &Path, options: &mut OpenOptions) -> Result<File> {
    let mut folder = DirBuilder::new();
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
        options.mode(0o600);
        folder.mode(0o700);
    }
    let opened = match (options.create(true).open(path), path.parent()) {
        (Err(error), Some(parent)) if error.kind() == io::ErrorKind::NotFound => {
            folder.recursive(true).create(parent).and_then(|()| options.open(path))
        }
        (opened, _) => opened,
    };
    opened.map_err(read::plain_cause)
}

/// Waits for the disk before it renames, so that even a power cut leaves the old content or the new.
fn write_durably(path: &Path, content: &[u8]) -> Result<()> {
    let draft = drafts::private_path(path);
    let mut file = open_private(&draft, OpenOptions::new().write(true).truncate(true))?;
    let replaced = file.write_all(content).and_then(|()| file.sync_data()).and_then(|()| fs::rename(&draft, path));
    replaced.inspect_err(|_| drop(fs::remove_file(&draft))).map_err(read::plain_cause)
}

fn remove(path: &Path) -> Result<()> {
    about(path, || match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(read::plain_cause(error)),
        _ => Ok(()),
    })
}

/// For sorting, the oldest first. A missing file is the oldest of all.
fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}
