//! Whether the line breaks of a passage mean something. Those of wrapped prose do not, and are not shown.

use prompthone_core::Passage;

use super::text::Text;

/// Nobody wraps prose so early.
const SHORTEST_WRAPPED: usize = 45;

/// As a list, a quotation, a tree or a command of several lines does.
pub(super) fn keeps_lines(passage: &str) -> bool {
    let mut pairs = passage.lines().zip(passage.lines().skip(1));
    pairs.any(|(line, next)| {
        let is_item = ["- ", "* ", "> "].iter().any(|mark| next.trim_start().starts_with(mark));
        // A passage may start near the end of its first line.
        let goes_on = next.trim_start().starts_with(char::is_lowercase);
        is_item || line.ends_with(" \\") || (line.trim().len() < SHORTEST_WRAPPED && !goes_on)
    })
}

/// The parts of two versions that can be marked word by word, each with the number of its line. Marks across lines that
/// are kept apart would fuse them, so of those only one may differ.
pub(super) fn comparable<'t>(passages: [&Passage; 2], texts: &'t [Text; 2]) -> Option<[(usize, &'t str); 2]> {
    let quoted = [0, 1].map(|side| texts[side].quote(passages[side]));
    if !quoted.into_iter().any(keeps_lines) {
        return Some([0, 1].map(|side| (texts[side].line_at(passages[side].start), quoted[side])));
    }
    let [was, is] =
        [0, 1].map(|side| texts[side].numbers_from(passages[side].start).zip(quoted[side].lines()).collect::<Vec<_>>());
    let mut differing = was.iter().zip(&is).filter(|(old, new)| old.1.trim() != new.1.trim());
    let (&old, &new) = differing.next()?;
    (was.len() == is.len() && differing.next().is_none()).then_some([old, new])
}
