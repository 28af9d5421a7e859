//! All that a reader is told of each file: a summary, and then each edit once.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use prompthone_core::{DiffChange, DiffKind};
use prompthone_project::prompt::Prompt;
use prompthone_project::text::counted;

use super::code::Code;
use super::copies::Copies;
use super::entries::{self, Entry, whole};
use super::sections::{self, Fate, Section};
use super::text::{Text, line_list, listed};
use super::unchanged::Unchanged;
use super::words::Piece;
use super::{FileDiff, faults, names, notes, paths, reach, variables};

/// A name that stands more often was not meant to go.
const MOST_LEFT_OVER: usize = 4;
/// So many entries are worth leaving to an earlier file.
const LEAST_SHARED: usize = 3;
const REPEATED_CHARACTERS: usize = 70;

/// A row of a summary, with its label.
pub(super) type Row = (&'static str, String);

/// A prompt file of the run, changed or not.
pub(super) struct File<'d> {
    pub(super) name: String,
    pub(super) texts: [&'d str; 2],
    pub(super) prompt: &'d Prompt,
    pub(super) diff: Option<&'d FileDiff>,
}

impl<'d> File<'d> {
    pub(super) fn new(prompt: &'d Prompt, diff: Option<&'d FileDiff>) -> Self {
        let texts = diff.map_or([&*prompt.text; 2], FileDiff::texts);
        Self { name: prompt.label(), texts, prompt, diff }
    }
}

pub(super) struct Account<'d> {
    pub(super) name: &'d str,
    pub(super) file: &'d FileDiff,
    /// The later files that have the same changes and no others. They have no account of their own.
    pub(super) twins: Vec<&'d FileDiff>,
    pub(super) summary: Vec<Row>,
    pub(super) sections: Vec<Section<'d>>,
}

struct Accounts<'d> {
    files: &'d [File<'d>],
    copies: Copies<'d>,
    code: Code<'d>,
    /// Each file's rows about findings.
    faults: Vec<Vec<Row>>,
    /// The rows about the agents that read a file.
    reach: HashMap<usize, Vec<Row>>,
    /// The files that have each name now.
    name_holders: OnceCell<HashMap<&'d str, Vec<usize>>>,
    /// The file that each entry was first shown for. An edit would be lost among the lines of a new or deleted file, so
    /// those are kept apart.
    shown: HashMap<(bool, Vec<Piece>), usize>,
    /// The account that first told each whole edit.
    edits: HashMap<Edit, usize>,
    told: Vec<Account<'d>>,
}

/// What became of a file, its entries, and how many of its lines only moved or were laid out anew.
type Edit = (Option<String>, Vec<Vec<Piece>>, [usize; 2]);

pub(super) fn of<'d>(files: &'d [File<'d>]) -> Vec<Account<'d>> {
    let mut accounts = Accounts {
        files,
        copies: Copies::of(files),
        code: Code::of(files),
        faults: faults::rows(&files.iter().map(|file| file.diff).collect::<Vec<_>>()),
        reach: reach::rows(files),
        name_holders: OnceCell::new(),
        shown: HashMap::new(),
        edits: HashMap::new(),
        told: Vec::new(),
    };
    for (index, file) in files.iter().enumerate() {
        if let Some(diff) = file.diff {
            accounts.tell(index, diff);
        }
    }
    accounts.told
}

impl<'d> Accounts<'d> {
    fn tell(&mut self, index: usize, file: &'d FileDiff) {
        let File { name, prompt, .. } = &self.files[index];
        let (texts, changes) =
            (file.versions.each_ref().map(|version| Text::new(version.as_ref())), &file.diff.changes);
        let mut entries = entries::of(changes, &texts);
        let (unchanged, leftovers) = (Unchanged::of(&texts, changes), self.leftovers(index, changes, &texts));
        let faults = std::mem::take(&mut self.faults[index]);
        if !entries.is_empty() {
            let edit = (file.fate(), entries.iter().map(Entry::content).collect(), unchanged.counts());
            let first = *self.edits.entry(edit).or_insert(self.told.len());
            if let Some(account) =
                self.told.get_mut(first).filter(|first| leftovers.is_empty() && has_all(first, &faults))
            {
                account.summary.insert(account.twins.len(), ("same edit in", name.clone()));
                account.twins.push(file);
                return;
            }
        }
        let mut summary = Vec::from_iter(self.take_shown(index, &mut entries).map(|note| ("shared", note)));
        if !entries.is_empty() {
            summary.extend(self.reach.remove(&index).into_iter().flatten());
            summary.extend(paths::gone_imports(&self.files[index]));
            summary.extend(self.code.user(index, &self.files[index]));
        }
        summary.extend(faults);
        notes::add(&mut entries);
        entries.iter_mut().for_each(|entry| self.code.annotate(index, entry));
        let mut sections = sections::of(entries, &texts, &prompt.settings);
        summary.extend(outline(&sections));
        if !sections.is_empty() {
            let wholes = texts.each_ref().map(|text| &*text.whole);
            let [(name_rows, names), (path_rows, paths)] =
                [self.code.rows(index, wholes), paths::rows(&self.files[index], wholes)];
            summary.extend([variables::rows(prompt, wholes), name_rows, path_rows].concat());
            let told = [names, paths, variables::required(wholes[0])].concat();
            summary.extend(gone_names(changes, &texts, &told).map(|it| ("gone from file", it)));
        }
        summary.extend(unchanged.rows());
        summary.extend(leftovers.into_iter().map(|note| ("left over", note)));
        sections.iter_mut().for_each(|section| self.copies.take_moved(index, section, &texts));
        summary.extend(self.copies.rows(index, &sections, &texts));
        let is_abridged = sections::abridge(&mut sections, &texts);
        summary.extend(is_abridged.then(|| {
            ("abridged", "of long parts, only the opening and the bans and musts that were found".to_owned())
        }));
        self.told.push(Account { name, file, twins: Vec::new(), summary, sections });
    }

    /// Takes out the entries that one earlier file has too, if they are several or most. Other long ones are cut.
    fn take_shown(&mut self, index: usize, entries: &mut Vec<Entry<'d>>) -> Option<String> {
        let is_whole = self.files[index].texts.contains(&"");
        let firsts: Vec<usize> =
            entries.iter().map(|entry| *self.shown.entry((is_whole, entry.content())).or_insert(index)).collect();
        let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
        for (entry, &first) in entries.iter_mut().zip(&firsts).filter(|(_, first)| **first != index) {
            *counts.entry(first).or_default() += 1;
            if whole(entry.change).is_some_and(|(_, it)| it.end - it.start > 3 * REPEATED_CHARACTERS) {
                entry.cut(REPEATED_CHARACTERS);
                entry.notes.push(format!("as in {}", self.files[first].name));
            }
        }
        let (first, count) = counts.into_iter().rev().max_by_key(|&(_, count)| count)?;
        let (all, name) = (entries.len(), &self.files[first].name);
        (2 * count > all || count >= LEAST_SHARED).then(|| {
            let mut firsts = firsts.iter();
            entries.retain(|_| firsts.next() != Some(&first));
            match all - count {
                0 => format!("every change here is also made in {name}"),
                _ => format!("{count} of these {all} changes are also made in {name}, and shown there"),
            }
        })
    }

    /// Where a name still stands that an edit replaced.
    fn leftovers(&self, index: usize, changes: &[DiffChange], [old, new]: &[Text; 2]) -> Vec<String> {
        let versions = changes.iter().filter_map(|change| change.before.as_ref().zip(change.after.as_ref()));
        let known = names::places(&old.whole);
        let replaced = versions.filter_map(|(was, is)| names::replaced(old.quote(was), new.quote(is)));
        // Where the other name was in use already, the edit chose between the two and renamed nothing.
        let mut replaced: Vec<(&str, &str)> = replaced.filter(|(_, heir)| !known.contains_key(heir)).collect();
        replaced.sort_unstable();
        replaced.dedup();
        let places = names::places(&new.whole);
        let note = |(name, heir): (&str, &str)| {
            if places.get(name).is_some_and(|starts| starts.len() > MOST_LEFT_OVER) {
                return None;
            }
            let here =
                places.get(name).map(|starts| format!("on {}", line_list(starts.iter().map(|&at| new.line_at(at)))));
            let holders = self.name_holders().get(name).into_iter().flatten().filter(|&&holder| holder != index);
            let others: Vec<String> = holders.map(|&holder| self.files[holder].name.clone()).collect();
            let places: Vec<String> =
                here.into_iter().chain((!others.is_empty()).then(|| format!("in {}", listed(others)))).collect();
            (!places.is_empty()).then(|| format!("`{name}` became `{heir}`, but still stands {}", places.join(" and ")))
        };
        replaced.into_iter().filter_map(note).collect()
    }

    fn name_holders(&self) -> &HashMap<&'d str, Vec<usize>> {
        self.name_holders.get_or_init(|| {
            let mut holders: HashMap<&str, Vec<usize>> = HashMap::new();
            for (index, file) in self.files.iter().enumerate() {
                names::places(file.texts[1]).into_keys().for_each(|name| holders.entry(name).or_default().push(index));
            }
            holders
        })
    }
}

/// The sections that came or went, where there are too many to see at a glance.
fn outline(sections: &[Section<'_>]) -> impl Iterator<Item = Row> {
    [("new sections", Fate::Added), ("gone sections", Fate::Removed)].into_iter().filter_map(|(label, fate)| {
        let own = sections.iter().filter(|section| section.fate.as_ref() == Some(&fate));
        let titles: Vec<String> = own.filter_map(|section| Some(format!("\"{}\"", section.title?))).collect();
        (titles.len() > 1 && sections.len() > 2).then(|| (label, listed(titles)))
    })
}

/// Whether an account tells these findings already, at whichever lines.
fn has_all(account: &Account<'_>, faults: &[Row]) -> bool {
    let fault = |(label, row): &'_ Row| (*label, row.split_once(": ").map(|(_, it)| it.to_owned()));
    faults.iter().all(|own| account.summary.iter().any(|row| fault(row) == fault(own)))
}

fn gone_names(changes: &[DiffChange], [old, new]: &[Text; 2], told: &[&str]) -> Option<String> {
    if new.whole.is_empty() {
        return None;
    }
    let passages = changes.iter().flat_map(|change| &change.before).map(|it| old.quote(it));
    let mut missing = names::missing(&old.whole, passages, &new.whole);
    missing.retain(|name| !told.contains(name));
    (!missing.is_empty()).then(|| listed(missing.iter().map(|name| format!("`{name}`")).collect()))
}

/// "1 reversed, 3 added (1 ban)", the gravest first.
pub(super) fn tally<'c>(changes: impl Iterator<Item = &'c DiffChange> + Clone) -> String {
    let describe = |&kind: &DiffKind| {
        let own = changes.clone().filter(move |change| change.kind == kind && change.message != "heading");
        let count = |nature: &'static str| (own.clone().filter(|change| change.message == nature).count(), nature);
        let natures = ["ban", "must"].map(count).into_iter().filter(|&(count, _)| count > 0);
        let natures: Vec<String> = natures.map(|(count, nature)| counted(count, nature)).collect();
        let natures = if natures.is_empty() { String::new() } else { format!(" ({})", natures.join(", ")) };
        Some(own.count()).filter(|&count| count > 0).map(|count| format!("{count} {kind}{natures}"))
    };
    let headings = changes.clone().filter(|change| change.message == "heading").count();
    let renamed = (headings > 0).then(|| format!("{} renamed", counted(headings, "heading")));
    let named: Vec<String> = DiffKind::ALL.iter().filter_map(describe).chain(renamed).collect();
    if named.is_empty() { "no instruction changed".to_owned() } else { named.join(", ") }
}
