//! Passes over the words that can neither be a secret nor name one, which are nearly all of a prompt.

use super::keys::SHORTEST_BODY;
use super::signs::NAME_ENDINGS;

/// What a byte does to the search, as masks. The end of each word is hard to predict, so the loop has no other branch
/// than its exit.
#[derive(Clone, Copy)]
struct Step {
    /// Keeps the hash of the last three letters, or none if this is no letter.
    letters: u16,
    /// Keeps the length of the word, if this goes on with it.
    length: u8,
    /// From this length on, the word before this byte must be read.
    limit: u8,
}

const STEPS: [Step; 256] = {
    let mut steps = [Step { letters: 0, length: 0, limit: SHORTEST_BODY as u8 }; 256];
    let mut at = 0;
    while at < steps.len() {
        match at as u8 {
            b'a'..=b'z' | b'A'..=b'Z' => (steps[at].letters, steps[at].length) = (0xfff, u8::MAX),
            b'0'..=b'9' | b'_' | b'.' => steps[at].length = u8::MAX,
            // A URL's login, or the rest of a key, may follow.
            b'/' | b'+' | b':' => steps[at].limit = 1,
            b'-' | 0x80.. => steps[at].limit = 0,
            _ => {}
        }
        at += 1;
    }
    steps
};

/// Markdown is full of bullets and labels, which lead to no secret. `length` is that of the word before.
fn is_idle(rest: &[u8], length: u8) -> bool {
    let is_short = usize::from(length) < SHORTEST_BODY;
    is_short && (matches!(rest, [b':', b' ' | b'\n' | b'*', ..]) || (length == 0 && matches!(rest, [b'-', b' ', ..])))
}

/// Where the first word starts that is long, has a dash, is not ASCII, may go on, or has a part that ends as a name does.
pub(super) fn plain_len(text: &str) -> Option<usize> {
    let endings = &*NAME_ENDINGS;
    let (mut letters, mut length) = (0_u16, 0_u8);
    for (at, &byte) in text.as_bytes().iter().enumerate() {
        let step = STEPS[usize::from(byte)];
        let ends_name = endings.close(letters) & !byte.is_ascii_lowercase();
        if (ends_name | (length >= step.limit)) && (ends_name || !is_idle(&text.as_bytes()[at..], length)) {
            return Some(at - usize::from(length));
        }
        letters = (letters << 4 ^ u16::from(byte & 31)) & step.letters;
        length = (length + 1) & step.length;
    }
    endings.close(letters).then_some(text.len() - usize::from(length))
}
