//! The names whose definitions came, went or changed with an edit.

use std::collections::{BTreeMap, HashMap, HashSet};

use prompthone_project::code_changes::ChangedLine;
use prompthone_project::code_names::Standing;

use super::{MOST_IN_SMALL_CHANGE, place};
use crate::commands::diff::account::Row;
use crate::commands::diff::file::File;
use crate::commands::diff::names::{self, Family};
use crate::commands::diff::text::{line_list, listed};

/// So many names get a row each, with their line of code.
const MOST_QUOTED: usize = 4;

/// The most telling of the changed lines that defined each name, and the one that now does.
pub(super) struct Definitions(BTreeMap<String, [Option<(Standing, usize)>; 2]>);

impl Definitions {
    pub(super) fn of(lines: &[ChangedLine]) -> Self {
        let mut definitions = BTreeMap::<_, [Option<_>; 2]>::new();
        for (at, line) in lines.iter().enumerate() {
            // A test, a sample or a large change has keys and arguments of every name.
            let least = if line.is_test_or_sample() || lines.len() > MOST_IN_SMALL_CHANGE {
                Standing::Defined
            } else {
                Standing::Set
            };
            let is_constant = || !line.text.starts_with(char::is_whitespace);
            if let Some((name, standing)) = line.definition().filter(|it| it.1 >= least || is_constant()) {
                let known = &mut definitions.entry(name.to_owned()).or_default()[usize::from(line.is_new)];
                let rank = |&(standing, at): &(Standing, usize)| (!lines[at].is_test_or_sample(), standing);
                if known.as_ref().map(rank) < Some(rank(&(standing, at))) {
                    *known = Some((standing, at));
                }
            }
        }
        Self(definitions)
    }

    pub(super) fn rows(
        &self,
        lines: &[ChangedLine],
        file: &File<'_>,
        is_defined: impl Fn(&str) -> bool,
    ) -> (Vec<Row>, Vec<&str>) {
        let wholes = file.quoted.each_ref().map(|text| spellings(&text.whole).collect::<HashSet<_>>());
        let commands = file.quoted.each_ref().map(|text| Family::Commands.names(&text.whole));
        let edited: HashSet<&str> = file.quotes(1).flat_map(spellings).collect();
        let inputs = inputs(file);
        let [mut came, mut went, mut changed, mut stranded] = [const { Vec::new() }; 4];
        let is_gone =
            |line: &ChangedLine, name| file.place.as_ref().is_some_and(|(root, _)| !line.file_has(root, name));
        for (name, places) in &self.0 {
            let is_registered = places.iter().flatten().any(|&(standing, _)| standing == Standing::Registered);
            let paths = places.iter().flatten().map(|&(_, at)| &*lines[at].path);
            let side_of_input = paths.filter_map(|path| inputs.get(&(path.rsplit('/').next()?, &**name))).next();
            let is_of_named_file = side_of_input.is_some();
            let has = [0, 1].map(|side| match names::is_code_name(name) {
                _ if is_of_named_file => side_of_input == Some(&side),
                true => wholes[side].contains(&**name),
                false => is_registered && commands[side].contains(&**name),
            });
            match (places.map(|place| place.map(|(_, at)| &lines[at])), has) {
                ([None, Some(is)], [false, true]) => came.push((&**name, is)),
                ([Some(was), None], [true, false]) if is_registered || is_of_named_file || is_gone(was, name) => {
                    went.push((&**name, was))
                }
                ([Some(was), None], [_, true]) if is_declaration(was) && is_gone(was, name) => {
                    stranded.push((&**name, was));
                }
                ([Some(was), Some(is)], _) if edited.contains(&**name) && was.text.trim() != is.text.trim() => {
                    changed.extend((has[1] && was.path == is.path).then_some((&**name, is)));
                }
                _ => {}
            }
        }
        // Where a namesake is left, the prompt may mean that, unless it has just followed this very file.
        stranded.retain(|(name, line)| !is_defined(name) || went.iter().any(|(_, other)| other.path == line.path));
        let stranded = stranded.into_iter().take(MOST_QUOTED).map(|(name, line)| {
            let own = file.quoted[1].numbered_lines();
            let lines = line_list(own.filter(|(_, text)| spellings(text).any(|it| it == name)).map(|(at, _)| at));
            ("left over", format!("`{name}` went from {}, but still stands on {lines}", line.path))
        });
        let stranded: Vec<Row> = stranded.collect();
        let told = [&came, &went, &changed].into_iter().flatten().map(|&(name, _)| name).collect();
        let mut by_file: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        went.iter().for_each(|(name, line)| by_file.entry(&line.path).or_default().push(format!("`{name}`")));
        let went = by_file.into_iter().take(MOST_QUOTED);
        let went = went.map(|(path, names)| ("code lost", format!("from {path}: {}", listed(names))));
        ([stranded, defined("code gained", &came), defined("code changed", &changed), went.collect()].concat(), told)
    }
}

/// A command that names a file gives it inputs as `key=value`, however plain the key. For each file and key that only
/// one version of a command has, that version.
fn inputs<'f>(file: &'f File<'_>) -> HashMap<(&'f str, &'f str), usize> {
    const MOST_WORDS: usize = 40;
    let mut inputs = HashMap::new();
    for versions in file.pairs() {
        let words = versions.map(|text| text.split([' ', '`', '\n']).filter(|it| !it.is_empty()).take(MOST_WORDS));
        let keys =
            words.clone().map(|words| words.filter_map(|it| Some(it.split_once('=')?.0)).collect::<HashSet<_>>());
        for name in words[1].clone().filter(|word| word.contains('.')).filter_map(|path| path.rsplit('/').next()) {
            inputs.extend(
                [0, 1]
                    .into_iter()
                    .flat_map(|side| keys[side].difference(&keys[1 - side]).map(move |&key| ((name, key), side))),
            );
        }
    }
    inputs
}

/// Of a function, a type or a command, and not a field, a test's own or the line of an import.
fn is_declaration(line: &ChangedLine) -> bool {
    let is_whole = line.definition().is_some_and(|(_, standing)| standing >= Standing::Defined);
    is_whole && !line.is_test_or_sample() && line.text.contains(['(', '{', '=', ':'])
}

fn defined(label: &'static str, names: &[(&str, &ChangedLine)]) -> Vec<Row> {
    if names.len() > MOST_QUOTED {
        return vec![(
            label,
            listed(names.iter().map(|(name, line)| format!("`{name}` at {}", place(line))).collect()),
        )];
    }
    let row = |(name, line): &(&str, &ChangedLine)| {
        let code = Some(line.quoted()).filter(|code| !code.contains("****")).map(|code| format!(": {code}"));
        (label, format!("`{name}` at {}{}", place(line), code.unwrap_or_default()))
    };
    names.iter().map(row).collect()
}

/// Each word, with its dashes and without.
fn spellings(text: &str) -> impl Iterator<Item = &str> {
    names::words(text).chain(names::values(text))
}
