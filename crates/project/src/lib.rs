//! Settings, discovery, git, and the reading and writing of prompts in files.
//!
//! This crate is a part of `hone` and has no public API: any release may change it.

#![doc(hidden)]

pub mod agents;
pub mod checking;
pub mod code_changes;
pub mod code_names;
pub mod config;
pub mod counting;
pub mod discovery;
pub mod editing;
mod embedded;
pub mod encoding;
pub mod files;
pub mod git;
pub mod memory;
pub mod mentions;
pub mod origins;
pub mod parallel;
mod paths;
mod positions;
pub mod prices;
pub mod prompt;
pub mod python_imports;
pub mod record;
pub mod results;
pub mod rewriting;
mod rules;
pub mod settings;
pub mod source;
pub mod text;
mod tracked;

pub use rules::missing_command::{Script, scripts};
