//! A reader for each format. Each leaves the syntax to a parser that keeps positions.

mod json;
mod program;
mod table;
mod toml;
mod yaml;

use std::fmt;
use std::ops::Range;

use super::{Format, Outline};
use crate::encoding::without_mark;
use crate::text::line_at;

/// Further down, a reader would overflow its stack.
const MOST_LEVELS: usize = 200;

/// A file is not in the format that its name says.
#[derive(Debug)]
pub struct Unparsed {
    format: Format,
    line: usize,
    cause: String,
}

impl fmt::Display for Unparsed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "does not parse as {} (line {}: {})", self.format.title(), self.line, self.cause)
    }
}

impl std::error::Error for Unparsed {}

/// The byte at which a reader gave up, and why.
struct Fault(usize, String);

impl Fault {
    fn too_deep(at: usize) -> Self {
        Self(at, format!("over {MOST_LEVELS} levels deep"))
    }
}

/// `idle` are blocks of a program that need not be read.
pub(crate) fn read(format: Format, file: &str, idle: &[Range<usize>]) -> Result<Outline, Unparsed> {
    let start = file.len() - without_mark(file).len();
    let outline = match format {
        Format::Python | Format::TypeScript | Format::Tsx => {
            // The blocks are only a guess, so an error may be theirs.
            program::read(format, file, idle)
                .or_else(|fault| if idle.is_empty() { Err(fault) } else { program::read(format, file, &[]) })
        }
        Format::Yaml => yaml::read(file, start),
        Format::Toml => toml::read(file, start),
        Format::Json => json::read(file, start),
        Format::JsonLines => json::read_lines(file, start),
        Format::Table(separator) => table::read(file, start, separator),
    };
    outline.map_err(|Fault(at, cause)| Unparsed { format, line: line_at(file, at.min(file.len())), cause })
}
