//! The router over real HTTP, against servers that the tests start on loopback.
#![cfg(test)]

mod config;
mod failures;
mod fallback;
mod formats;
mod harness;
mod health;
mod keys;
mod listing;
mod timeouts;
