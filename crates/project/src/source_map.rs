//! Leads from a place in a prompt to the same place in the file that holds it.

use std::ops::Range;

use prompthone_core::Finding;

use crate::encoding::without_mark;

/// For a prompt that stands in its file as it is, in one piece.
#[derive(Clone)]
pub(crate) struct SourceMap {
    bytes: Range<usize>,
    lines_before: usize,
    /// On the prompt's first line, in characters.
    columns_before: usize,
}

impl SourceMap {
    pub(crate) fn new(file: &str, bytes: Range<usize>) -> Self {
        let before = without_mark(&file[..bytes.start]);
        let columns_before = before.chars().rev().take_while(|&c| c != '\n').count();
        Self { bytes, lines_before: before.matches('\n').count(), columns_before }
    }

    /// Moves every position in `finding` from the prompt to the file.
    pub(crate) fn place(&self, finding: &mut Finding) {
        (finding.start, finding.end) = (self.offset(finding.start), self.offset(finding.end));
        (finding.line, finding.column) = self.position(finding.line, finding.column);
        for other in &mut finding.related {
            (other.start, other.end) = (self.offset(other.start), self.offset(other.end));
            (other.line, other.column) = self.position(other.line, other.column);
        }
        for edit in finding.fixes.iter_mut().flat_map(|fix| &mut fix.edits) {
            (edit.start, edit.end) = (self.offset(edit.start), self.offset(edit.end));
        }
    }

    /// The text of the file with `new` in place of the prompt, and where `new` is in it.
    pub(crate) fn replace(&self, file: &str, new: &str) -> (String, Range<usize>) {
        let Range { start, end } = self.bytes;
        ([&file[..start], new, &file[end..]].concat(), start..start + new.len())
    }

    fn offset(&self, offset: usize) -> usize {
        self.bytes.start + offset
    }

    fn position(&self, line: usize, column: usize) -> (usize, usize) {
        (self.lines_before + line, if line == 1 { self.columns_before + column } else { column })
    }
}

#[cfg(test)]
mod tests {
    use prompthone_core::{Options, Rule, check};

    use super::SourceMap;

    const PROMPT: &str = "Please fix the login page.\nPlease list 3 risks.";

    fn embedded() -> (String, SourceMap) {
        let before = "# é\nİŞ = ```";
        let file = format!("{before}{PROMPT}```\n");
        let map = SourceMap::new(&file, before.len()..before.len() + PROMPT.len());
        (file, map)
    }

    #[test]
    fn a_finding_points_at_the_same_words_in_the_file() {
        let (file, map) = embedded();
        let mut options = Options::default();
        options.rules = [Rule::Filler].into_iter().collect();
        let mut positions = Vec::new();
        for own in check(PROMPT, &options).findings {
            let mut placed = own.clone();
            map.place(&mut placed);
            assert_eq!(file[placed.start..placed.end], PROMPT[own.start..own.end]);
            let (own_edit, placed_edit) = (&own.fixes[0].edits[0], &placed.fixes[0].edits[0]);
            assert_eq!(file[placed_edit.start..placed_edit.end], PROMPT[own_edit.start..own_edit.end]);
            positions.push((placed.line, placed.column));
        }
        assert_eq!(positions, [(2, 9), (3, 1)]);
    }

    #[test]
    fn a_new_prompt_leaves_the_rest_of_the_file_alone() {
        let (file, map) = embedded();
        let (new, bytes) = map.replace(&file, "Go.");
        assert_eq!((new.as_str(), &new[bytes]), ("# é\nİŞ = ```Go.```\n", "Go."));
    }
}
