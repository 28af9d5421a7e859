//! The coding-agent hook and its ledger.

mod conversation;
mod first_message;
#[cfg(unix)]
mod install;
mod learning;
mod ledger;
mod referents;
mod replies;
mod resilience;
mod secrets;
mod transcripts;

pub(crate) use conversation::{LEDGER, context};
