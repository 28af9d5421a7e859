//! What a caller can choose.

use crate::{Language, RuleSet, TokenCounter};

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
    /// Flag every pronoun and vague word, even where the prompt supplies its referent, and hold an instruction file
    /// to the same style as a request.
    pub strict: bool,
    /// The text is known to hold standing instructions, as an `AGENTS.md` does, and not a request for one answer.
    pub instruction_file: bool,
    /// Finds pasted code among the caller's files.
    pub code_locator: Option<&'a dyn CodeLocator>,
    /// Looks up the paths that the prompt names. Without it, `missing-path` finds nothing.
    pub path_finder: Option<&'a dyn PathFinder>,
    /// Counts the tokens that a fault costs. Without it, `cache-breaker` estimates them from the text's length.
    pub token_counter: Option<&'a (dyn TokenCounter + Sync)>,
    /// The findings that are quibbles will not be shown, so a rule need not look for them.
    pub(crate) drops_quibbles: bool,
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

/// Looks up paths in the project that a prompt belongs to.
///
/// A path has forward slashes and is never absolute. One that starts with `./` or `../` is meant from the prompt's own
/// folder; any other may also be the end of a longer path.
pub trait PathFinder: Sync {
    /// What the project has at `path`.
    fn find(&self, path: &str) -> PathStatus;

    /// How many lines a file that is [`Present`](PathStatus::Present) has, if that can be told.
    fn count_lines(&self, path: &str) -> Option<usize>;

    /// Whether the prompt describes this very project, as its `AGENTS.md` does and a portable skill need not. Less
    /// evidence is then needed that a path belongs here.
    fn owns_prompt(&self) -> bool {
        false
    }

    /// Whether the project's history is long enough to show that a path which is not [`Gone`](PathStatus::Gone) was
    /// never there.
    fn knows_history(&self) -> bool {
        false
    }

    /// Whether the prompt is meant to be installed in other projects, so that a path with no tie to it is theirs.
    fn ships_prompt(&self) -> bool {
        false
    }
}

/// What a project has at a path.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathStatus {
    /// A file or a folder.
    Present,
    /// Nothing, though the project is known to have had it. With what it has become, as for [`Near`](Self::Near).
    Gone(Option<String>),
    /// Nothing, but this is very likely what it has become, spelt as the prompt should spell it.
    Near(String),
    /// Nothing, though the path starts in one of the project's folders.
    Missing,
    /// Nothing, and no sign that the path was ever the project's.
    Foreign,
    /// There is no telling: the path is ignored, generated or outside the project.
    Unknown,
}
