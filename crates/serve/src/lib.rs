//! Typed operations, and HTTP and the Model Context Protocol around them.
//!
//! This crate is a part of `hone` and has no public API: any release may change it.

#![doc(hidden)]

pub mod compiler;
pub mod mcp;
mod operations;
mod schemas;
pub mod server;
