//! `hone serve`, over loopback.

mod abridged;
mod access;
mod client;
mod errors;
mod limits;
mod model_calls;
mod observability;
pub(crate) mod openapi;
mod operations;
mod page;
mod schema;
mod server;
#[cfg(unix)]
mod shutdown;
mod typescript;
