//! Everything that touches the file system.

pub(crate) mod conventions;
pub(crate) mod drafts;
pub(crate) mod finder;
pub(crate) mod folders;
pub(crate) mod globs;
mod history;
pub(crate) mod identity;
pub(crate) mod kind;
pub(crate) mod left_out;
pub(crate) mod locator;
mod nearest;
mod place;
pub(crate) mod read;
pub(crate) mod tracked;
mod tree;
pub(crate) mod walk;
pub(crate) mod write;
