//! What the commands and the Python imports that an edit brought would do in the repository.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::path::Path;

use prompthone_core::internal::{hide_secrets, quoted_code};
use prompthone_project::agents::repository::Repository;
use prompthone_project::python_imports::{self, Import};
use prompthone_project::text::head;
use prompthone_project::{Script, scripts};

use super::account::Row;
use super::file::File;
use super::text::{line_list, listed};

/// For each label.
const MOST_ROWS: usize = 4;
/// Each costs the reading of a module.
const MOST_IMPORTS: usize = 100;
const SCRIPT_CHARACTERS: usize = 240;

/// The rows, and the scripts that the old words named and that still exist. `has_changed` tells whether a script of a
/// manifest changed with the prompt.
pub(super) fn rows<'f>(file: &'f File<'_>, has_changed: impl Fn(&str, &str) -> bool) -> (Vec<Row>, Vec<&'f str>) {
    let Some((root, place)) = file.place.as_ref().filter(|_| !file.texts[1].is_empty()) else {
        return Default::default();
    };
    let (rows, living) = commands(file, place.parent().unwrap_or(root), has_changed);
    ([rows, imports(file, root)].concat(), living)
}

/// A new one that does not exist is for `check` to judge.
fn commands<'f>(
    file: &'f File<'_>,
    folder: &Path,
    has_changed: impl Fn(&str, &str) -> bool,
) -> (Vec<Row>, Vec<&'f str>) {
    let (repository, home) = Repository::around(folder, false);
    let [old, new] = [0, 1].map(|side| edited_scripts(file, side, &repository, &home));
    let has_changed = |it: &&Script<'_>| it.definition.as_ref().is_some_and(|(path, _)| has_changed(path, it.words[1]));
    let mut known: HashSet<&str> = old.iter().filter(|it| !has_changed(it)).map(|script| script.words[1]).collect();
    let (mut rows, mut rest) = (Vec::new(), Vec::new());
    for Script { words: [program, name], definition } in new.into_iter().filter(|it| known.insert(it.words[1])) {
        match definition {
            Some((manifest, line)) if rows.len() < MOST_ROWS => {
                let line = head(&hide_secrets(&line), SCRIPT_CHARACTERS);
                rows.push(("script", format!("`{name}` in {manifest}: {line}")));
            }
            Some(_) => rest.push(format!("`{name}`")),
            None => rest.push(format!("`{program} {name}`")),
        }
    }
    rows.extend((!rest.is_empty()).then(|| ("scripts", format!("that exist: {}", listed(rest)))));
    (rows, old.iter().map(|script| script.words[1]).collect())
}

/// Those that one version names in a passage that changed.
fn edited_scripts<'f>(file: &'f File<'_>, side: usize, repository: &Repository, home: &str) -> Vec<Script<'f>> {
    let ends: BTreeMap<usize, usize> = file.passages(side).map(|passage| (passage.start, passage.end)).collect();
    if ends.is_empty() {
        return Vec::new();
    }
    let is_edited = |span: Range<usize>| ends.range(..span.end).next_back().is_some_and(|(_, &end)| end > span.start);
    let text = &file.quoted[side].whole;
    // A whole block is read, since an earlier line may have changed the folder.
    let code = quoted_code(text).into_iter().filter(|code| is_edited(code.span.clone())).map(|code| &text[code.span]);
    // That leaves out the code in a ban or an example.
    let spans =
        ends.iter().flat_map(|(&start, &end)| text.get(start..end).unwrap_or_default().split('`').skip(1).step_by(2));
    let mut found = scripts(repository, home, code.chain(spans));
    found.retain(|script| {
        let start = script.words[1].as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        is_edited(start..start.saturating_add(1))
    });
    found
}

fn imports(file: &File<'_>, root: &Path) -> Vec<Row> {
    let (mut rows, mut sound, mut told) = (Vec::new(), Vec::new(), HashSet::new());
    for (side, label, place) in [(1, "broken example", "line"), (0, "stale example", "old line")] {
        let (own, other) = (&file.quoted[side], &file.quoted[1 - side]);
        let mut known: HashSet<&str> = other.whole.lines().map(str::trim).collect();
        let lines = own.numbered_lines();
        let lines = lines.filter(|(_, line)| line.starts_with("from ") && known.insert(line)).take(MOST_IMPORTS);
        let faults = lines.filter_map(|(number, line)| {
            let fault = match python_imports::judge(root, line)? {
                Import::Works => {
                    sound.extend((side == 1).then_some(number));
                    return None;
                }
                Import::NoModule(module) => format!("there is no module `{module}`"),
                Import::NoNames(path, names) => format!("{path} has no `{}`", names.join("`, `")),
            };
            told.insert(fault.clone()).then(|| (label, format!("{place} {number}: {fault}")))
        });
        rows.extend(faults.take(MOST_ROWS));
    }
    let sound = (!sound.is_empty()).then(|| format!("the code has what is imported on {}", line_list(sound)));
    rows.extend(sound.map(|row| ("sound example", row)));
    rows
}
