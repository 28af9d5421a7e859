//! Which of the files that are named as versions of one prompt an edit reached.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use super::account::Row;
use super::file::File;
use super::text::listed;
use super::{hunks, names};

/// A shorter line may be in two files by chance, and so may a tag or a heading.
const SHORTEST_LINE: usize = 15;

/// Each file's index and name.
type Family<'f> = Vec<(usize, &'f str)>;

/// A row for the first edited file of each family, such as `system.md`, `system_fast.md` and `system.tr.md`.
pub(super) fn rows(files: &[File<'_>]) -> HashMap<usize, Row> {
    let row = |((_, stem), members): ((&Path, &str), Family<'_>)| {
        let all = Some(members.len()).filter(|&all| all > 1)?;
        let (edited, rest): (Family<'_>, Family<'_>) = members.iter().partition(|it| files[it.0].diff.is_some());
        let first = edited.iter().map(|it| it.0).filter(|&index| !files[index].changes().is_empty()).min()?;
        let part = EditedPart::of(&files[first]);
        let behind = rest.iter().filter(|it| part.is_in(files[it.0].texts[1])).map(|it| it.1.to_owned());
        let (behind, count) = (Vec::from_iter(behind), edited.len());
        let text = match (rest.len(), behind.len()) {
            (0, _) if all == 2 => format!("both files named `{stem}*` changed"),
            (0, _) => format!("all {all} files named `{stem}*` changed"),
            (_, 0) => format!("{count} of the {all} files named `{stem}*` changed; no other has the edited lines"),
            _ => format!(
                "{count} of the {all} files named `{stem}*` changed; not {}, with the same lines",
                listed(behind)
            ),
        };
        Some((first, ("variants", text)))
    };
    families(files).into_iter().filter_map(row).collect()
}

/// By their folder and the name that the others start with.
fn families<'f>(files: &'f [File<'_>]) -> BTreeMap<(&'f Path, &'f str), Family<'f>> {
    let wholes = files.iter().enumerate().filter(|(_, file)| file.prompt.name().is_none() && !file.texts[1].is_empty());
    let named = wholes.filter(|(_, file)| !file.prompt.settings.is_instruction_file()).filter_map(|(index, file)| {
        let (_, place) = file.place.as_ref()?;
        Some(((place.parent()?, place.file_stem()?.to_str()?), (index, place.file_name()?.to_str()?)))
    });
    let named: BTreeMap<(&Path, &str), (usize, &str)> = named.collect();
    let mut families: BTreeMap<_, Family<'_>> = BTreeMap::new();
    for (&(folder, stem), &member) in &named {
        let mut starts = stem.match_indices(['_', '-', '.']).map(|(end, _)| &stem[..end]);
        let eldest = starts.find(|start| named.contains_key(&(folder, start))).unwrap_or(stem);
        families.entry((folder, eldest)).or_default().push(member);
    }
    families
}

/// What shows that another file would take the same edit.
struct EditedPart<'f> {
    /// For each stretch that differs: the lines that went, or else the two around it, and those that came.
    stretches: Vec<(Vec<&'f str>, Vec<&'f str>)>,
    lost_names: HashSet<&'f str>,
}

impl<'f> EditedPart<'f> {
    fn of(file: &'f File<'_>) -> Self {
        let [was, is] = file.texts.map(|text| text.lines().map(str::trim).collect::<Vec<_>>());
        let stretch = |hunk: similar::DiffOp| {
            let old = hunk.old_range();
            let old = if old.is_empty() { old.start.saturating_sub(1)..old.end + 1 } else { old };
            let is_telling = |line: &&str| line.len() >= SHORTEST_LINE && line.contains(' ') && !line.starts_with('#');
            let telling = |lines: &[&'f str]| lines.iter().copied().filter(is_telling).collect();
            let old = was.get(old.start..old.end.min(was.len())).unwrap_or_default();
            (telling(old), telling(is.get(hunk.new_range()).unwrap_or_default()))
        };
        let [old, new] = file.texts.map(|text| HashSet::<&str>::from_iter(names::words(text)));
        let lost_names = old.difference(&new).copied().filter(|word| names::is_code_name(word)).collect();
        Self { stretches: hunks::of(&file.quoted).into_iter().map(stretch).collect(), lost_names }
    }

    fn is_in(&self, text: &str) -> bool {
        let lines: HashSet<&str> = text.lines().map(str::trim).collect();
        let is_due = |(old, new): &(Vec<&str>, Vec<&str>)| {
            let had = new.iter().filter(|line| lines.contains(*line)).count();
            old.iter().any(|line| lines.contains(line)) && (had == 0 || 2 * had < new.len())
        };
        self.stretches.iter().any(is_due) || names::words(text).any(|word| self.lost_names.contains(word))
    }
}
