//! Typed operations, HTTP and the Model Context Protocol around them, and the language server.
//!
//! This crate is a part of `hone` and has no public API: any release may change it.

#![doc(hidden)]

pub mod compiler;
pub mod lsp;
pub mod mcp;
mod operations;
mod schemas;
pub mod server;
