//! Gathers the courtesy of a sentence.

use std::ops::Range;

use super::{asides, requests};
use crate::lang::{Courtesy, Words};

/// Many checks read the rest of the sentence; no real one is this long.
pub(super) const LONGEST_SENTENCE: usize = 150;

pub(super) fn courtesies(sentence: Words<'_>) -> Vec<Courtesy> {
    if sentence.len() > LONGEST_SENTENCE {
        return Vec::new();
    }
    let mut changes = requests::find(sentence).into_iter().peekable();
    let is_request = changes.peek().is_some();
    let mut found: Vec<Courtesy> = Vec::new();
    let mut at = 0;
    while at < sentence.len() {
        let free_until = changes.peek().map_or(sentence.len(), |change| change.tokens.start);
        let aside = || asides::at(sentence, at, is_request).filter(|aside| aside.tokens.end <= free_until);
        let Some(next) = changes.next_if(|change| change.tokens.start <= at).or_else(aside) else {
            at += 1;
            continue;
        };
        at = next.tokens.end;
        match found.last_mut() {
            // One cut, so that the spacing and the capital after it are mended once.
            Some(last) if next.tokens.start <= last.tokens.end && next.plain_verb.is_none() => {
                last.tokens.end = next.tokens.end;
                last.is_tied |= next.is_tied;
            }
            Some(last) if next.tokens.start < last.tokens.end => {}
            _ => found.push(next),
        }
    }
    found.iter_mut().filter(|cut| cut.plain_verb.is_none()).for_each(|cut| take_stray_comma(sentence, &mut cut.tokens));
    // "Lütfen." alone is an answer, and a cut would leave only its full stop.
    let leaves_mark = |cut: &Courtesy| {
        cut.tokens.start == 0
            && cut.plain_verb.is_none()
            && sentence.key(cut.tokens.end).starts_with(['.', '!', '?', ':', ';'])
    };
    if found.first().is_some_and(leaves_mark) { Vec::new() } else { found }
}

/// A comma that a joined cut would leave at either end of the sentence.
fn take_stray_comma(sentence: Words<'_>, cut: &mut Range<usize>) {
    cut.end += usize::from(cut.start == 0 && sentence.key(cut.end) == ",");
    cut.start -= usize::from(cut.end == sentence.body_len() && sentence.key(cut.start.wrapping_sub(1)) == ",");
}
