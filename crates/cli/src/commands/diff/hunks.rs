//! The stretches of lines that differ. Where one was rewritten freely, which new sentence answers to which old one is a
//! guess, so the old words are shown together and then the new.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use prompthone_core::DiffKind;
use prompthone_core::internal::binding;
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

use super::entries::{Entry, binds, whole};
use super::text::Text;

/// Comparing lines takes time that may grow with the square.
const MOST_LINES: usize = 3000;
/// So few kept lines, such as a blank one and a fence, do not end a stretch.
const MOST_BRIDGED: usize = 2;
pub(super) const LABELS: [&str; 2] = ["replaced", "with"];

/// By the indexes of each text's lines. Empty for very long texts.
pub(super) fn of(texts: &[Text; 2]) -> Vec<DiffOp> {
    let [was, is] = texts.each_ref().map(|text| text.whole.lines().collect::<Vec<_>>());
    if was.len().max(is.len()) > MOST_LINES {
        return Vec::new();
    }
    capture_diff_slices(Algorithm::Patience, &was, &is).into_iter().filter(|it| it.tag() != DiffTag::Equal).collect()
}

/// The bytes of each stretch, in the old text and in the new.
fn stretches(hunks: &[DiffOp], texts: &[Text; 2]) -> Vec<[Range<usize>; 2]> {
    let starts = texts.each_ref().map(|Text { whole, .. }| {
        let ends = whole.match_indices('\n').map(|(at, _)| at + 1);
        [0].into_iter().chain(ends).chain([whole.len()]).collect::<Vec<_>>()
    });
    let runs = hunks.chunk_by(|one, next| next.old_range().start <= one.old_range().end + MOST_BRIDGED);
    let bytes = |run: &[DiffOp]| {
        let (first, last) = (run[0], run[run.len() - 1]);
        let lines = [first.old_range().start..last.old_range().end, first.new_range().start..last.new_range().end];
        [0, 1].map(|side| starts[side][lines[side].start]..starts[side][lines[side].end])
    };
    runs.map(bytes).collect()
}

/// The two versions share too little to be marked.
fn is_guess(entry: &Entry<'_>) -> bool {
    entry.change.kind == DiffKind::Changed
        && entry.change.message != "heading"
        && entry.lines.iter().all(|line| line.sign != '~' && line.pieces.len() == 1)
}

/// Takes the guessed pairs apart, and gathers the other entries of their stretches around them.
pub(super) fn arrange<'d>(entries: Vec<Entry<'d>>, hunks: &[DiffOp], texts: &[Text; 2]) -> Vec<Entry<'d>> {
    let stretches = stretches(hunks, texts);
    let stretch_of = |entry: &Entry<'_>| {
        let find = |side: usize| Some(stretches.partition_point(|it| Some(it[side].end) <= start_in(entry, side)));
        let [was, is] = [0, 1].map(|side| start_in(entry, side).and(find(side)));
        was.or(is).filter(|&at| at < stretches.len() && is.is_none_or(|is| is == at))
    };
    let free: HashSet<usize> = entries.iter().filter(|entry| is_guess(entry)).filter_map(stretch_of).collect();
    let (mut groups, mut places) = (Vec::<(bool, Vec<Entry<'d>>)>::new(), HashMap::new());
    for entry in entries {
        let stretch = stretch_of(&entry).filter(|stretch| free.contains(stretch));
        let place = stretch.map_or(groups.len(), |stretch| *places.entry(stretch).or_insert(groups.len()));
        groups.resize_with(groups.len().max(place + 1), || (stretch.is_some(), Vec::new()));
        groups[place].1.push(entry);
    }
    groups.into_iter().flat_map(|(is_free, group)| if is_free { old_then_new(group, texts) } else { group }).collect()
}

fn start_in(entry: &Entry<'_>, side: usize) -> Option<usize> {
    [&entry.change.before, &entry.change.after][side].as_ref().map(|passage| passage.start)
}

fn old_then_new<'d>(entries: Vec<Entry<'d>>, texts: &[Text; 2]) -> Vec<Entry<'d>> {
    let (mut old, mut new) = (Vec::new(), Vec::new());
    let labelled = |side: usize, entry: Entry<'d>| Entry { label: LABELS[side].to_owned(), ..entry };
    for entry in entries {
        match whole(entry.change) {
            None if is_guess(&entry) => {
                let passages = [&entry.change.before, &entry.change.after];
                let natures = [0, 1].map(|side| binding(texts[side].quote(passages[side].as_ref()?)));
                for (side, half) in entry.split().into_iter().enumerate() {
                    [&mut old, &mut new][side].push(match natures[side].filter(|_| natures[0] != natures[1]) {
                        Some(nature) => Entry { label: format!("{} {nature}", ["old", "new"][side]), ..half },
                        None => labelled(side, half),
                    });
                }
            }
            None => new.push(entry),
            Some((side, _)) if binds(entry.change) || entry.label.ends_with("repeat") => {
                [&mut old, &mut new][side].push(entry)
            }
            Some((side, _)) => [&mut old, &mut new][side].push(labelled(side, entry)),
        }
    }
    old.sort_by_key(|entry| start_in(entry, 0));
    new.sort_by_key(|entry| start_in(entry, 1));
    let first = new.iter().position(Entry::has_one_side).unwrap_or_default();
    new.splice(first..first, old);
    new
}
