//! Everything that touches the file system.

pub mod code;
pub(crate) mod conventions;
pub mod drafts;
pub mod folders;
pub mod globs;
pub(crate) mod identity;
pub mod kind;
pub mod left_out;
pub(crate) mod listing;
pub(crate) mod locator;
pub mod read;
pub mod walk;
pub mod write;

pub use conventions::may_import;
