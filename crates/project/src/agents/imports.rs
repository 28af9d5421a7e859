//! Finds a file's `@path` imports, and what each leads to, as its agent does.

use std::ops::Range;

use super::markdown;
use super::profile::ImportSyntax;
use super::repository::{Repository, resolved};
use crate::files::folders;
use crate::paths::tree::split;

/// Claude Code passes over these at the end of a path.
pub(crate) const PUNCTUATION: [char; 7] = [',', '.', ';', ':', '?', '!', ')'];

#[derive(Clone)]
pub(crate) struct Import {
    /// With its `@`.
    pub(crate) span: Range<usize>,
    /// As the agent reads it.
    pub(crate) written: String,
    pub(crate) target: Target,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Target {
    File(String),
    Folder,
    /// With the path at which it was looked for.
    Missing(String),
    /// Beyond the repository, and so not looked at.
    Outside,
}

pub(crate) fn find(repository: &Repository, path: &str, text: &str, syntax: ImportSyntax) -> Vec<Import> {
    if !text.contains('@') {
        return Vec::new();
    }
    let runs = match syntax {
        ImportSyntax::Markdown => markdown::prose(text),
        ImportSyntax::Words => outside_backticks(text),
    };
    let (folder, _) = split(path);
    let mut imports = Vec::new();
    for run in runs {
        let source = &text[run.clone()];
        for (at, _) in source.match_indices('@') {
            let before = if syntax == ImportSyntax::Markdown { &source[..at] } else { &text[..run.start + at] };
            if before.is_empty() || before.ends_with(char::is_whitespace) {
                let start = run.start + at;
                imports.extend(match syntax {
                    ImportSyntax::Markdown => in_markdown(repository, folder, &text[..run.end], start),
                    ImportSyntax::Words => as_word(repository, folder, text, start),
                });
            }
        }
    }
    imports
}

fn in_markdown(repository: &Repository, folder: &str, text: &str, start: usize) -> Option<Import> {
    let rest = &text[start + 1..];
    let mut ends = rest.match_indices(char::is_whitespace).map(|(end, _)| end);
    let whole = &rest[..ends.find(|&end| !rest[..end].ends_with('\\')).unwrap_or(rest.len())];
    let path = whole
        .split('#')
        .next()
        .filter(|path| path.starts_with(|c: char| c.is_alphanumeric() || "./~_-".contains(c)))?;
    let import = |path: &str| {
        let written = path.replace("\\ ", " ");
        Import { span: start..start + 1 + path.len(), target: target(repository, folder, &written), written }
    };
    let exact = Some(import(path)).filter(|import| matches!(import.target, Target::File(_)));
    exact.or_else(|| Some(import(path.trim_end_matches(PUNCTUATION)))).filter(|import| !import.written.is_empty())
}

fn as_word(repository: &Repository, folder: &str, text: &str, start: usize) -> Option<Import> {
    let word = text[start + 1..].split(char::is_whitespace).next()?;
    word.starts_with(|c: char| c.is_ascii_alphabetic() || "./".contains(c)).then(|| Import {
        span: start..start + 1 + word.len(),
        written: word.to_owned(),
        target: target(repository, folder, word),
    })
}

fn target(repository: &Repository, folder: &str, written: &str) -> Target {
    let is_absolute = written.starts_with(['/', '~']) || folder.starts_with('/');
    let path = match resolved(folder, written).filter(|_| !is_absolute) {
        Some(path) => path,
        None if !repository.reads_outside() => return Target::Outside,
        None => {
            let in_home = written.strip_prefix("~/").and_then(|rest| Some(folders::home()?.join(rest)));
            let place = in_home.unwrap_or_else(|| repository.root.join(folder).join(written));
            repository.path_of(&place.canonicalize().unwrap_or(place))
        }
    };
    match () {
        _ if repository.is_file(&path) => Target::File(path),
        _ if repository.has(&path) => Target::Folder,
        _ if repository.withholds(&path) => Target::Outside,
        _ => Target::Missing(path),
    }
}

/// A run of backticks opens code, and the next run that is as long closes it.
fn outside_backticks(text: &str) -> Vec<Range<usize>> {
    let (mut runs, mut start) = (Vec::new(), 0);
    let mut from = 0;
    // A run that is never closed shows that no longer one is.
    let mut unclosed = usize::MAX;
    while let Some(opening) = text[from..].find('`').map(|at| from + at) {
        let length = text[opening..].len() - text[opening..].trim_start_matches('`').len();
        from = opening + length;
        match (length < unclosed).then(|| text[from..].find(&text[opening..from])).flatten() {
            Some(closing) => {
                runs.push(start..opening);
                from += closing + length;
                start = from;
            }
            None => unclosed = unclosed.min(length),
        }
    }
    runs.push(start..text.len());
    runs
}
