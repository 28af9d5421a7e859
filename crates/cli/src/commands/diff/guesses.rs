//! Where a stretch was rewritten freely, which new sentence answers to which old one is a guess, so the old words are
//! shown together and then the new.

use prompthone_core::internal::binding;

use super::entries::{Entry, binds, is_turned, whole};
use super::text::{Text, topics};

/// Two versions that share so many of their topics, in percent, are a sure pair however their words are ordered.
const LEAST_SURE: usize = 50;
pub(super) const LABELS: [&str; 2] = ["replaced", "with"];

/// The two versions share too little to be marked, and differ in their topics or in how they bind.
fn is_guess(entry: &Entry<'_>, [old, new]: &[Text; 2]) -> bool {
    let Some((was, is)) = entry.change.before.as_ref().zip(entry.change.after.as_ref()) else { return false };
    let versions = [old.quote(was), new.quote(is)];
    let is_far = || {
        let [was, is] = versions.map(topics);
        200 * was.intersection(&is).count() < LEAST_SURE * (was.len() + is.len())
    };
    !is_turned(entry.change)
        && entry.change.message != "heading"
        && entry.lines.iter().all(|line| line.sign != '~' && line.pieces.len() == 1)
        && (is_far() || binding(versions[0]) != binding(versions[1]))
}

/// Takes the guessed pairs apart, and gathers around each what came and went right beside it in its section.
pub(super) fn arrange<'d>(entries: Vec<Entry<'d>>, texts: &[Text; 2]) -> Vec<Entry<'d>> {
    let mut runs: Vec<(bool, Vec<Entry<'d>>)> = Vec::new();
    for entry in entries {
        let is_loose = whole(entry.change).is_some() || is_guess(&entry, texts);
        match runs.last_mut() {
            Some((true, run)) if is_loose && run[0].change.section == entry.change.section => run.push(entry),
            _ => runs.push((is_loose, vec![entry])),
        }
    }
    let has_guess = |run: &[Entry<'_>]| run.iter().any(|entry| whole(entry.change).is_none());
    runs.into_iter()
        .flat_map(|(is_loose, run)| if is_loose && has_guess(&run) { old_then_new(run, texts) } else { run })
        .collect()
}

fn old_then_new<'d>(entries: Vec<Entry<'d>>, texts: &[Text; 2]) -> Vec<Entry<'d>> {
    let mut sides = [Vec::new(), Vec::new()];
    let labelled = |side: usize, entry: Entry<'d>| Entry { label: LABELS[side].to_owned(), ..entry };
    for entry in entries {
        match whole(entry.change) {
            Some((side, _)) if binds(entry.change) || entry.label.ends_with("repeat") => sides[side].push(entry),
            Some((side, _)) => sides[side].push(labelled(side, entry)),
            None => {
                let passages = [&entry.change.before, &entry.change.after];
                let natures = [0, 1].map(|side| binding(texts[side].quote(passages[side].as_ref()?)));
                for (side, half) in entry.split().into_iter().enumerate() {
                    sides[side].push(match natures[side].filter(|_| natures[0] != natures[1]) {
                        Some(nature) => Entry { label: format!("{} {nature}", ["old", "new"][side]), ..half },
                        None => labelled(side, half),
                    });
                }
            }
        }
    }
    sides.iter_mut().for_each(|side| side.sort_by_key(|entry| entry.lines.first().map(|line| line.number)));
    sides.into_iter().flatten().collect()
}
