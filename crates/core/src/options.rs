//! What a caller can choose.

use crate::{Language, RuleSet};

/// Settings for [`refine`](crate::refine()) and [`check`](crate::check()). Start from the default, then set fields.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// The rules to run; all by default.
    pub rules: RuleSet,
    /// The language of every sentence. By default each sentence is judged on its own.
    pub language: Option<Language>,
    /// Also apply fixes that may shift the meaning.
    pub unsafe_fixes: bool,
    /// Flag every pronoun and vague word, even where the prompt supplies its referent.
    pub strict: bool,
    /// The text is known to hold standing instructions, as an `AGENTS.md` does, and not a request for one answer.
    pub instruction_file: bool,
    /// Finds pasted code among the caller's files.
    pub code_locator: Option<&'a dyn CodeLocator>,
}

/// Looks for pasted code in a working tree, since the engine itself reads no files.
pub trait CodeLocator: Sync {
    /// Where `code`, the content of a fenced block, stands. `likely_path` is a guess that is worth trying first.
    fn locate(&self, code: &str, likely_path: Option<&str>) -> Option<CodeLocation>;
}

/// Lines of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct CodeLocation {
    /// As the prompt should name it.
    pub path: String,
    /// Counted from 1.
    pub first_line: usize,
    /// Inclusive.
    pub last_line: usize,
}

impl CodeLocation {
    /// The lines from `first_line` to `last_line` of `path`.
    pub fn new(path: String, first_line: usize, last_line: usize) -> Self {
        Self { path, first_line, last_line }
    }
}
