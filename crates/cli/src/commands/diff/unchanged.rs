//! The lines that git shows as changed, though no instruction in them is.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use prompthone_core::DiffChange;
use similar::DiffOp;

use super::account::Row;
use super::names::is_in_name;
use super::text::{Text, line_list, listed};

#[derive(Default)]
pub(super) struct Unchanged {
    /// Each with its number in the old text and in the new.
    moved: Vec<(usize, usize)>,
    /// Those of the new text that have another number, other marks or other breaks, by what differs.
    laid_out: BTreeMap<&'static str, Vec<usize>>,
}

/// Without its number, its marks and its case.
fn letters(line: &str) -> String {
    line.matches(char::is_alphabetic).collect::<String>().to_lowercase()
}

fn difference(was: Option<&str>, is: &str) -> &'static str {
    let unnumbered = |line: &str| line.trim().trim_start_matches(|c: char| c.is_ascii_digit()).to_owned();
    match was {
        Some(was) if was.trim_end() == is.trim_end() => "only the spaces at the end differ",
        Some(was) if was.trim() == is.trim() => "only the indent differs",
        Some(was) if unnumbered(was) == unnumbered(is) => "only the item's number differs",
        _ => "only the marks, case or line breaks differ",
    }
}

impl Unchanged {
    /// Headings, tags and fences are passed over.
    pub(super) fn of(texts: &[Text; 2], hunks: &[DiffOp], changes: &[DiffChange]) -> Self {
        let mut unchanged = Self::default();
        let [was, is] = texts.each_ref().map(|text| text.whole.lines().collect::<Vec<_>>());
        let [old_told, new_told] = [0, 1].map(|side| {
            let passages = changes.iter().flat_map(|change| [&change.before, &change.after][side]);
            passages.flat_map(|it| texts[side].lines_of(it)).collect::<HashSet<_>>()
        });
        let [was_at, is_at] = texts.each_ref().map(|text| text.numbers_from(0).collect::<Vec<_>>());
        let gone = hunks.iter().flat_map(|hunk| hunk.old_range()).filter(|&at| !old_told.contains(&was_at[at]));
        let origins: HashMap<String, usize> = gone.map(|at| (letters(was[at]), was_at[at])).collect();
        let known: HashSet<&str> = was.iter().copied().collect();
        let has_words = |line: &str| {
            line.contains(char::is_alphabetic) && !line.trim_start().starts_with(['#', '<']) && !line.contains("```")
        };
        for hunk in hunks {
            let old: Vec<(usize, String)> = hunk.old_range().map(|at| (was_at[at], letters(was[at]))).collect();
            for at in hunk.new_range().filter(|&at| has_words(is[at]) && !new_told.contains(&is_at[at])) {
                let own = letters(is[at]);
                let is_rest = |(number, line): &(usize, String)| old_told.contains(number) && line.contains(&own);
                match origins.get(&own) {
                    Some(&origin) if !old.iter().any(|(_, line)| *line == own) => {
                        unchanged.moved.push((origin, is_at[at]))
                    }
                    // It is what remains of a line that lost a sentence.
                    None if old.iter().any(is_rest) => {}
                    // One of several equal lines, which git may pair another way.
                    _ if known.contains(is[at]) => {}
                    _ => {
                        let former = hunk.old_range().map(|at| was[at]).find(|line| letters(line) == own);
                        unchanged.laid_out.entry(difference(former, is[at])).or_default().push(is_at[at]);
                    }
                }
            }
        }
        unchanged
    }

    pub(super) fn counts(&self) -> [usize; 2] {
        [self.moved.len(), self.laid_out.values().map(Vec::len).sum()]
    }

    pub(super) fn rows(self) -> impl Iterator<Item = Row> {
        let (from, to): (Vec<usize>, Vec<usize>) = self.moved.into_iter().unzip();
        let moved = (!to.is_empty()).then(|| ("only moved", format!("{} to {}", line_list(from), line_list(to))));
        let laid_out =
            self.laid_out.into_iter().map(|(how, lines)| ("same words", format!("{how}: {}", line_list(lines))));
        moved.into_iter().chain(laid_out)
    }
}

/// The tags that came or went, which are layout and so no change of an instruction.
pub(super) fn tags(texts: &[Text; 2]) -> impl Iterator<Item = Row> {
    let tags = texts.each_ref().map(|text| {
        let names = text.whole.split("</").skip(1).filter_map(|rest| Some(rest.split_once('>')?.0));
        names.filter(|name| name.chars().all(is_in_name)).map(|name| format!("<{name}>")).collect::<BTreeSet<_>>()
    });
    let rows = [("new tags", 1), ("gone tags", 0)]
        .map(|(label, side)| (label, listed(tags[side].difference(&tags[1 - side]).cloned().collect())));
    rows.into_iter().filter(|(_, tags)| !tags.is_empty())
}
