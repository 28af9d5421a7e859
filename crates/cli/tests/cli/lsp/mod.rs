//! `hone lsp` on the wire. `scripts/test-editors` runs it in real editors.

mod actions;
mod diagnostics;
mod editor;
mod following;
mod protocol;
mod strings;
