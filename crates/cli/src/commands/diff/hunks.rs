//! The stretches of lines that differ.

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

use super::text::Text;

/// Comparing lines takes time that may grow with the square.
const MOST_LINES: usize = 3000;

/// By the indexes of each text's lines. Empty for very long texts.
pub(super) fn of(texts: &[Text; 2]) -> Vec<DiffOp> {
    let [was, is] = texts.each_ref().map(|text| text.whole.lines().collect::<Vec<_>>());
    if was.len().max(is.len()) > MOST_LINES {
        return Vec::new();
    }
    capture_diff_slices(Algorithm::Patience, &was, &is).into_iter().filter(|it| it.tag() != DiffTag::Equal).collect()
}
