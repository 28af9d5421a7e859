//! The results that the command line, the HTTP server and MCP share, so that their JSON cannot drift apart.

pub(crate) mod check;
pub(crate) mod compiler;
pub(crate) mod count;
pub(crate) mod refine;
