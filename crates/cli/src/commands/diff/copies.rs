//! What the other prompt files have of a file's changes: text that moved there, and copies that an edit passed by.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::account::Row;
use super::elsewhere::Library;
use super::entries::{Entry, whole};
use super::file::File;
use super::sections::Section;
use super::text::{Text, is_import, line_list, listed};

/// For each label.
const MOST_ROWS: usize = 3;

/// How another file stands to a change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    HasOld,
    LacksNew,
    HadNew,
    /// It had the words that the edit arrived at.
    HadEdit,
}

pub(super) struct Copies<'d> {
    files: &'d [File<'d>],
    /// At the revision, and now.
    libraries: OnceCell<[Library; 2]>,
    by_text: OnceCell<[HashMap<&'d str, Vec<usize>>; 2]>,
}

impl<'d> Copies<'d> {
    pub(super) fn of(files: &'d [File<'d>]) -> Self {
        Self { files, libraries: OnceCell::new(), by_text: OnceCell::new() }
    }

    /// The other files that have the words, at the revision or now.
    fn holders(&self, index: usize, time: usize, words: &str) -> Vec<usize> {
        let libraries = self
            .libraries
            .get_or_init(|| [0, 1].map(|side| Library::of(self.files.iter().map(|file| file.texts[side]))));
        let mut holders = libraries[time].holders(words).unwrap_or_default();
        holders.retain(|&holder| holder != index);
        holders
    }

    /// The prompts that have the very same text as an edited one, and those that had it until the edit.
    pub(super) fn wholes(&self, index: usize) -> Vec<Row> {
        let own = self.files[index].texts;
        let files_by_text = |side: usize| {
            let mut found: HashMap<_, Vec<_>> = HashMap::new();
            self.files.iter().enumerate().for_each(|(at, file)| found.entry(file.texts[side]).or_default().push(at));
            found
        };
        let by_text = self.by_text.get_or_init(|| [0, 1].map(files_by_text));
        let equals = [0, 1].into_iter().filter_map(|side| by_text[side].get(own[side])).flatten();
        let others: BTreeSet<usize> = equals.copied().filter(|&at| at != index && !own.contains(&"")).collect();
        let row = |(label, are_equal): (&'static str, [bool; 2])| {
            let fits = |other: &File<'_>| [0, 1].map(|side| other.texts[side] == own[side]) == are_equal;
            let found =
                others.iter().map(|&at| &self.files[at]).filter(|other| !other.texts[1].is_empty() && fits(other));
            (label, listed(found.map(|other| other.name.clone()).collect()))
        };
        let rows = [("was a copy of", [true, false]), ("now a copy of", [false, true]), ("a copy of", [true, true])];
        rows.into_iter().map(row).filter(|(_, names)| !names.is_empty()).collect()
    }

    /// Text that only moved between two files is not quoted.
    pub(super) fn take_moved(&self, index: usize, section: &mut Section<'_>, texts: &[Text; 2]) {
        let mut found: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        section.entries.retain(|entry| {
            let Some((side, passage)) = whole(entry.change) else { return true };
            let [then, other_time] = [side, 1 - side].map(|time| self.holders(index, time, texts[side].quote(passage)));
            let is_heir = |holder: &&usize| !then.contains(holder) && self.files[**holder].diff.is_some();
            let Some(&holder) = other_time.iter().find(is_heir) else { return true };
            let fate = format!("{} {}", ["moved to", "moved here from"][side], self.files[holder].name);
            found.entry(fate).or_default().extend(texts[side].lines_of(passage));
            false
        });
        section.notes.extend(found.into_iter().map(|(fate, lines)| format!("{}: {fate}", line_list(lines))));
    }

    /// The summary's rows. Lines have the numbers that their entries show.
    pub(super) fn rows(&self, index: usize, sections: &[Section<'_>], texts: &[Text; 2]) -> Vec<Row> {
        if self.files.len() < 2 {
            return Vec::new();
        }
        let imports = |entry: &Entry<'_>| {
            entry.lines.first().and_then(|line| line.pieces.first()).is_some_and(|(_, words)| is_import(words))
        };
        let entries = || sections.iter().flat_map(|section| &section.entries).filter(|entry| !imports(entry));
        let mut found: BTreeMap<(Standing, usize), BTreeSet<usize>> = BTreeMap::new();
        for entry in entries() {
            for key in self.standings(index, entry, texts) {
                let count = if whole(entry.change).is_some() { usize::MAX } else { 1 };
                found.entry(key).or_default().extend(entry.lines.iter().take(count).map(|line| line.number));
            }
        }
        let came = entries().filter_map(|entry| whole(entry.change)).filter(|&(side, _)| side == 1);
        let came: BTreeSet<usize> = came.flat_map(|(_, passage)| texts[1].lines_of(passage)).collect();
        for (holder, lines) in self.gaps(index, &came, &texts[1]) {
            found.entry((Standing::LacksNew, holder)).or_default().extend(lines);
        }
        let mut groups: BTreeMap<_, Vec<String>> = BTreeMap::new();
        for ((standing, holder), lines) in found {
            groups.entry((standing, Reverse(lines.len()), lines)).or_default().push(self.files[holder].name.clone());
        }
        let (mut rows, mut known) = (Vec::new(), HashSet::<usize>::new());
        for ((standing, _, lines), names) in groups {
            // One earlier source of a line is enough.
            if standing == Standing::HadNew && lines.iter().filter(|&&line| known.insert(line)).count() == 0 {
                continue;
            }
            let (names, lines) = (listed(names), line_list(lines));
            let row = match standing {
                Standing::HasOld => ("still in", format!("{names}: the old words of {lines} here")),
                Standing::LacksNew => {
                    ("not added to", format!("{names}: {lines} here, though it has the lines around"))
                }
                Standing::HadEdit => ("now as in", format!("{names}: the words of {lines} here")),
                Standing::HadNew => ("already in", format!("{names}: the words of {lines} here")),
            };
            if rows.iter().filter(|(label, _)| *label == row.0).count() < MOST_ROWS {
                rows.push(row);
            }
        }
        rows
    }

    fn standings(&self, index: usize, entry: &Entry<'_>, [old, new]: &[Text; 2]) -> Vec<(Standing, usize)> {
        let (standing, holders) = match (&entry.change.before, &entry.change.after) {
            (Some(before), Some(after)) => {
                let (was, is) = (old.quote(before), new.quote(after));
                let mut holders = self.holders(index, 1, was);
                // The library knows no marks, so it takes `f(a)` for the start of `f(a, b)`.
                let end = was.lines().last().unwrap_or_default().trim().trim_end_matches(['.', '*']);
                holders.retain(|&holder| self.files[holder].texts[1].contains(end));
                // The new words may hold the old, and differ from them only by a mark.
                let has_new = self.holders(index, 1, is);
                holders.retain(|holder| {
                    !has_new.contains(holder) || (was.len() > is.len() && self.files[*holder].texts[1].contains(was))
                });
                if holders.is_empty() {
                    let mut models = self.holders(index, 0, is);
                    models.retain(|&holder| {
                        !self.files[holder].texts[0].contains(was) && self.files[holder].texts[1].contains(is)
                    });
                    (Standing::HadEdit, models)
                } else {
                    (Standing::HasOld, holders)
                }
            }
            (Some(before), None) => (Standing::HasOld, self.holders(index, 1, old.quote(before))),
            (None, Some(after)) => (Standing::HadNew, self.holders(index, 0, new.quote(after))),
            (None, None) => return Vec::new(),
        };
        holders.into_iter().map(|holder| (standing, holder)).collect()
    }

    /// For each run of new lines, the files that have the line above it and the line below it with nothing between.
    fn gaps(&self, index: usize, came: &BTreeSet<usize>, text: &Text) -> Vec<(usize, Vec<usize>)> {
        let lines: Vec<(usize, &str)> =
            (1..).zip(text.whole.lines()).filter(|(_, line)| line.contains(char::is_alphanumeric)).collect();
        let runs: Vec<_> = lines.chunk_by(|one, next| came.contains(&one.0) == came.contains(&next.0)).collect();
        let gap = |runs: &[&[(usize, &str)]]| {
            let [[.., (_, above)], run, [(_, below), ..]] = runs else { return Vec::new() };
            let numbers: Vec<usize> = run.iter().map(|&(number, _)| number).filter(|it| came.contains(it)).collect();
            if numbers.is_empty() {
                return Vec::new();
            }
            let (mut holders, has_new) =
                (self.holders(index, 1, &format!("{above} {below}")), self.holders(index, 1, run[0].1));
            // A short line is not in the library.
            holders
                .retain(|holder| !has_new.contains(holder) && !self.files[*holder].texts[1].contains(run[0].1.trim()));
            holders.into_iter().map(|holder| (holder, numbers.clone())).collect()
        };
        runs.windows(3).flat_map(gap).collect()
    }
}
