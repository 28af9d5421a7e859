//! Pairs files that are gone with new ones, by the words that they share.
//!
//! Git's own pairing sees no untracked file, and compares whole lines, of which a short prompt has too few.

use std::collections::{HashMap, HashSet};

/// Twice the shared words over the words of both.
const LEAST_LIKENESS: f64 = 0.5;
/// In bytes, and in percent.
const LONG_TEXT: usize = 2500;
const LEAST_SHARED_RUNS: usize = 40;
/// A word that more files have tells none of them apart. Passing it over keeps the search linear.
const MOST_OWNERS: usize = 100;

/// For each old text, the index of the new one that it has become. The closest pairs come first, and each text is in
/// one at most.
pub(super) fn successors(old: &[String], new: &[String]) -> Vec<Option<usize>> {
    let mut owners: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, text) in old.iter().enumerate() {
        words(text).into_iter().for_each(|word| owners.entry(word).or_default().push(index));
    }
    let mut sizes = vec![0; old.len()];
    owners.values().filter(|all| all.len() <= MOST_OWNERS).flatten().for_each(|&index| sizes[index] += 1);

    let mut pairs = Vec::new();
    for (successor, text) in new.iter().enumerate() {
        let (mut size, mut shared) = (0, HashMap::<usize, u32>::new());
        let lists = words(text).into_iter().map(|word| owners.get(&word).map_or(&[][..], Vec::as_slice));
        for all in lists.filter(|all| all.len() <= MOST_OWNERS) {
            size += 1;
            all.iter().for_each(|&index| *shared.entry(index).or_default() += 1);
        }
        let scored =
            shared.into_iter().map(|(index, count)| (f64::from(2 * count) / f64::from(size + sizes[index]), index));
        let alike = scored.filter(|&(likeness, _)| likeness >= LEAST_LIKENESS);
        pairs.extend(alike.map(|(likeness, index)| (likeness, old[index] == *text, index, successor)));
    }
    // Two prompts may have the same words in another order, so an unchanged one goes first.
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0).then((b.1, a.2, a.3).cmp(&(a.1, b.2, b.3))));

    let (mut successors, mut taken) = (vec![None; old.len()], HashSet::new());
    for (_, _, index, successor) in pairs {
        if successors[index].is_none() && !taken.contains(&successor) && has_same_runs(&old[index], &new[successor]) {
            taken.insert(successor);
            successors[index] = Some(successor);
        }
    }
    successors
}

/// Two long texts on one subject share most words, so they must share runs of words too.
fn has_same_runs(old: &str, new: &str) -> bool {
    if old.len().min(new.len()) < LONG_TEXT {
        return true;
    }
    let words = [old, new].map(|text| text.split_whitespace().collect::<Vec<_>>());
    let [was, is] = words.each_ref().map(|words| words.windows(2).collect::<HashSet<_>>());
    100 * 2 * was.intersection(&is).count() >= LEAST_SHARED_RUNS * (was.len() + is.len())
}

fn words(text: &str) -> HashSet<String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
