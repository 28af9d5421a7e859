//! The descriptions, messages and comments that changed with an instruction and are on its subject.

use std::collections::{BTreeMap, HashMap, HashSet};

use prompthone_core::{DiffChange, DiffKind};
use prompthone_project::code_changes::ChangedLine;

use super::{MOST_IN_SMALL_CHANGE, place};
use crate::commands::diff::account::Row;
use crate::commands::diff::file::File;
use crate::commands::diff::text::topics;

const MOST_ECHOES: usize = 2;
const MOST_SENTENCES: usize = 200;
/// A line of code with fewer plain words in a row describes nothing.
const FEWEST_PLAIN_WORDS: usize = 4;
/// A topic is rare if at most so many lines of the prompt have it.
const MOST_FOR_RARE: usize = 3;
/// One that more changed lines have leads to none of them.
const MOST_HOLDERS: usize = 50;
/// In a small change, and in a large one. A shared topic gives one point, and a rare one two.
const LEAST_POINTS: [usize; 2] = [8, 11];

pub(super) struct Echoes {
    /// The new lines of prose that have each topic.
    holders: HashMap<u32, Vec<usize>>,
}

impl Echoes {
    pub(super) fn of(lines: &[ChangedLine]) -> Self {
        let mut holders = HashMap::<_, Vec<_>>::new();
        // A line that moved to another file is not new.
        let old: HashSet<&str> = lines.iter().filter(|line| !line.is_new).map(|line| line.text.trim()).collect();
        for (at, line) in lines.iter().enumerate() {
            if line.is_new && !line.is_test_or_sample() && is_prose(&line.text) && !old.contains(line.text.trim()) {
                topics(&line.text).into_iter().for_each(|topic| holders.entry(topic).or_default().push(at));
            }
        }
        Self { holders }
    }

    pub(super) fn rows(&self, lines: &[ChangedLine], file: &File<'_>, told: &[Row]) -> Vec<Row> {
        if self.holders.is_empty() {
            return Vec::new();
        }
        let new = &file.quoted[1];
        let mut counts: HashMap<u32, usize> = HashMap::new();
        new.whole.lines().flat_map(topics).for_each(|topic| *counts.entry(topic).or_default() += 1);
        let is_news = |change: &&DiffChange| change.kind != DiffKind::Reworded && change.message != "heading";
        let passages = file.changes().iter().filter(is_news).flat_map(|change| &change.after);
        let sentences = passages.flat_map(|passage| {
            let pieces = new.quote(passage).split_inclusive('\n').flat_map(|line| line.split_inclusive(". "));
            pieces.scan(passage.start, |end, piece| Some((std::mem::replace(end, *end + piece.len()), piece)))
        });
        let echo = |(start, sentence)| Some((self.closest(lines, &topics(sentence), &counts)?, new.line_at(start)));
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

    /// The line that shares most with a sentence, and its points. `counts` are those of the prompt's lines.
    fn closest<'l>(
        &self,
        lines: &'l [ChangedLine],
        own: &HashSet<u32>,
        counts: &HashMap<u32, usize>,
    ) -> Option<(usize, &'l ChangedLine)> {
        let mut tallies: BTreeMap<usize, [usize; 2]> = BTreeMap::new();
        for topic in own {
            let is_rare = counts.get(topic).is_none_or(|&count| count <= MOST_FOR_RARE);
            for &at in self.holders.get(topic).filter(|lines| lines.len() <= MOST_HOLDERS).into_iter().flatten() {
                let [shared, points] = tallies.entry(at).or_default();
                (*shared, *points) = (*shared + 1, *points + 1 + usize::from(is_rare));
            }
        }
        let least = LEAST_POINTS[usize::from(lines.len() > MOST_IN_SMALL_CHANGE)];
        let is_close = |&(at, [shared, points]): &(usize, [usize; 2])| {
            points >= least && 2 * shared >= own.len().min(topics(&lines[at].text).len())
        };
        let (at, [_, points]) = tallies.into_iter().filter(is_close).rev().max_by_key(|(_, [_, points])| *points)?;
        Some((points, &lines[at]))
    }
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
