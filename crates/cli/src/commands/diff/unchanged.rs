//! The lines that git shows as changed, though no instruction in them is.

use std::collections::HashSet;

use prompthone_core::DiffChange;
use similar::{Algorithm, capture_diff_slices};

use super::text::Text;

/// Comparing lines takes time that may grow with the square.
const MOST_LINES: usize = 3000;

/// Their numbers in the new text. Headings, tags and fences are passed over.
pub(super) fn lines([old, new]: &[Text; 2], changes: &[DiffChange]) -> Vec<usize> {
    let [was, is] = [old, new].map(|text| text.whole.lines().collect::<Vec<_>>());
    if was.len().max(is.len()) > MOST_LINES {
        return Vec::new();
    }
    let told: HashSet<usize> =
        changes.iter().flat_map(|change| &change.after).flat_map(|it| new.lines_of(it)).collect();
    let operations = capture_diff_slices(Algorithm::Patience, &was, &is);
    let differing = operations.iter().filter(|it| it.tag() != similar::DiffTag::Equal).flat_map(|it| it.new_range());
    let has_words = |line: &str| {
        line.contains(char::is_alphabetic) && !line.trim_start().starts_with(['#', '<']) && !line.contains("```")
    };
    differing.filter(|&at| has_words(is[at]) && !told.contains(&(at + 1))).map(|at| at + 1).collect()
}
