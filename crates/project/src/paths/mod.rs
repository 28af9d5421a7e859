//! Looks for the paths that a prompt names, in the working tree and in its history.

pub(crate) mod finder;
mod history;
pub(crate) mod nearest;
pub(crate) mod place;
pub(crate) mod runtime;
pub(crate) mod tree;
