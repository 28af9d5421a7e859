//! The palette. `{STYLE}` starts a style and `{STYLE:#}` ends it.

use anstyle::{AnsiColor, Style};

pub(crate) const STRONG: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();
pub(crate) const ADDED: Style = AnsiColor::Green.on_default();
pub(crate) const REMOVED: Style = AnsiColor::Red.on_default();
pub(crate) const GOOD: Style = ADDED.bold();
pub(crate) const NOTE: Style = AnsiColor::Blue.on_default().bold();
pub(crate) const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const BAD: Style = REMOVED.bold();
