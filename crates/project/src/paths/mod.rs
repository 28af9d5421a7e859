//! Looks for the paths that a prompt names, in the working tree and in its history.

pub(crate) mod finder;
mod history;
mod nearest;
mod place;
mod tree;
