//! Whether the code has the names that an edit brought into a prompt, or took out of it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use prompthone_project::code_names::{self, Place, Standing};
use prompthone_project::files::walk;

use super::account::File;
use super::names;
use super::text::listed;

/// A prompt speaks of this code if the code has so many of its names, and half of them.
const FEWEST_TIES: usize = 2;

pub(super) struct Code<'d> {
    /// For each changed file in a repository, the number of its places.
    repositories: HashMap<usize, usize>,
    places: Vec<HashMap<&'d str, Place>>,
}

impl<'d> Code<'d> {
    pub(super) fn of(files: &'d [File<'d>]) -> Self {
        let mut prompts: HashMap<PathBuf, Vec<Range<usize>>> = HashMap::new();
        let mut wanted: BTreeMap<PathBuf, Vec<usize>> = BTreeMap::new();
        for (index, file) in files.iter().enumerate() {
            let Some(place) = file.prompt.file.source.path().and_then(walk::real_place) else { continue };
            let swaps_names =
                file.diff.is_some() && names::identifiers(file.texts[0]) != names::identifiers(file.texts[1]);
            if let Some(root) = walk::repository_root(&place).filter(|_| swaps_names) {
                wanted.entry(root.to_owned()).or_default().push(index);
            }
            prompts.entry(place).or_default().push(file.prompt.span());
        }
        let is_prompt =
            |file: &Path, at: usize| prompts.get(file).is_some_and(|spans| spans.iter().any(|it| it.contains(&at)));
        let mut code = Self { repositories: HashMap::new(), places: Vec::new() };
        for (root, indexes) in wanted {
            let texts = indexes.iter().flat_map(|&index| files[index].texts);
            let names = Vec::from_iter(texts.flat_map(names::identifiers).collect::<BTreeSet<_>>());
            code.repositories.extend(indexes.iter().map(|&index| (index, code.places.len())));
            code.places.push(code_names::places(&root, &names, is_prompt).unwrap_or_default());
        }
        code
    }

    /// The summary's rows, and the names that went and that they tell of. `texts` have their secrets hidden.
    pub(super) fn rows<'t>(&self, index: usize, texts: [&'t str; 2]) -> (Vec<(&'static str, String)>, Vec<&'t str>) {
        let [old, new] = texts.map(names::identifiers);
        let speaks_of_code = |places: &&HashMap<&str, Place>| {
            let ties = old.union(&new).filter(|name| places.contains_key(**name)).count();
            ties >= FEWEST_TIES && 2 * ties >= old.union(&new).count()
        };
        let places = self.repositories.get(&index).map(|&at| &self.places[at]).filter(speaks_of_code);
        let Some(places) = places.filter(|_| !texts[1].is_empty()) else { return Default::default() };
        let placed = |name: &&str| {
            let place = places.get(*name).filter(|place| place.standing > Standing::Aside)?;
            Some(format!("`{name}` at {}:{}", place.path, place.line))
        };
        let absent = |name: &&str| (!places.contains_key(*name)).then(|| format!("`{name}`"));
        let [old_words, new_words] =
            texts.map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_').collect::<HashSet<_>>());
        let came = || new.iter().filter(|name| !old_words.contains(**name));
        let is_told = |name: &&str| !new_words.contains(name) && placed(name).or(absent(name)).is_some();
        let went: Vec<&str> = old.iter().copied().filter(is_told).collect();
        let rows = [
            ("new names", came().filter_map(absent).collect::<Vec<_>>(), "that no code has"),
            ("new names", came().filter_map(placed).filter(|_| !texts[0].is_empty()).collect(), "that the code has"),
            ("gone names", went.iter().filter_map(placed).collect(), "that the code still has"),
            ("gone names", went.iter().filter_map(absent).collect(), "that no code has"),
        ];
        let rows = rows.into_iter().filter(|(_, names, _)| !names.is_empty());
        (rows.map(|(label, names, fate)| (label, format!("{fate}: {}", listed(names)))).collect(), went)
    }
}
