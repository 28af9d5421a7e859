//! Which instruction files each coding agent loads from a repository.

pub mod audience;
pub mod entry;
pub(crate) mod front_matter;
pub(crate) mod imports;
pub mod loading;
pub(crate) mod markdown;
pub mod profile;
pub mod repository;
