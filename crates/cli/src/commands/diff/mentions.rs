//! What the rest of the repository still has of the words that went, and already has of those that came.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use prompthone_core::Passage;
use prompthone_project::mentions::{self, Mention};
use prompthone_project::text::counted;

use super::account::Row;
use super::file::File;
use super::repositories::Repositories;
use super::text::{Text, is_import, line_list, listed};
use super::{literals, names, swaps};

/// What more files have is in general use, and no copy or leftover.
const MOST_NAMING_FILES: usize = 10;
const MOST_COPIES: usize = 4;
/// A name that stands more often in the prompt was not meant to go.
const MOST_LEFT_OVER: usize = 4;
/// For each label.
const MOST_ROWS: usize = 3;
/// Of one prompt.
const MOST_CHANGES: usize = 200;
/// A shorter line may be in two files by chance.
const LEAST_WORDS: usize = 5;
const LINE_BYTES: std::ops::RangeInclusive<usize> = 30..=1000;

/// The words of one edit that are looked for.
struct Sought<'d> {
    copied_lines: Vec<(usize, [Option<&'d str>; 2])>,
    gone_names: Vec<&'d str>,
    new_names: Vec<&'d str>,
    swaps: Vec<(&'d str, &'d str)>,
    literals: Vec<&'d str>,
    old_phrases: Vec<&'d str>,
    lost_path: Option<&'d str>,
}

impl<'d> Sought<'d> {
    fn of(file: &'d File<'d>) -> Self {
        Self {
            copied_lines: copied_lines(file).collect(),
            gone_names: gone_names(file),
            new_names: new_names(file),
            swaps: swaps::of(file),
            literals: literals::new_ones(file),
            old_phrases: swaps::old_phrases(file),
            // A bare name such as `AGENTS.md` may be any folder's.
            lost_path: file.lost_path().filter(|path| path.contains('/')),
        }
    }

    fn phrases(&self) -> impl Iterator<Item = &'d str> {
        let lines = self.copied_lines.iter().flat_map(|(_, lines)| *lines).flatten();
        let swapped = self.swaps.iter().copied().flat_map(<[_; 2]>::from);
        let names =
            [&self.gone_names, &self.new_names, &self.literals, &self.old_phrases].into_iter().flatten().copied();
        lines.chain(swapped).chain(names).chain(self.lost_path)
    }
}

pub(super) struct Mentions<'d> {
    files: &'d [File<'d>],
    /// For each file.
    sought: Vec<Sought<'d>>,
    repositories: &'d Repositories,
    /// For each repository that could be searched.
    found: Vec<Option<HashMap<&'d str, Vec<Mention>>>>,
}

impl<'d> Mentions<'d> {
    pub(super) fn of(files: &'d [File<'d>], repositories: &'d Repositories) -> Self {
        let sought: Vec<Sought<'d>> = files.iter().map(Sought::of).collect();
        let found = repositories.iter().map(|(root, indexes)| {
            let phrases: BTreeSet<&str> = indexes.iter().flat_map(|&index| sought[index].phrases()).collect();
            let is_prompt = |file: &_, at| repositories.is_prompt(file, at);
            (!phrases.is_empty()).then(|| mentions::find(root, &Vec::from_iter(phrases), is_prompt)).flatten()
        });
        Self { found: found.collect(), files, sought, repositories }
    }

    /// `None` if the file's repository was not searched.
    fn of_phrase(&self, index: usize, phrase: &str) -> Option<&[Mention]> {
        let found = self.found[self.repositories.number_of(index)?].as_ref()?;
        Some(found.get(phrase).map_or(&[], Vec::as_slice))
    }

    /// How the other files stand to the names that an edit swapped, and the old names that this tells of.
    pub(super) fn swapped(&self, index: usize) -> (Vec<Row>, Vec<&'d str>) {
        let (mut rows, mut finished, mut told) = (Vec::new(), Vec::new(), Vec::new());
        for &(name, heir) in &self.sought[index].swaps {
            let Some((old, new)) = self.of_phrase(index, name).zip(self.of_phrase(index, heir)) else { continue };
            // The prompts that have the heir may all have got it by this edit.
            let uses = new.iter().filter(|place| !place.is_in_prompt).count();
            let old_places = match old.len() {
                0 if uses > 0 => None,
                0 => continue,
                1..=MOST_ROWS => Some(places(old)),
                count => Some(counted(count, "file")),
            };
            match old_places {
                None => finished.push(format!("`{name}` to `{heir}`")),
                Some(_) if rows.len() == MOST_ROWS => continue,
                // A path that only prompts name may well exist.
                Some(old) if uses == 0 && heir.contains('/') => {
                    rows.push(("swapped", format!("`{name}` is still in {old}")))
                }
                Some(old) if uses == 0 => {
                    rows.push(("swapped", format!("no doc or code has `{heir}`, and `{name}` is still in {old}")));
                }
                Some(old) => {
                    let uses = counted(uses, "file");
                    rows.push((
                        "swapped",
                        format!("`{heir}` is in {uses} of docs or code, and `{name}` still in {old}"),
                    ));
                }
            }
            told.push(name);
        }
        rows.extend((!finished.is_empty()).then(|| ("swapped", format!("in every file: {}", listed(finished)))));
        (rows, told)
    }

    /// The line of code behind each new literal that few files have, apart from those that were `told` of.
    pub(super) fn literals(&self, index: usize, told: &[Row]) -> Vec<Row> {
        let file = &self.files[index];
        let row = |literal: &str| {
            let code: Vec<&Mention> = self.of_phrase(index, literal)?.iter().filter(|place| place.is_code).collect();
            let (root, _) = file.place.as_ref().filter(|_| code.len() <= MOST_COPIES)?;
            let (place, line) = code.into_iter().find_map(|place| Some((place, place.statement(root)?)))?;
            Some(("new literal", format!("`{literal}` at {}:{}: {line}", place.path, place.line)))
        };
        let is_new = |literal: &&str| !told.iter().any(|(_, row)| row.contains(&format!("`{literal}")));
        self.sought[index].literals.iter().copied().filter(is_new).filter_map(row).take(MOST_ROWS).collect()
    }

    /// The new names that a doc has and no code, such as the fields of a schema.
    pub(super) fn only_in_docs(&self, index: usize) -> Vec<&'d str> {
        let is_documented = |name: &&str| {
            let places = self.of_phrase(index, name).unwrap_or_default();
            places.iter().any(|it| !it.is_in_prompt) && !places.iter().any(|it| it.is_code || it.is_in_test)
        };
        self.sought[index].new_names.iter().copied().filter(is_documented).collect()
    }

    /// What still points at a file that was deleted or renamed.
    pub(super) fn dangling(&self, index: usize) -> Option<Row> {
        let path = self.sought[index].lost_path?;
        let found = self.of_phrase(index, path).filter(|found| !found.is_empty())?;
        Some(("still named", format!("`{path}` in {}", places(found))))
    }

    /// The names that a file no longer has, apart from those that were `told` of. Of those that the code `lost` too, it
    /// says only where they are still named.
    pub(super) fn gone(&self, index: usize, told: &[&str], lost: &[&str]) -> Vec<Row> {
        let (mut nowhere, mut named, mut rest) = (Vec::new(), Vec::new(), Vec::new());
        let names = self.sought[index].gone_names.iter().copied();
        // A command is told of by its last word.
        let is_told =
            |name: &str| name.trim_start_matches("./").rsplit(' ').next().is_some_and(|it| told.contains(&it));
        for name in names.filter(|name| !is_told(name)) {
            // A plain word stands anywhere, in any sense.
            let is_plain = name.trim_end_matches('/').chars().all(char::is_lowercase);
            match self.of_phrase(index, name).filter(|_| !is_plain) {
                // A command can be spelt in many ways.
                Some([]) if !name.contains(' ') => nowhere.push(format!("`{name}`")),
                Some(found @ [Mention { is_in_test: false, .. }, ..])
                    if found.len() <= MOST_NAMING_FILES
                        && !found.iter().any(|place| place.is_code)
                        && named.len() < MOST_ROWS =>
                {
                    named.push(("still named", format!("`{name}` in {}", places(found))));
                }
                _ if lost.contains(&name) => {}
                _ => rest.push(format!("`{name}`")),
            }
        }
        let nowhere = (!nowhere.is_empty())
            .then(|| ("gone names", format!("that no current doc or code names: {}", listed(nowhere))));
        nowhere.into_iter().chain(named).chain((!rest.is_empty()).then(|| ("gone from file", listed(rest)))).collect()
    }

    /// Where a prompt still has a name that its edit replaced, though no code does.
    pub(super) fn leftovers(&self, index: usize) -> Vec<Row> {
        let (file, mut places) = (&self.files[index], None);
        let new = &file.quoted[1];
        let row = |(name, heir): (&str, &str)| {
            let places = places.get_or_insert_with(|| names::places(&new.whole));
            let starts = places.get(name).filter(|starts| starts.len() <= MOST_LEFT_OVER)?;
            let lines = line_list(starts.iter().map(|&at| new.line_at(at)));
            let is_live = self.of_phrase(index, name).unwrap_or_default().iter().any(|place| place.is_code);
            (!is_live).then(|| ("left over", format!("`{name}` became `{heir}`, but still stands on {lines}")))
        };
        self.sought[index].swaps.iter().copied().filter_map(row).collect()
    }

    /// The files that keep a phrase which the edit replaced, apart from those that were `told` of.
    pub(super) fn stale_phrases(&self, index: usize, told: &[Row]) -> Vec<Row> {
        let row = |phrase: &&str| {
            let found = self.of_phrase(index, phrase).filter(|found| found.len() <= MOST_COPIES)?;
            let is_told =
                |place: &Mention| told.iter().any(|(label, row)| *label != "variants" && row.contains(&place.path));
            let found = found.iter().filter(|place| !place.is_in_test && !is_told(place));
            let found: Vec<String> = found.map(|place| format!("{}:{}", place.path, place.line)).collect();
            (!found.is_empty()).then(|| ("still in", format!("{}: \"{phrase}\"", listed(found))))
        };
        self.sought[index].old_phrases.iter().filter_map(row).take(MOST_ROWS).collect()
    }

    /// The docs and the code that have a changed line in its old words, or in its new ones.
    pub(super) fn copies(&self, index: usize) -> Vec<Row> {
        let mut found: [BTreeMap<&str, (usize, BTreeSet<usize>)>; 2] = Default::default();
        for &(line, versions) in &self.sought[index].copied_lines {
            let places = versions.map(|words| words.and_then(|it| self.of_phrase(index, it)).unwrap_or_default());
            // One version may hold the other, and then the longer one tells.
            let longer = usize::from(versions[1].map(str::len) >= versions[0].map(str::len));
            for side in [0, 1].into_iter().filter(|&side| places[side].len() <= MOST_COPIES) {
                let has_longer = |own: &Mention| side != longer && places[longer].iter().any(|it| it.path == own.path);
                // Of a new line, only code tells something: a doc may well have come with it.
                let tells = |place: &&Mention| !place.is_in_prompt && (place.is_code || versions[0].is_some());
                for place in places[side].iter().filter(tells).filter(|place| !has_longer(place)) {
                    found[side].entry(&place.path).or_insert((place.line, BTreeSet::new())).1.insert(line);
                }
            }
        }
        let rows = found.into_iter().zip([("still in", "the old words"), ("also in", "the words")]);
        let rows = rows.flat_map(|(copies, (label, words))| {
            let mut copies = Vec::from_iter(copies);
            copies.sort_by_key(|(_, (_, lines))| Reverse(lines.len()));
            let row = move |(path, (at, lines))| (label, format!("{path}:{at}: {words} of {} here", line_list(lines)));
            copies.into_iter().take(MOST_ROWS).map(row)
        });
        rows.collect()
    }
}

fn gone_names<'d>(file: &'d File<'_>) -> Vec<&'d str> {
    let [old, new] = &file.quoted;
    let mut gone =
        if new.whole.is_empty() { Vec::new() } else { names::missing(&old.whole, file.quotes(0), &new.whole) };
    let own_flags = names::Family::Flags.names(&old.whole);
    gone.retain(|name| !name.starts_with("--") || own_flags.contains(name));
    gone
}

fn new_names<'d>(file: &'d File<'_>) -> Vec<&'d str> {
    let [old, new] = file.quoted.each_ref().map(|text| names::Family::InProse.names(&text.whole));
    new.difference(&old).copied().take(MOST_CHANGES).collect()
}

fn places(mentions: &[Mention]) -> String {
    listed(mentions.iter().map(|place| format!("{}:{}", place.path, place.line)).collect())
}

/// For each change of an edited or deleted prompt, the line that it is shown at, and the longest line that only each version has.
fn copied_lines<'d>(file: &'d File<'_>) -> impl Iterator<Item = (usize, [Option<&'d str>; 2])> {
    let [old, new] = &file.quoted;
    let longest = |passage: &Option<Passage>, own: &'d Text, other: &Text| {
        let lines = own.quote(passage.as_ref()?).lines().map(str::trim).filter(|line| {
            LINE_BYTES.contains(&line.len()) && line.split_whitespace().count() >= LEAST_WORDS && !is_import(line)
        });
        let is_kept = |line: &&str| other.whole.lines().any(|it| it.trim_end().ends_with(line));
        lines.max_by_key(|line| line.len()).filter(|line| !is_kept(line))
    };
    let changes = file.changes().iter().filter(|_| !file.texts[0].is_empty()).take(MOST_CHANGES);
    changes.filter_map(move |change| {
        let line = change.after.as_ref().map(|it| new.line_at(it.start));
        let line = line.or_else(|| Some(old.line_at(change.before.as_ref()?.start)))?;
        Some((line, [longest(&change.before, old, new), longest(&change.after, new, old)]))
    })
}
