//! What the repository's code has of the names and values that an edit brought into a prompt, or took out of it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use prompthone_project::code_names::{self, Place, Standing};
use prompthone_project::files::walk;

use super::account::{File, Row};
use super::entries::Entry;
use super::names::{self, Family};
use super::text::listed;

/// A prompt speaks of this code if the code has so many of its names, and half of them.
const FEWEST_TIES: usize = 2;
/// So many new names get a row each, with their line of code.
const MOST_QUOTED: usize = 4;

/// The places of each name, from the most telling.
type Places<'d> = HashMap<&'d str, Vec<Place>>;

pub(super) struct Code<'d> {
    /// For each changed file in a repository, the number of its places.
    repositories: HashMap<usize, usize>,
    places: Vec<Places<'d>>,
}

impl<'d> Code<'d> {
    pub(super) fn of(files: &'d [File<'d>]) -> Self {
        let mut prompts: HashMap<PathBuf, Vec<Range<usize>>> = HashMap::new();
        let mut wanted: BTreeMap<PathBuf, Vec<usize>> = BTreeMap::new();
        for (index, file) in files.iter().enumerate() {
            let Some(place) = file.prompt.file.source.path().and_then(walk::real_place) else { continue };
            if let Some(root) = walk::repository_root(&place).filter(|_| file.diff.is_some()) {
                wanted.entry(root.to_owned()).or_default().push(index);
            }
            prompts.entry(place).or_default().push(file.prompt.span());
        }
        let is_prompt =
            |file: &Path, at: usize| prompts.get(file).is_some_and(|spans| spans.iter().any(|it| it.contains(&at)));
        let mut code = Self { repositories: HashMap::new(), places: Vec::new() };
        for (root, indexes) in wanted {
            let texts = indexes.iter().flat_map(|&index| files[index].texts);
            let names = texts.flat_map(|text| Family::ALL.into_iter().flat_map(|family| family.names(text)));
            let own_names = indexes.iter().filter_map(|&index| file_name(&files[index]));
            let names = Vec::from_iter(names.chain(own_names).collect::<BTreeSet<_>>());
            code.repositories.extend(indexes.iter().map(|&index| (index, code.places.len())));
            let places = (!names.is_empty()).then(|| code_names::places(&root, &names, is_prompt));
            code.places.push(places.flatten().unwrap_or_default());
        }
        code
    }

    fn places_for(&self, index: usize) -> Option<&Places<'d>> {
        self.repositories.get(&index).map(|&at| &self.places[at])
    }

    /// Where a program names a prompt's file, and so probably loads it.
    pub(super) fn user(&self, index: usize, file: &File<'_>) -> Option<Row> {
        let place = best(self.places_for(index)?, file_name(file)?)?;
        Some(("used in", format!("{}:{}", place.path, place.line)))
    }

    /// The summary's rows, and the names that went and that they tell of. `texts` have their secrets hidden.
    pub(super) fn rows<'t>(&self, index: usize, texts: [&'t str; 2]) -> (Vec<Row>, Vec<&'t str>) {
        let Some(places) = self.places_for(index).filter(|_| !texts[1].is_empty()) else { return Default::default() };
        let [old_words, new_words] = texts.map(|text| names::words(text).collect::<HashSet<_>>());
        let (mut came, mut went) = (BTreeSet::new(), BTreeSet::new());
        for family in Family::ALL {
            let [old, new] = texts.map(|text| family.names(text));
            let ties = old.union(&new).filter(|name| places.contains_key(**name)).count();
            if ties >= FEWEST_TIES && 2 * ties >= old.union(&new).count() {
                // An example makes up names of its own, and shares the rest with any code.
                let counts =
                    |name: &&str| family != Family::InBlocks || best(places, name).is_some_and(Place::is_definition);
                came.extend(new.into_iter().filter(|name| !old_words.contains(name)).filter(counts));
                went.extend(old.into_iter().filter(|name| !new_words.contains(name)).filter(counts));
            }
        }
        let absent = |name: &&str| (!places.contains_key(*name) && !is_placeholder(name)).then(|| format!("`{name}`"));
        let placed = |name: &&str| best(places, name).map(|place| format!("`{name}` at {}:{}", place.path, place.line));
        let known: Vec<&str> =
            came.iter().copied().filter(|name| placed(name).is_some() && !texts[0].is_empty()).collect();
        let (quoted, rest) = known.split_at(if known.len() <= MOST_QUOTED { known.len() } else { 0 });
        let quote = |name: &&str| Some(("new name", format!("{}: {}", placed(name)?, best(places, name)?.code)));
        let rows = [
            ("new names", came.iter().filter_map(absent).collect::<Vec<_>>(), "that no code has"),
            ("new names", rest.iter().filter_map(placed).collect(), "that the code has"),
            ("gone names", went.iter().filter_map(placed).collect(), "that the code still has"),
            ("gone names", went.iter().filter_map(absent).collect(), "that no code has"),
        ];
        let rows = rows.into_iter().filter(|(_, names, _)| !names.is_empty());
        let rows = rows.map(|(label, names, fate)| (label, format!("{fate}: {}", listed(names))));
        let told = went.iter().copied().filter(|name| placed(name).or(absent(name)).is_some());
        (quoted.iter().filter_map(quote).chain(rows).collect(), told.collect())
    }

    /// Sets a value that an edit replaced against the line of code that gives the same name one of the two.
    pub(super) fn annotate(&self, index: usize, entry: &mut Entry<'_>) {
        let Some(places) = self.places_for(index) else { return };
        let Some((was, is)) = entry.replaced_value() else { return };
        let kept = entry.kept_words().flat_map(names::words);
        let settings: Vec<&Place> =
            kept.filter_map(|name| places.get(name)).flatten().filter(|it| it.standing >= Standing::Set).collect();
        let note = |(value, lead): (&str, &str)| {
            let place = settings.iter().find(|place| names::values(&place.code).any(|word| word == value))?;
            Some(format!("{lead} at {}:{}: {}", place.path, place.line, place.code))
        };
        let notes = [(is, "the code agrees"), (was, "the code has the old value")].map(note);
        entry.notes.extend(notes.into_iter().flatten());
    }
}

fn best<'p>(places: &'p Places<'_>, name: &str) -> Option<&'p Place> {
    places.get(name)?.first().filter(|place| place.standing > Standing::Aside)
}

/// Agents find their own files, and a common name tells nothing.
fn file_name<'d>(file: &File<'d>) -> Option<&'d str> {
    let is_loaded_by_code = !file.prompt.settings.is_instruction_file() && file.prompt.name().is_none();
    file.prompt.file.source.path().filter(|_| is_loaded_by_code)?.file_name()?.to_str()
}

/// `NewClass`, `my_tool` and `methodNameHere` stand for the reader's own.
fn is_placeholder(name: &str) -> bool {
    let name = name.to_lowercase();
    ["example", "foo", "my", "new", "old", "some", "your"].iter().any(|start| name.starts_with(start))
        || name.ends_with("here")
}
