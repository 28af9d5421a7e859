//! All that a reader is told of each file: a summary, and then each edit once.

use std::collections::{BTreeMap, HashMap};

use prompthone_core::{DiffChange, DiffKind};
use prompthone_project::git::Revision;
use prompthone_project::text::counted;

use super::code::Code;
use super::companions::Companions;
use super::copies::Copies;
use super::entries::{self, Entry, binds, whole};
use super::file::File;
use super::mentions::Mentions;
use super::repositories::Repositories;
use super::sections::{self, Fate, Section};
use super::text::listed;
use super::unchanged::{self, Unchanged};
use super::words::Piece;
use super::{FileDiff, commas, examples, faults, guesses, hunks, notes, origins, paths, reach, variables, variants};

/// So many entries are worth leaving to an earlier file.
const LEAST_SHARED: usize = 3;
/// Where more prompts were deleted, or more are new, their words would bury the edits.
const MOST_QUOTED_WHOLES: usize = 5;
const REPEATED_CHARACTERS: usize = 70;

/// A row of a summary, with its label.
pub(super) type Row = (&'static str, String);

pub(super) struct Account<'d> {
    pub(super) name: &'d str,
    pub(super) file: &'d FileDiff,
    /// The later files that have the same changes and no others. They have no account of their own.
    pub(super) twins: Vec<&'d FileDiff>,
    pub(super) summary: Vec<Row>,
    pub(super) sections: Vec<Section<'d>>,
}

struct Accounts<'d, 'r> {
    files: &'d [File<'d>],
    /// How many prompts were deleted, and how many are new.
    wholes: [usize; 2],
    copies: Copies<'d>,
    code: Code<'r>,
    companions: Companions<'r>,
    mentions: Mentions<'r>,
    /// Each file's rows about findings.
    faults: Vec<Vec<Row>>,
    /// The rows about the agents that read a file.
    reach: HashMap<usize, Vec<Row>>,
    variants: HashMap<usize, Row>,
    /// Each file's rows about the commits that wrote its old words.
    origins: Vec<Vec<Row>>,
    /// The file that each entry was first shown for. An edit would be lost among the lines of a new or deleted file, so
    /// those are kept apart.
    shown: HashMap<(bool, Vec<Piece>), usize>,
    /// The account that first told each whole edit.
    edits: HashMap<Edit, usize>,
    told: Vec<Account<'d>>,
}

/// What became of a file, its entries, and how many of its lines only moved or were laid out anew.
type Edit = (Option<String>, Vec<Vec<Piece>>, [usize; 2]);

pub(super) fn of<'d>(files: &'d [File<'d>], revision: &Revision) -> Vec<Account<'d>> {
    let repositories = Repositories::of(files);
    let mut accounts = Accounts {
        files,
        wholes: [1, 0].map(|side| files.iter().flat_map(|it| it.diff).filter(|it| it.versions[side].is_none()).count()),
        copies: Copies::of(files),
        code: Code::of(files, &repositories),
        companions: Companions::of(files, &repositories, revision),
        variants: variants::rows(files),
        mentions: Mentions::of(files, &repositories),
        faults: faults::rows(&files.iter().map(|file| file.diff).collect::<Vec<_>>()),
        reach: reach::rows(files, &repositories),
        origins: origins::rows(files, revision),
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

impl<'d> Accounts<'d, '_> {
    fn tell(&mut self, index: usize, file: &'d FileDiff) {
        let own @ File { name, prompt, quoted: texts, .. } = &self.files[index];
        let changes = own.changes();
        let (mut entries, hunks) = (entries::of(changes, texts), hunks::of(texts));
        let (unchanged, leftovers) = (Unchanged::of(texts, &hunks, changes), self.mentions.leftovers(index));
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
            summary.extend(self.variants.remove(&index));
            summary.extend(self.copies.wholes(index));
            summary.extend(paths::gone_imports(own, self.files));
            summary.extend(self.code.user(index, self.files));
        }
        summary.extend(faults);
        summary.extend(self.mentions.dangling(index));
        let origins = std::mem::take(&mut self.origins[index]);
        summary.extend(origins.into_iter().filter(|_| !entries.is_empty()));
        notes::add(&mut entries, texts);
        entries.iter_mut().for_each(|entry| self.code.annotate(index, entry));
        let mut sections = sections::of(guesses::arrange(entries, texts), texts, &prompt.settings);
        summary.extend(outline(&sections));
        if !sections.is_empty() {
            self.set_against_repository(index, &mut summary);
        }
        summary.extend(unchanged.rows());
        if sections.is_empty() {
            summary.extend(unchanged::tags(texts));
        }
        summary.extend(leftovers);
        sections.iter_mut().for_each(|section| self.copies.take_moved(index, section, texts));
        summary.extend(self.copies.rows(index, &sections, texts));
        summary.extend(self.mentions.stale_phrases(index, &summary));
        summary.extend(self.leave_unquoted(file, &mut sections));
        let is_abridged = sections::abridge(&mut sections, texts);
        summary.extend(is_abridged.then(|| {
            ("abridged", "of long parts, only the opening and the bans and musts that were found".to_owned())
        }));
        self.told.push(Account { name, file, twins: Vec::new(), summary, sections });
    }

    /// Each source leaves out what an earlier one has told.
    fn set_against_repository(&self, index: usize, summary: &mut Vec<Row>) {
        let own @ File { prompt, quoted: texts, .. } = &self.files[index];
        let wholes = texts.each_ref().map(|text| &*text.whole);
        let (companion_rows, companions) = self.companions.names(index, own, |name| self.code.defines(index, name));
        let (name_rows, names) =
            self.code.rows(index, wholes, &[&companions[..], &self.mentions.only_in_docs(index)].concat());
        let (path_rows, paths) = paths::rows(own, wholes);
        summary.extend([commas::rows(texts), variables::rows(prompt, texts), companion_rows, name_rows].concat());
        let (example_rows, scripts) = examples::rows(own, |path, name| self.companions.has_set(index, path, name));
        summary.extend([path_rows, example_rows].concat());
        let (swap_rows, swapped) = self.mentions.swapped(index);
        summary.extend(swap_rows);
        summary.extend(self.mentions.literals(index, summary));
        summary.extend(self.code.definitions(index, own, summary));
        let told = [names, paths, swapped, scripts, variables::required(wholes[0])].concat();
        summary.extend(self.mentions.gone(index, &told, &companions));
        summary.extend(self.mentions.copies(index));
        summary.extend(self.companions.echoes(index, own, summary));
    }

    /// For one of many deleted or new prompts. The first of each kind gets a row that says so.
    fn leave_unquoted(&self, file: &FileDiff, sections: &mut Vec<Section<'d>>) -> Option<Row> {
        let side = [file.deleted, file.new].iter().position(|&is_whole| is_whole)?;
        let count = Some(self.wholes[side]).filter(|&count| count > MOST_QUOTED_WHOLES)?;
        sections.retain_mut(|section| {
            section.entries.retain(|entry| file.new && binds(entry.change));
            !section.notes.is_empty() || !section.entries.is_empty()
        });
        let is_first = !self.told.iter().rev().any(|it| (it.file.deleted, it.file.new) == (file.deleted, file.new));
        let what = ["deleted prompts are not quoted", "new prompts show only their bans and musts"][side];
        is_first.then(|| ("abridged", format!("the {count} {what}; name one to see more")))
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
