//! Which of the files that are named as versions of one prompt an edit reached.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::account::Row;
use super::file::File;
use super::names;
use super::text::listed;

/// Each costs a search of the other files.
const MOST_SOUGHT: usize = 50;

/// A row for the first edited file of each family, such as `system.md`, `system_fast.md` and `system.tr.md`.
pub(super) fn rows(files: &[File<'_>]) -> HashMap<usize, Row> {
    let wholes = files.iter().enumerate().filter(|(_, file)| file.prompt.name().is_none() && !file.texts[1].is_empty());
    let named = wholes.filter(|(_, file)| !file.prompt.settings.is_instruction_file()).filter_map(|(index, file)| {
        let (_, place) = file.place.as_ref()?;
        Some(((place.parent()?, place.file_stem()?.to_str()?), (index, place.file_name()?.to_str()?)))
    });
    let named: BTreeMap<(&Path, &str), (usize, &str)> = named.collect();
    let mut families: BTreeMap<(&Path, &str), Vec<(usize, &str)>> = BTreeMap::new();
    for (&(folder, stem), &member) in &named {
        let mut starts = stem.match_indices(['_', '-', '.']).map(|(end, _)| &stem[..end]);
        let eldest = starts.find(|start| named.contains_key(&(folder, start))).unwrap_or(stem);
        families.entry((folder, eldest)).or_default().push(member);
    }
    let row = |((_, stem), members): ((&Path, &str), Vec<(usize, &str)>)| {
        let (edited, rest): (Vec<_>, Vec<_>) = members.iter().partition(|(index, _)| files[*index].diff.is_some());
        let first = edited.iter().map(|(index, _)| *index).filter(|&index| !files[index].changes().is_empty()).min()?;
        let (all, left) = (members.len(), listed(rest.iter().map(|(_, name)| (*name).to_owned()).collect()));
        let text = match rest.len() {
            0 if all == 2 => format!("both files named `{stem}*` changed"),
            0 => format!("all {all} files named `{stem}*` changed"),
            _ => format!("{} of the {all} files named `{stem}*` changed; not {left}", edited.len()),
        };
        let own = &files[first];
        let went: Vec<&str> =
            own.changes().iter().flat_map(|it| &it.before).map(|it| own.quoted[0].quote(it)).collect();
        let is_shared = |words: &&str| {
            let lost = names::words(words).filter(|word| names::is_code_name(word) && !own.texts[1].contains(word));
            let has = |part: &str| rest.iter().any(|(index, _)| files[*index].texts[1].contains(part));
            lost.take(MOST_SOUGHT).chain([*words]).any(has)
        };
        let is_apart = !rest.is_empty() && (1..=MOST_SOUGHT).contains(&went.len()) && !went.iter().any(is_shared);
        let text = text + if is_apart { ", where the old words do not stand" } else { "" };
        (all > 1).then_some((first, ("variants", text)))
    };
    families.into_iter().filter_map(row).collect()
}
