//! Everything that touches the file system.

pub(crate) mod conventions;
pub(crate) mod locator;
pub(crate) mod read;
mod walk;
pub(crate) mod write;
