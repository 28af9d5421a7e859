//! The names and spellings that an edit put in the place of others.

use std::collections::HashSet;

use similar::{Algorithm, DiffTag, TextDiff, capture_diff_slices};

use super::file::File;
use super::names::{is_in_name, looks_like_code};

/// Comparing takes time that grows with the square.
const MOST_WORDS: usize = 300;
const LENGTH: std::ops::RangeInclusive<usize> = 4..=100;
/// Where more other words differ, the two may be other instructions.
const MOST_BESIDE: usize = 3;
/// Each costs a search of the new text.
const MOST_PHRASES: usize = 50;
const LEAST_KEPT: f32 = 0.8;

/// Whether a word kept nearly all its letters, and is no mere plural now.
pub(super) fn is_respelt(was: &str, is: &str) -> bool {
    [was, is].iter().all(|word| LENGTH.contains(&word.len()) && word.chars().all(char::is_alphabetic))
        && was.trim_end_matches('s').to_lowercase() != is.trim_end_matches('s').to_lowercase()
        && TextDiff::from_chars(was, is).ratio() >= LEAST_KEPT
}

/// Each old name with its heir, once. Where the heir was in use already, the edit chose between the two.
pub(super) fn of<'d>(file: &'d File<'_>) -> Vec<(&'d str, &'d str)> {
    let mut swaps: Vec<_> = file.pairs().flat_map(|[was, is]| in_passage(was, is)).collect();
    swaps.sort_unstable();
    swaps.dedup_by_key(|(name, _)| *name);
    let known: HashSet<&str> = words(&file.quoted[0].whole).collect();
    swaps.retain(|(_, heir)| !known.contains(heir) && !heir.contains("://") && !heir.starts_with("../"));
    swaps
}

/// For each small replacement, the old words with the next few that were kept. A copy may differ in all the rest.
pub(super) fn old_phrases<'d>(file: &'d File<'_>) -> Vec<&'d str> {
    const KEPT_WORDS: usize = 3;
    const PHRASE_BYTES: std::ops::RangeInclusive<usize> = 22..=200;
    let new = &file.quoted[1];
    let phrase = |versions @ [text, _]: [&'d str; 2]| {
        let [was, is] = versions.map(|it| it.split_whitespace().take(MOST_WORDS).collect::<Vec<_>>());
        let edits = capture_diff_slices(Algorithm::Patience, &was, &is);
        let mut edits = edits.iter().filter(|it| it.tag() != DiffTag::Equal);
        let went = edits.next().filter(|it| it.tag() == DiffTag::Replace && edits.next().is_none())?.old_range();
        let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
        let ends = was[went.end..].iter().take(KEPT_WORDS).map(|word| offset(word) + word.len());
        let found = ends.map(|end| &text[offset(was[went.start])..end]).find(|it| PHRASE_BYTES.contains(&it.len()))?;
        // A few plain words stand anywhere.
        let is_telling = found.contains(['/', '_', '`']) || found.split_whitespace().count() > KEPT_WORDS;
        (is_telling && went.len() <= MOST_BESIDE && !found.contains('\n') && !new.whole.contains(found))
            .then_some(found)
    };
    let mut seen = HashSet::new();
    file.pairs().take(MOST_PHRASES).filter_map(phrase).filter(|it| seen.insert(*it)).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    // Stars stand for a secret or a wildcard, so they stay with their word.
    let whole = text.split(|c: char| !is_in_name(c) && c != '*');
    whole.map(|word| word.trim_end_matches(['.', ':'])).filter(|word| !word.is_empty())
}

fn in_passage<'t>(old: &'t str, new: &'t str) -> Vec<(&'t str, &'t str)> {
    let [was, is] = [old, new].map(|text| words(text).take(MOST_WORDS).collect::<Vec<_>>());
    let is_name = |word: &str| LENGTH.contains(&word.len()) && looks_like_code(word) && !word.contains('*');
    let (mut swaps, mut beside) = (Vec::new(), 0);
    for edit in capture_diff_slices(Algorithm::Patience, &was, &is).iter().filter(|it| it.tag() != DiffTag::Equal) {
        let (went, came) = (&was[edit.old_range()], &is[edit.new_range()]);
        let pairs = went.iter().copied().zip(came.iter().copied()).filter(|_| went.len() == came.len());
        let count = swaps.len();
        swaps.extend(pairs.filter(|&(name, heir)| (is_name(name) && is_name(heir)) || is_respelt(name, heir)));
        beside += went.len().max(came.len()) - (swaps.len() - count);
    }
    swaps.retain(|(name, _)| beside <= MOST_BESIDE && !is.contains(name));
    swaps
}
