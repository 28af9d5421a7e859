//! Everything that touches the file system.

pub(crate) mod conventions;
pub(crate) mod drafts;
pub(crate) mod finder;
pub(crate) mod folders;
pub(crate) mod globs;
pub(crate) mod locator;
mod nearest;
pub(crate) mod read;
mod tree;
pub(crate) mod walk;
pub(crate) mod write;
