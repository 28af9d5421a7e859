//! Turns results into styled text for people. Whatever came from a prompt passes through `text::visible` first.

pub(crate) mod diagnostic;
pub(crate) mod diff;
pub(crate) mod html;
pub(crate) mod list;
pub(crate) mod markdown;
pub(crate) mod money;
pub(crate) mod score;
pub(crate) mod style;
pub(crate) mod text;
pub(crate) mod tokens;
pub(crate) mod verdict;
pub(crate) mod wrap;
