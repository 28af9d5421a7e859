//! Tells, far faster than a parser, whether a file may hold a prompt, and where. It errs towards yes.

mod blocks;
mod data;
mod lexer;
mod program;
mod signs;

use std::ops::Range;

use super::Format;
use super::evidence::marks::PREFIX;

/// A shorter file is soon parsed, and then any error in it is seen.
const LEAST_SKIMMED_BYTES: usize = 4096;

/// `is_placed` if the file's name or folder says that it holds prompts.
pub(crate) fn may_hold_prompts(file: &str, format: Format, is_placed: bool) -> bool {
    is_placed
        || is_marked(file)
        || match format.is_program() {
            true => program::survey(file, format).is_none_or(|survey| survey.has_evidence),
            false => data::has_evidence(file, format) && !(format == Format::Yaml && data::is_template(file)),
        }
}

/// The blocks of a program that a parser can pass over, in order. Without them, it is still a program.
pub(crate) fn idle_blocks(file: &str, format: Format, is_placed: bool) -> Vec<Range<usize>> {
    let is_skimmed = format.is_program() && file.len() >= LEAST_SKIMMED_BYTES && !is_placed && !is_marked(file);
    let survey = is_skimmed.then(|| program::survey(file, format)).flatten();
    survey.map(|survey| blocks::without_places(file, format, &survey)).unwrap_or_default()
}

fn is_marked(file: &str) -> bool {
    let mut comments = memchr::memmem::find_iter(file.as_bytes(), PREFIX);
    comments.any(|at| file[at + PREFIX.len()..].trim_start().starts_with("prompt"))
}
