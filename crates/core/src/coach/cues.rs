//! Finds the phrases of `data/coach` in a sentence, in any of their forms.

use super::Intent;
use super::details::Details;
use crate::lang::{Sentence, are_turkish_endings};
use crate::text::{Packed, Run};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// Speaks for an intent, with this weight.
    Topic(Intent, u32),
    /// A thing that can be asked for.
    Product(Intent),
    Detail(Details),
}

#[derive(Debug)]
pub(super) struct Cue {
    /// The keys of the words after the first, with spaces between them.
    rest: Run,
    /// How many words it has.
    pub(super) len: usize,
    pub(super) meaning: Meaning,
}

/// By first word: the English cues and the Turkish ones, longest first.
static CUES: Packed<[Run; 2], Cue> = include!(concat!(env!("OUT_DIR"), "/cues.rs"));

/// A Turkish stem this long is rarely the start of another word, so any ending may follow it.
const SURE_STEM: usize = 6;
const LONGEST_STEM: usize = 16;

/// Replaces `found` with the cues that start at a word. A longer phrase hides a shorter one of its sort.
pub(super) fn find(sentence: Sentence<'_>, at: usize, found: &mut Vec<&'static Cue>) {
    found.clear();
    let key = sentence.key(at);
    let mut take = |cues: &Run| {
        for cue in CUES.items(*cues).iter().filter(|cue| continues(sentence, at, CUES.text(cue.rest))) {
            let is_detail = |cue: &Cue| matches!(cue.meaning, Meaning::Detail(_));
            if !found.iter().any(|longer| longer.len > cue.len && is_detail(longer) == is_detail(cue)) {
                found.push(cue);
            }
        }
        !found.is_empty()
    };
    if sentence.is_inflected() {
        // Turkish technical writing is full of English words, with Turkish endings.
        let stems = (3..=key.len().min(LONGEST_STEM)).rev().filter_map(|len| key.split_at_checked(len));
        let mut listed = stems.filter_map(|(stem, endings)| Some((CUES.get(stem)?, stem, endings)));
        listed.any(|([english, turkish], stem, endings)| {
            (is_turkish_form(stem, endings) && take(turkish))
                || ((endings.is_empty()
                    || endings.starts_with('\'')
                    || (stem.len() > 3 && are_turkish_endings(endings)))
                    && take(english))
        });
    } else {
        english_forms(key).filter_map(|form| CUES.get(form)).any(|[english, _]| take(english));
    }
}

/// What the extension of a file's name means. A line number may follow it.
pub(super) fn of_file(name: &str) -> &'static [Cue] {
    let name = name.split(':').next().unwrap_or(name);
    let extension = name.rfind('.').filter(|&dot| dot > 0).map(|dot| &name[dot..]);
    extension.and_then(|extension| CUES.get(extension)).map_or(&[], |[english, _]| CUES.items(*english))
}

fn english_forms(key: &str) -> impl Iterator<Item = &str> {
    let stems = ["s", "es", "'s", "ing"].into_iter().filter_map(|ending| key.strip_suffix(ending));
    let last_part = key.rsplit_once('-').map(|(_, last)| last);
    [key].into_iter().chain(stems.chain(last_part).filter(|stem| stem.len() > 2))
}

fn is_turkish_form(stem: &str, endings: &str) -> bool {
    stem.len() >= SURE_STEM || are_turkish_endings(endings)
}

/// Whether the words after `at` are `rest`, the last of them in any form.
fn continues(sentence: Sentence<'_>, at: usize, rest: &str) -> bool {
    let mut words = rest.split_ascii_whitespace();
    let Some(last) = words.next_back() else { return true };
    let end = words.try_fold(at + 1, |next, word| (sentence.key(next) == word).then_some(next + 1));
    let ending = end.and_then(|end| sentence.key(end).strip_prefix(last));
    ending.is_some_and(|ending| ending.is_empty() || sentence.is_inflected() || (ending == "s" && last.len() > 2))
}
