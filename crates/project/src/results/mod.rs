//! The results that the command line, the HTTP server and MCP share, so that their JSON cannot drift apart.

pub mod basis;
pub mod check;
pub mod compile;
pub mod context;
pub mod cost;
pub mod count;
pub mod diff;
pub mod refine;
