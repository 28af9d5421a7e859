//! Everything that touches the file system.

pub(crate) mod conventions;
pub(crate) mod folders;
pub(crate) mod globs;
pub(crate) mod locator;
pub(crate) mod read;
pub(crate) mod walk;
pub(crate) mod write;
