//! Tells from a file's name whether rules for prose may judge it, and rewrite it.

use std::path::Path;

use anyhow::{Result, ensure};

use super::code::{is_code_or_data, lower_case_name};
use super::conventions;
use crate::embedded::Format;

pub(crate) fn is_prose(path: &Path) -> bool {
    let has_prose_extension = conventions::has_prose_extension(Path::new(&lower_case_name(path)));
    (has_prose_extension || conventions::is_instruction_file(path)) && !is_code_or_data(path)
}

/// A write goes through a symlink, so the name behind it counts.
pub fn ensure_writable(path: &Path) -> Result<()> {
    let real = path.is_symlink().then(|| path.canonicalize().ok()).flatten().unwrap_or_else(|| path.to_owned());
    let name = real.file_name().unwrap_or_default().display();
    let is_known = Format::of(path).map_or_else(|| is_prose(&real), |format| Format::of(&real) == Some(format));
    ensure!(is_known, "not written: `{name}` is not a name of a prose file, such as *.md, *.txt or *.prompt");
    Ok(())
}

/// The rules skip code and data whose strings are not read, so they would pass such a file unread.
pub fn is_checkable(path: &Path) -> bool {
    !is_code_or_data(path) || Format::of(path).is_some()
}
