//! Characters that a reader cannot see and a model can.

use super::difference::Difference;
use crate::message::say;

/// A violation at the first invisible character, if the candidate has more of them than the original.
pub(super) fn added(original: &str, candidate: &str) -> Option<Difference> {
    let mut known: Vec<char> = invisible(original).map(|(_, letter)| letter).collect();
    known.reverse();
    // What the original has may go, but nothing may come or change places.
    let (at, letter) =
        invisible(candidate).find(|&(_, letter)| !std::iter::from_fn(|| known.pop()).any(|old| old == letter))?;
    let message = say::invisible_added(format!("{:04X}", u32::from(letter)));
    Some(Difference::violation("addition", message, None, Some(at..at + letter.len_utf8())))
}

fn invisible(text: &str) -> impl Iterator<Item = (usize, char)> {
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\r' | b'\t'));
    let letters = if is_plain { "" } else { text }.char_indices();
    letters.filter(move |&(at, letter)| {
        // Emoji and some scripts need one joiner or selector after a visible character.
        let follows_symbol =
            || text[..at].chars().next_back().is_some_and(|last| last > '\u{2ff}' && !is_invisible(last));
        let joins_emoji = || letter == '\u{200d}' && text[..at].ends_with('\u{fe0f}');
        match letter {
            '\u{feff}' => at > 0,
            '\u{200c}' | '\u{200d}' | '\u{fe0e}' | '\u{fe0f}' => !follows_symbol() && !joins_emoji(),
            _ => is_invisible(letter),
        }
    })
}

/// Controls, and what Unicode calls default ignorable.
fn is_invisible(letter: char) -> bool {
    (letter.is_control() && !letter.is_whitespace())
        || matches!(letter,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}'..='\u{1160}' | '\u{17b4}'..='\u{17b5}' | '\u{180b}'..='\u{180f}'
            | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}'
            | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{e0000}'..='\u{e0fff}')
}
