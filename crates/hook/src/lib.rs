//! The hook for coding agents, its ledger and its installation.
//!
//! This crate is a part of `hone` and has no public API: any release may change it.

#![doc(hidden)]

pub mod event;
pub mod install;
pub mod learning;
pub mod store;
