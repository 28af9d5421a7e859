//! All that asks a language model.
//!
//! This crate is a part of `hone` and has no public API: any release may change it.

#![doc(hidden)]

mod blocking;
mod compile;
mod confirm;
mod enhance;
mod models;
mod request;
pub mod testing;
mod unanswered;

pub use blocking::BlockingModels;
pub use compile::Note;
pub use models::{ModelTables, Models};
pub use unanswered::Unanswered;
