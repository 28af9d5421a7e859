//! What the repository's code has of the names and values that an edit brought into a prompt, or took out of it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use prompthone_project::code_names::{self, Place, Standing};

use super::account::Row;
use super::entries::Entry;
use super::file::File;
use super::names::{self, Family};
use super::repositories::Repositories;
use super::text::listed;

/// A prompt speaks of this code if the code has so many of its names, and half of them.
const FEWEST_TIES: usize = 2;
/// So many new names get a row each, with their line of code.
const MOST_QUOTED: usize = 4;
const MOST_CITED: usize = 2;
/// Each costs a search of the old text.
const MOST_SOUGHT: usize = 50;
/// A larger edit has enough else to tell.
const MOST_IN_SMALL_EDIT: usize = 8;
const PLACEHOLDER_STARTS: &[&str] = &["another", "custom", "example", "foo", "my", "new", "old", "some", "your"];
const PLACEHOLDER_ENDS: &[&str] = &["here", "value"];

/// The places of each name, from the most telling.
type Places<'d> = HashMap<&'d str, Vec<Place>>;

pub(super) struct Code<'d> {
    repositories: &'d Repositories,
    places: Vec<Places<'d>>,
}

impl<'d> Code<'d> {
    pub(super) fn of(files: &'d [File<'d>], repositories: &'d Repositories) -> Self {
        let places = repositories.iter().map(|(root, indexes)| {
            let texts = indexes.iter().flat_map(|&index| files[index].texts);
            let names = texts.flat_map(|text| Family::ALL.into_iter().flat_map(|family| family.names(text)));
            let own_names = indexes.iter().filter_map(|&index| file_name(&files[index]));
            let names = names.chain(indexes.iter().flat_map(|&index| newly_cited(&files[index])));
            let names = Vec::from_iter(names.chain(own_names).collect::<BTreeSet<_>>());
            let is_prompt = |file: &_, at| repositories.is_prompt(file, at);
            let homes: Vec<&Path> =
                indexes.iter().filter_map(|&index| files[index].place.as_ref()?.1.parent()).collect();
            (!names.is_empty())
                .then(|| code_names::places(root, &names, &homes, is_prompt))
                .flatten()
                .unwrap_or_default()
        });
        Self { repositories, places: places.collect() }
    }

    fn places_for(&self, index: usize) -> Option<&Places<'d>> {
        self.repositories.number_of(index).map(|number| &self.places[number])
    }

    pub(super) fn defines(&self, index: usize, name: &str) -> bool {
        self.places_for(index).and_then(|places| best(places, name)).is_some_and(|it| it.standing >= Standing::Assigned)
    }

    /// Where a program names a prompt's file, and so probably loads it. Of two files of one name, that is the one below it.
    pub(super) fn user(&self, index: usize, files: &[File<'_>]) -> Option<Row> {
        let (file, name) = (&files[index], file_name(&files[index])?);
        let ((root, own), has_namesake) =
            (file.place.as_ref()?, files.iter().filter(|other| file_name(other) == Some(name)).nth(1).is_some());
        let is_above = |place: &Place| root.join(&place.path).parent().is_some_and(|folder| own.starts_with(folder));
        // A manifest only ships the file, and a longer path may be another file's.
        let names_it = |place: &&Place| {
            let mut paths = place.code.split(|c: char| !names::is_in_name(c)).filter(|word| word.ends_with(name));
            !place.path.ends_with(".toml") && paths.any(|path| own.ends_with(path.trim_start_matches(['.', '/'])))
        };
        let mut places = self.places_for(index)?.get(name)?.iter().filter(names_it);
        let place = places.find(|place| place.standing > Standing::Aside && (!has_namesake || is_above(place)))?;
        Some(("used in", format!("{}:{}", place.path, place.line)))
    }

    /// The summary's rows, apart from the names that were `told` of, and the names that went and that they tell of.
    /// `texts` have their secrets hidden.
    pub(super) fn rows<'t>(&self, index: usize, texts: [&'t str; 2], told: &[&str]) -> (Vec<Row>, Vec<&'t str>) {
        let Some(places) = self.places_for(index).filter(|_| !texts[1].is_empty()) else { return Default::default() };
        let [old_words, new_words] = texts.map(|text| names::words(text).collect::<HashSet<_>>());
        let (mut came, mut went) = (BTreeSet::new(), BTreeSet::new());
        for family in Family::ALL {
            let [old, new] = texts.map(|text| family.names(text));
            // Any code has the plain word that a command is.
            let is_command = |name: &str| best(places, name).is_some_and(|it| it.standing == Standing::Registered);
            let is_tie =
                |name: &str| if family == Family::Commands { is_command(name) } else { places.contains_key(name) };
            let ties = old.union(&new).filter(|name| is_tie(name)).count();
            if ties < FEWEST_TIES || 2 * ties < old.union(&new).count() {
                continue;
            }
            if family == Family::Commands {
                came.extend(new.difference(&old).filter(|name| is_command(name)));
                went.extend(old.difference(&new).filter(|name| is_command(name)));
            } else {
                // An example makes up names of its own, and shares the rest with any code.
                let counts =
                    |name: &&str| family != Family::InBlocks || best(places, name).is_some_and(Place::is_definition);
                came.extend(new.into_iter().filter(|name| !old_words.contains(name)).filter(counts));
                went.extend(old.into_iter().filter(|name| !new_words.contains(name)).filter(counts));
            }
        }
        [&mut came, &mut went].into_iter().for_each(|names| names.retain(|name| !told.contains(name)));
        let absent = |name: &&str| (!places.contains_key(*name) && !is_placeholder(name)).then(|| format!("`{name}`"));
        // Where the code only uses a name, it is another library's, and its place tells nothing.
        let own = |name: &str| best(places, name).filter(|it| it.standing >= Standing::Set || is_flag_of(it, name));
        let placed = |name: &&str| own(name).map(|place| format!("`{name}` at {}:{}", place.path, place.line));
        let known: Vec<&str> = came.iter().copied().filter(|name| own(name).is_some()).collect();
        // A long new file names much that is no news.
        let known = if texts[0].is_empty() && known.len() > 2 * MOST_QUOTED { Vec::new() } else { known };
        let (quoted, rest) = known.split_at(if known.len() <= MOST_QUOTED { known.len() } else { 0 });
        let quote = |name: &&str| {
            let code = Some(&own(name)?.code).filter(|code| !code.contains("****")).map(|code| format!(": {code}"));
            Some(("new name", placed(name)? + &code.unwrap_or_default()))
        };
        let rows = [
            ("new names", came.iter().filter_map(absent).collect::<Vec<_>>(), "that no code has"),
            ("new names", rest.iter().map(|name| format!("`{name}`")).collect(), "that the code has"),
            ("gone names", went.iter().filter_map(placed).collect(), "that the code still has"),
        ];
        let rows = rows.into_iter().filter(|(_, names, _)| !names.is_empty());
        let rows = rows.map(|(label, names, fate)| (label, format!("{fate}: {}", listed(names))));
        let told = went.iter().copied().filter(|name| own(name).is_some());
        (quoted.iter().filter_map(quote).chain(rows).collect(), told.collect())
    }

    /// The one definition of each name that a small edit cites, apart from those that were `told` of.
    pub(super) fn definitions(&self, index: usize, file: &File<'_>, told: &[Row]) -> Vec<Row> {
        let row = |name: &str| {
            let mut found = self.places_for(index)?.get(name)?.iter().filter(|place| place.is_definition());
            let place = found.next().filter(|place| found.next().is_none() && !place.code.contains("****"))?;
            let is_told = told.iter().any(|(_, row)| row.contains(&format!("`{name}`")));
            // Any class has a `text` or a `name`.
            let is_common = !names::is_code_name(name) && place.code.contains("(self");
            (!is_told && !is_common)
                .then(|| ("cited", format!("`{name}` at {}:{}: {}", place.path, place.line, place.code)))
        };
        newly_cited(file).into_iter().filter_map(row).take(MOST_CITED).collect()
    }

    /// Sets a value that an edit replaced against the line of code that gives the same name one of the two.
    pub(super) fn annotate(&self, index: usize, entry: &mut Entry<'_>) {
        let Some(places) = self.places_for(index) else { return };
        let Some((was, is)) = entry.replaced_value() else { return };
        let kept = entry.kept_words().flat_map(names::words).filter(|name| names::is_code_name(name));
        let settings: Vec<&Place> =
            kept.filter_map(|name| places.get(name)).flatten().filter(|it| it.standing >= Standing::Assigned).collect();
        let note = |(value, lead): (&str, &str)| {
            // A type may list every value that there is.
            let has = |code: &str| names::values(code.rsplit('=').next().unwrap_or(code)).any(|word| word == value);
            let place = settings.iter().find(|place| has(&place.code))?;
            Some(format!("{lead} at {}:{}: {}", place.path, place.line, place.code))
        };
        let notes = [(is, "the code agrees"), (was, "the code has the old value")].map(note);
        entry.notes.extend(notes.into_iter().flatten());
    }
}

/// What the new words of a small edit name, and its old words did not.
fn newly_cited<'f>(file: &'f File<'_>) -> BTreeSet<&'f str> {
    if file.changes().len() > MOST_IN_SMALL_EDIT || file.texts[0].is_empty() {
        return BTreeSet::new();
    }
    let [old, new] = [0, 1].map(|side| file.quotes(side).flat_map(names::cited).collect::<BTreeSet<_>>());
    // A plain word that the prompt had already is known to its reader.
    let is_news = |name: &&str| names::is_code_name(name) || !file.texts[0].contains(name);
    new.difference(&old).copied().filter(is_news).take(MOST_SOUGHT).collect()
}

fn best<'p>(places: &'p Places<'_>, name: &str) -> Option<&'p Place> {
    places.get(name)?.first().filter(|place| place.standing > Standing::Aside)
}

/// A program that takes a flag has it as a string of its own, or before its value's name.
fn is_flag_of(place: &Place, name: &str) -> bool {
    let before = place.code.split_once(name).filter(|_| name.starts_with("--"));
    before.is_some_and(|(before, _)| before.ends_with(['"', '\'']) || before.ends_with(", "))
}

/// Agents find their own files, and a common name tells nothing.
fn file_name<'d>(file: &File<'d>) -> Option<&'d str> {
    let is_loaded_by_code = !file.prompt.settings.is_instruction_file() && file.prompt.name().is_none();
    file.prompt
        .file
        .source
        .path()
        .filter(|_| is_loaded_by_code)?
        .file_name()?
        .to_str()
        .filter(|name| *name != "README.md")
}

/// `NewClass`, `my_tool` and `methodNameHere` stand for the reader's own.
fn is_placeholder(name: &str) -> bool {
    let name = name.trim_start_matches('-').to_lowercase();
    PLACEHOLDER_STARTS.iter().any(|start| name.starts_with(start))
        || PLACEHOLDER_ENDS.iter().any(|end| name.ends_with(end))
}
