//! Passes over the words that can neither be a secret nor name one, which are nearly all of a prompt.

use super::keys::{SHORTEST_BODY, WEBHOOKS};
use super::signs::{LETTERS, NAME_ENDINGS};
use super::values::SHORTEST_RANDOM;

/// What a byte does to the search, as masks. The end of each word is hard to predict, so the loop has no other branch
/// than its exit.
#[derive(Clone, Copy)]
struct Step {
    /// Keeps the last three letters, or none if this is no letter.
    letters: u16,
    /// Keeps the length of the word, if this goes on with it.
    length: u8,
    /// From this length on, the word before this byte must be read.
    limit: u8,
    /// A name may end before it, as it is no small letter.
    parts: bool,
}

const STEPS: [Step; 256] = {
    let mut steps = [Step { letters: 0, length: 0, limit: SHORTEST_BODY as u8, parts: true }; 256];
    let mut at = 0;
    while at < steps.len() {
        match at as u8 {
            b'a'..=b'z' | b'A'..=b'Z' => (steps[at].letters, steps[at].length) = (LETTERS, u8::MAX),
            b'0'..=b'9' | b'_' | b'.' => steps[at].length = u8::MAX,
            b'-' => (steps[at].length, steps[at].limit) = (u8::MAX, 0),
            // A URL's login, or the rest of a key, may follow.
            b'/' | b'+' | b':' => steps[at].limit = 1,
            // The first byte of a letter. Those of U+2000 to U+2FFF and of emoji start marks and pictures.
            0xc2..=0xe1 | 0xe3..=0xef => steps[at].limit = 0,
            _ => {}
        }
        steps[at].parts = !(at as u8).is_ascii_lowercase();
        at += 1;
    }
    steps
};

/// Whether the mark that `rest` starts with leads to no secret. `length` is that of the word before it.
fn is_idle(rest: &[u8], length: usize) -> bool {
    let is_in_base64 = |byte: &&u8| byte.is_ascii_alphanumeric() || b"/+".contains(byte);
    length < SHORTEST_BODY
        && match rest {
            [b'-', next, ..] => length > 0 || *next == b' ',
            [b':', after @ ..] => !after.starts_with(b"//") && !after.starts_with(b"AA"),
            [b'/' | b'+', ..] => {
                length + rest.iter().take(SHORTEST_RANDOM).take_while(is_in_base64).count() < SHORTEST_RANDOM
                    && !WEBHOOKS.iter().any(|(_, route)| rest.starts_with(route.as_bytes()))
            }
            _ => false,
        }
}

/// Whether the word of this length must be read, given the byte at `at`.
#[cold]
#[inline(never)]
fn stops(text: &[u8], at: usize, length: u8) -> bool {
    let ((before, rest), step) = (text.split_at(at), STEPS[usize::from(text[at])]);
    let ends_name = step.parts && before.last().is_some_and(u8::is_ascii_alphabetic) && NAME_ENDINGS.has(before);
    ends_name || (length >= step.limit && !is_idle(rest, length.into()))
}

/// Where the first word starts that is long, is a flag, is not ASCII, may go on, or has a part that ends in a name.
// Inside its caller, the loop would run out of registers.
#[inline(never)]
pub(super) fn plain_len(text: &str) -> Option<usize> {
    let endings = &*NAME_ENDINGS;
    let (mut letters, mut length) = (0_u16, 0_u8);
    for (at, &byte) in text.as_bytes().iter().enumerate() {
        let step = STEPS[usize::from(byte)];
        let may_stop = (endings.close(letters) & step.parts) | (length >= step.limit);
        if may_stop && stops(text.as_bytes(), at, length) {
            return Some(at - usize::from(length));
        }
        letters = (letters << 5 | u16::from(byte & 31)) & step.letters;
        length = (length + 1) & step.length;
    }
    endings.close(letters).then_some(text.len() - usize::from(length))
}
