//! The code that changed together with a prompt. Having changed with it, it is seldom a mere namesake.

mod definitions;
mod echoes;

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::Path;

use prompthone_project::code_changes::{self, ChangedLine};
use prompthone_project::git::Revision;

use self::definitions::Definitions;
use self::echoes::Echoes;
use super::account::Row;
use super::file::File;
use super::repositories::Repositories;

/// In a change of more lines, some match a prompt's words by chance.
const MOST_IN_SMALL_CHANGE: usize = 500;

/// The changed lines of one repository, apart from its prompts.
struct Change {
    lines: Vec<ChangedLine>,
    definitions: Definitions,
    echoes: Echoes,
}

pub(super) struct Companions<'r> {
    repositories: &'r Repositories,
    changes: Vec<Change>,
}

impl<'r> Companions<'r> {
    pub(super) fn of(files: &[File<'_>], repositories: &'r Repositories, revision: &Revision) -> Self {
        let changes = repositories.iter().map(|(root, indexes)| {
            let mut lines = revision.commit_in(root).map(|it| code_changes::since(root, it)).unwrap_or_default();
            let prompts = prompt_lines(indexes.iter().map(|&index| &files[index]));
            lines.retain(|line| {
                let file = root.join(&line.path);
                !prompts.get(&(&*file, line.is_new)).into_iter().flatten().any(|span| span.contains(&line.number))
            });
            Change { definitions: Definitions::of(&lines), echoes: Echoes::of(&lines), lines }
        });
        Self { repositories, changes: changes.collect() }
    }

    fn change(&self, index: usize, file: &File<'_>) -> Option<&Change> {
        Some(&self.changes[self.repositories.number_of(index).filter(|_| !file.texts.contains(&""))?])
    }

    /// The rows about the names whose definitions came, went or changed with the edit, and those names. `is_defined`
    /// tells whether any code defines a name now.
    pub(super) fn names(
        &self,
        index: usize,
        file: &File<'_>,
        is_defined: impl Fn(&str) -> bool,
    ) -> (Vec<Row>, Vec<&str>) {
        self.change(index, file).map(|it| it.definitions.rows(&it.lines, file, is_defined)).unwrap_or_default()
    }

    /// Whether a key of a JSON file got a new line.
    pub(super) fn has_set(&self, index: usize, path: &str, key: &str) -> bool {
        let (lines, key) =
            (self.repositories.number_of(index).map(|it| &self.changes[it].lines), format!("\"{key}\":"));
        lines.into_iter().flatten().any(|line| line.is_new && line.path == path && line.text.trim().starts_with(&key))
    }

    /// The prose in the code that changed with an instruction, apart from the lines that were `told` of.
    pub(super) fn echoes(&self, index: usize, file: &File<'_>, told: &[Row]) -> Vec<Row> {
        self.change(index, file).map(|it| it.echoes.rows(&it.lines, file, told)).unwrap_or_default()
    }
}

/// The lines that prompts take up, by their file and by whether it is the new version.
fn prompt_lines<'f>(
    files: impl Iterator<Item = &'f File<'f>>,
) -> HashMap<(&'f Path, bool), Vec<RangeInclusive<usize>>> {
    let mut lines: HashMap<_, Vec<_>> = HashMap::new();
    for file in files {
        let Some(((_, place), diff)) = file.place.as_ref().zip(file.diff) else { continue };
        for (is_new, prompt) in [false, true].into_iter().zip(&diff.versions) {
            let Some(prompt) = prompt else { continue };
            let [first, last] = [prompt.span().start, prompt.span().end].map(|at| prompt.file.position(at).0);
            lines.entry((&**place, is_new)).or_default().push(first..=last);
        }
    }
    lines
}

fn place(line: &ChangedLine) -> String {
    format!("{}:{}", line.path, line.number)
}
