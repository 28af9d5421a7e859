//! All that a reader is told of each file: a summary, and then each edit once.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use prompthone_core::{DiffChange, DiffKind};
use prompthone_project::settings::Settings;
use prompthone_project::text::counted;

use super::elsewhere::Library;
use super::entries::{self, Entry, whole};
use super::sections::{self, Fate, Section};
use super::text::{Text, line_list, listed};
use super::words::Piece;
use super::{FileDiff, names, unchanged};

/// A name that stands more often was not meant to go.
const MOST_LEFT_OVER: usize = 4;
const REPEATED_CHARACTERS: usize = 70;

/// A prompt file of the run, changed or not.
pub(super) struct File<'d> {
    pub(super) name: String,
    pub(super) texts: [&'d str; 2],
    pub(super) settings: &'d Settings,
    pub(super) diff: Option<&'d FileDiff>,
}

pub(super) struct Account<'d> {
    pub(super) name: &'d str,
    pub(super) file: &'d FileDiff,
    /// Each with its label.
    pub(super) summary: Vec<(&'static str, String)>,
    pub(super) sections: Vec<Section<'d>>,
}

struct Accounts<'d> {
    files: &'d [File<'d>],
    /// At the revision, and now.
    libraries: OnceCell<[Library; 2]>,
    /// The files that have each name now.
    name_holders: OnceCell<HashMap<&'d str, Vec<usize>>>,
    /// The file that each entry was first shown for.
    shown: HashMap<Vec<Piece>, usize>,
}

pub(super) fn of<'d>(files: &'d [File<'d>]) -> Vec<Account<'d>> {
    let mut accounts =
        Accounts { files, libraries: OnceCell::new(), name_holders: OnceCell::new(), shown: HashMap::new() };
    files.iter().enumerate().filter_map(|(index, file)| Some(accounts.tell(index, file.diff?))).collect()
}

impl<'d> Accounts<'d> {
    fn tell(&mut self, index: usize, file: &'d FileDiff) -> Account<'d> {
        let File { name, texts, settings, .. } = &self.files[index];
        let (texts, changes) = (texts.map(Text::new), &file.diff.changes);
        let mut entries = entries::of(changes, &texts);
        let mut summary = Vec::from_iter(self.take_shown(index, &mut entries).map(|note| ("shared", note)));
        let is_twin = entries.is_empty() && !changes.is_empty();
        merge_repeats(&mut entries);
        let leftovers = self.leftovers(index, changes, &texts);
        let mut sections = sections::of(entries, &texts, settings);
        if !is_twin {
            summary.extend(outline(&sections));
            summary.extend(vocabulary(changes, &texts));
            let lines = unchanged::lines(&texts, changes);
            summary.extend(
                (!lines.is_empty())
                    .then(|| ("same words", format!("only moved, renumbered or laid out anew: {}", line_list(lines)))),
            );
        }
        summary.extend(leftovers.into_iter().map(|note| ("left over", note)));
        sections.iter_mut().for_each(|section| self.trace(index, section, &texts));
        let is_abridged = sections::abridge(&mut sections, &texts);
        summary.extend(is_abridged.then(|| {
            ("abridged", "of long parts, only the opening and the bans and musts that were found".to_owned())
        }));
        Account { name, file, summary, sections }
    }

    /// Takes out the entries that one earlier file has too, if they are most of this one's. Other long ones are cut.
    fn take_shown(&mut self, index: usize, entries: &mut Vec<Entry<'d>>) -> Option<String> {
        let firsts: Vec<usize> =
            entries.iter().map(|entry| *self.shown.entry(entry.content()).or_insert(index)).collect();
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
        (2 * count > all).then(|| {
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

    /// Notes what another file has too, or had. Text that only moved between two files is not quoted.
    fn trace(&self, index: usize, section: &mut Section<'_>, texts: &[Text; 2]) {
        let mut found: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        section.entries.retain(|entry| {
            let Some((side, passage)) = whole(entry.change) else { return true };
            let libraries = self
                .libraries
                .get_or_init(|| [0, 1].map(|side| Library::of(self.files.iter().map(|file| file.texts[side]))));
            let [then, other_time] =
                [side, 1 - side].map(|time| libraries[time].holders(texts[side].quote(passage)).unwrap_or_default());
            let Some(&holder) =
                other_time.iter().filter(|&&holder| holder != index).min_by_key(|holder| then.contains(holder))
            else {
                return true;
            };
            let has_moved = !then.contains(&holder);
            let fate = match (side, has_moved) {
                (0, true) => "moved to",
                (0, false) => "still stated in",
                (_, true) => "moved here from",
                (_, false) => "already stated in",
            };
            found
                .entry(format!("{fate} {}", self.files[holder].name))
                .or_default()
                .extend(texts[side].lines_of(passage));
            !has_moved
        });
        section.notes.extend(found.into_iter().map(|(fate, lines)| format!("{}: {fate}", line_list(lines))));
    }
}

/// One edit that was made in several places is shown at the first.
fn merge_repeats(entries: &mut Vec<Entry<'_>>) {
    let mut repeats: HashMap<_, Vec<usize>> = HashMap::new();
    let line = |entry: &Entry<'_>| {
        entry.lines.first().filter(|line| line.sign == '~' && entry.change.message != "heading").map(|line| line.number)
    };
    entries.retain(|entry| {
        let Some(line) = line(entry).filter(|_| !entry.edit().1.is_empty()) else { return true };
        let lines = repeats.entry(entry.edit()).or_default();
        lines.push(line);
        lines.len() == 1
    });
    for entry in entries.iter_mut().filter(|entry| line(entry).is_some()) {
        let lines = repeats.remove(&entry.edit()).filter(|lines| lines.len() > 1);
        entry.notes.extend(lines.map(|lines| format!("the same edit on {}", line_list(lines.into_iter().skip(1)))));
    }
}

/// The sections that came or went, where there are too many to see at a glance.
fn outline(sections: &[Section<'_>]) -> impl Iterator<Item = (&'static str, String)> {
    [("new sections", Fate::Added), ("gone sections", Fate::Removed)].into_iter().filter_map(|(label, fate)| {
        let own = sections.iter().filter(|section| section.fate.as_ref() == Some(&fate));
        let titles: Vec<String> = own.filter_map(|section| Some(format!("\"{}\"", section.title?))).collect();
        (!titles.is_empty() && sections.len() > 2).then(|| (label, listed(titles)))
    })
}

fn vocabulary(changes: &[DiffChange], texts: &[Text; 2]) -> impl Iterator<Item = (&'static str, String)> {
    [(0, "gone from file"), (1, "new to file")].into_iter().filter_map(move |(side, label)| {
        let passages = changes.iter().flat_map(|change| [&change.before, &change.after][side]);
        let missing =
            names::missing(&texts[side].whole, passages.map(|it| texts[side].quote(it)), &texts[1 - side].whole);
        let label = if texts[1 - side].whole.is_empty() { "mentions" } else { label };
        (!missing.is_empty()).then(|| (label, listed(missing.iter().map(|name| format!("`{name}`")).collect())))
    })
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
