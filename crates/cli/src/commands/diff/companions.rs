//! The code that changed together with a prompt. Having changed with it, it is seldom a mere namesake.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::RangeInclusive;
use std::path::Path;

use prompthone_core::{DiffChange, DiffKind};
use prompthone_project::code_changes::{self, ChangedLine};
use prompthone_project::code_names::Standing;
use prompthone_project::git::Revision;

use super::account::Row;
use super::file::File;
use super::names::{self, Family};
use super::repositories::Repositories;
use super::text::{line_list, listed, topics};

/// So many names get a row each, with their line of code.
const MOST_QUOTED: usize = 4;
const MOST_ECHOES: usize = 2;
const MOST_IN_SMALL_CHANGE: usize = 500;
const MOST_SENTENCES: usize = 200;
/// A line of code with fewer plain words in a row describes nothing.
const FEWEST_PLAIN_WORDS: usize = 4;
/// A topic is rare if at most so many lines of the prompt have it.
const MOST_FOR_RARE: usize = 3;
/// One that more changed lines have leads to none of them.
const MOST_HOLDERS: usize = 50;
/// A shared topic gives one point, and a rare one two.
/// The first holds for a small change, and the second for a large one, where more lines match by chance.
const LEAST_POINTS: [usize; 2] = [8, 11];

/// The changed lines of one repository, apart from its prompts.
struct Change {
    lines: Vec<ChangedLine>,
    /// The most telling line that defined each name, and the one that now does.
    definitions: BTreeMap<String, [Option<(Standing, usize)>; 2]>,
    /// The new lines of prose that have each topic.
    holders: HashMap<u32, Vec<usize>>,
}

pub(super) struct Companions<'r> {
    repositories: &'r Repositories,
    changes: Vec<Change>,
}

impl<'r> Companions<'r> {
    pub(super) fn of(files: &[File<'_>], repositories: &'r Repositories, revision: &Revision) -> Self {
        let changes = repositories.iter().map(|(root, indexes)| {
            let mut lines = revision.commit_in(root).map(|it| code_changes::since(root, it)).unwrap_or_default();
            let prompts = prompt_lines(indexes.iter().map(|&index| &files[index]));
            lines.retain(|line| {
                let file = root.join(&line.path);
                !prompts.get(&(&*file, line.is_new)).into_iter().flatten().any(|span| span.contains(&line.number))
            });
            Change::of(lines)
        });
        Self { repositories, changes: changes.collect() }
    }

    fn change(&self, index: usize, file: &File<'_>) -> Option<&Change> {
        Some(&self.changes[self.repositories.number_of(index).filter(|_| !file.texts.contains(&""))?])
    }

    /// The rows about the names whose definitions came, went or changed with the edit, and those names. `is_defined`
    /// tells whether any code defines a name now.
    pub(super) fn names(
        &self,
        index: usize,
        file: &File<'_>,
        is_defined: impl Fn(&str) -> bool,
    ) -> (Vec<Row>, Vec<&str>) {
        let Some(change) = self.change(index, file) else { return Default::default() };
        let wholes = file.quoted.each_ref().map(|text| spellings(&text.whole).collect::<HashSet<_>>());
        let commands = file.quoted.each_ref().map(|text| Family::Commands.names(&text.whole));
        let passages = file.changes().iter().flat_map(|change| &change.after);
        let edited: HashSet<&str> = passages.flat_map(|passage| spellings(file.quoted[1].quote(passage))).collect();
        let [mut came, mut went, mut changed, mut stranded] = [const { Vec::new() }; 4];
        let is_gone =
            |line: &ChangedLine, name| file.place.as_ref().is_some_and(|(root, _)| !line.file_has(root, name));
        for (name, places) in &change.definitions {
            let is_registered = places.iter().flatten().any(|&(standing, _)| standing == Standing::Registered);
            let has = [0, 1].map(|side| match names::is_code_name(name) {
                true => wholes[side].contains(&**name),
                false => is_registered && commands[side].contains(&**name),
            });
            match (places.map(|place| place.map(|(_, at)| &change.lines[at])), has) {
                ([None, Some(is)], [false, true]) => came.push((&**name, is)),
                ([Some(was), None], [true, false]) if is_registered || is_gone(was, name) => went.push((&**name, was)),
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
            let lines = file.quoted[1].numbers_from(0).zip(file.quoted[1].whole.lines());
            let lines = line_list(lines.filter(|(_, text)| spellings(text).any(|it| it == name)).map(|(at, _)| at));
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

    /// Whether a key of a JSON file got a new line.
    pub(super) fn has_set(&self, index: usize, path: &str, key: &str) -> bool {
        let (lines, key) =
            (self.repositories.number_of(index).map(|it| &self.changes[it].lines), format!("\"{key}\":"));
        lines.into_iter().flatten().any(|line| line.is_new && line.path == path && line.text.trim().starts_with(&key))
    }

    /// The descriptions, messages and comments that changed with an instruction and are on its subject, apart from the
    /// lines that were `told` of.
    pub(super) fn echoes(&self, index: usize, file: &File<'_>, told: &[Row]) -> Vec<Row> {
        let Some(change) = self.change(index, file).filter(|it| !it.holders.is_empty()) else { return Vec::new() };
        let new = &file.quoted[1];
        let mut counts: HashMap<u32, usize> = HashMap::new();
        new.whole.lines().flat_map(topics).for_each(|topic| *counts.entry(topic).or_default() += 1);
        let is_news = |change: &&DiffChange| change.kind != DiffKind::Reworded && change.message != "heading";
        let passages = file.changes().iter().filter(is_news).flat_map(|change| &change.after);
        let sentences = passages.flat_map(|passage| {
            let pieces = new.quote(passage).split_inclusive('\n').flat_map(|line| line.split_inclusive(". "));
            pieces.scan(passage.start, |end, piece| Some((std::mem::replace(end, *end + piece.len()), piece)))
        });
        let echo = |(start, sentence)| Some((change.echo(&topics(sentence), &counts)?, new.line_at(start)));
        let mut found: Vec<_> = sentences.take(MOST_SENTENCES).filter_map(echo).collect();
        found.sort_by_key(|&((points, _), number)| (std::cmp::Reverse(points), number));
        let (mut numbers, mut places) = (HashSet::new(), HashSet::new());
        let row = |((_, line), number): ((usize, &ChangedLine), usize)| {
            let (place, code) = (place(line), line.quoted());
            let is_told = told.iter().any(|(_, row)| row.contains(&format!("{place}:")));
            (numbers.insert(number) && places.insert(place.clone()) && !is_told && !code.contains("****"))
                .then(|| ("changed with", format!("line {number} here, {place}: {code}")))
        };
        found.into_iter().filter_map(row).take(MOST_ECHOES).collect()
    }
}

impl Change {
    fn of(lines: Vec<ChangedLine>) -> Self {
        let (mut definitions, mut holders) = (BTreeMap::<_, [Option<_>; 2]>::new(), HashMap::<_, Vec<_>>::new());
        let old: HashSet<&str> = lines.iter().filter(|line| !line.is_new).map(|line| line.text.trim()).collect();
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
            if line.is_new && !line.is_test_or_sample() && is_prose(&line.text) && !old.contains(line.text.trim()) {
                topics(&line.text).into_iter().for_each(|topic| holders.entry(topic).or_default().push(at));
            }
        }
        Self { lines, definitions, holders }
    }

    /// The line that shares most with a sentence, and its points. `counts` are those of the prompt's lines.
    fn echo(&self, own: &HashSet<u32>, counts: &HashMap<u32, usize>) -> Option<(usize, &ChangedLine)> {
        let mut tallies: BTreeMap<usize, [usize; 2]> = BTreeMap::new();
        for topic in own {
            let is_rare = counts.get(topic).is_none_or(|&count| count <= MOST_FOR_RARE);
            for &at in self.holders.get(topic).filter(|lines| lines.len() <= MOST_HOLDERS).into_iter().flatten() {
                let [shared, points] = tallies.entry(at).or_default();
                (*shared, *points) = (*shared + 1, *points + 1 + usize::from(is_rare));
            }
        }
        let least = LEAST_POINTS[usize::from(self.lines.len() > MOST_IN_SMALL_CHANGE)];
        let is_close = |&(at, [shared, points]): &(usize, [usize; 2])| {
            points >= least && 2 * shared >= own.len().min(topics(&self.lines[at].text).len())
        };
        let (at, [_, points]) = tallies.into_iter().filter(is_close).rev().max_by_key(|(_, [_, points])| *points)?;
        Some((points, &self.lines[at]))
    }
}

/// The lines that prompts take up, by their file and by whether it is the new version.
fn prompt_lines<'f>(
    files: impl Iterator<Item = &'f File<'f>>,
) -> HashMap<(&'f Path, bool), Vec<RangeInclusive<usize>>> {
    let mut lines: HashMap<_, Vec<_>> = HashMap::new();
    for file in files {
        let Some(((_, place), diff)) = file.place.as_ref().zip(file.diff) else { continue };
        for (is_new, prompt) in [false, true].into_iter().zip(&diff.versions) {
            let Some(prompt) = prompt else { continue };
            let [first, last] = [prompt.span().start, prompt.span().end].map(|at| prompt.file.position(at).0);
            lines.entry((&**place, is_new)).or_default().push(first..=last);
        }
    }
    lines
}

/// Of a function, a type or a command, and not a field, a test's own or the line of an import.
fn is_declaration(line: &ChangedLine) -> bool {
    let is_whole = line.definition().is_some_and(|(_, standing)| standing >= Standing::Defined);
    is_whole && !line.is_test_or_sample() && line.text.contains(['(', '{', '=', ':'])
}

fn place(line: &ChangedLine) -> String {
    format!("{}:{}", line.path, line.number)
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

fn is_prose(line: &str) -> bool {
    let is_plain = |word: &&str| word.trim_matches(|c: char| !c.is_alphanumeric()).chars().all(char::is_alphabetic);
    let words: Vec<&str> = line.split_whitespace().collect();
    // The middle of a wrapped sentence says little by itself.
    let is_fragment = !line.contains(['"', '\'', '`'])
        && line.matches(char::is_alphabetic).next().is_some_and(|first| first.chars().all(char::is_lowercase));
    !is_fragment
        && !line.contains(" && ")
        && words.split(|word| !is_plain(word)).any(|run| run.len() >= FEWEST_PLAIN_WORDS)
}
