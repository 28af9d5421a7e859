//! Finds the phrases of `intents.tsv`, `details.tsv` and `fields.tsv` in a sentence, in any of their forms.

use super::Intent;
use super::details::Details;
use crate::analysis::Sentence;
use crate::lang::Language;
use crate::text::{Packed, Run};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// Speaks for an intent, with this weight.
    Topic(Intent, u32),
    /// A thing that can be asked for.
    Product(Intent),
    Detail(Details),
    /// The number of a field of life or work.
    Field(u8),
}

#[derive(Debug)]
pub(super) struct Clue {
    /// The keys of the words after the first, with spaces between them.
    rest: Run,
    /// How many words it has.
    pub(super) len: usize,
    pub(super) meaning: Meaning,
}

/// By first word: each language's clues, longest first.
type Clues = Packed<[Run; Language::ALL.len()], Clue>;

static CLUES: Clues = include!(concat!(env!("OUT_DIR"), "/clues.rs"));
/// Apart from the others, so that a loose word for a field never hides a phrase that settles something.
static FIELDS: Clues = include!(concat!(env!("OUT_DIR"), "/fields.rs"));
static FIELD_NAMES: &[&str] = include!(concat!(env!("OUT_DIR"), "/field_names.rs"));

/// The fields that the phrase at a word points to.
pub(super) fn fields(sentence: Sentence<'_>, at: usize) -> impl Iterator<Item = &'static str> {
    let mut found = Vec::new();
    find_in(&FIELDS, sentence, at, &mut found);
    found.into_iter().filter_map(|clue| match clue.meaning {
        Meaning::Field(number) => FIELD_NAMES.get(usize::from(number)).copied(),
        _ => None,
    })
}

/// Replaces `found` with the clues that start at a word. A longer phrase hides a shorter one of its sort.
pub(super) fn find(sentence: Sentence<'_>, at: usize, found: &mut Vec<&'static Clue>) {
    find_in(&CLUES, sentence, at, found);
}

fn find_in(table: &Clues, sentence: Sentence<'_>, at: usize, found: &mut Vec<&'static Clue>) {
    found.clear();
    let is_detail = |clue: &Clue| matches!(clue.meaning, Meaning::Detail(_));
    sentence.grammar().any_base(sentence.key(at), &mut |base, language| {
        let clues = table.get(base).map_or(&[][..], |clues| table.items(clues[language as usize]));
        for clue in clues.iter().filter(|clue| continues(sentence, at, table.text(clue.rest))) {
            if !found.iter().any(|longer| longer.len > clue.len && is_detail(longer) == is_detail(clue)) {
                found.push(clue);
            }
        }
        !found.is_empty()
    });
}

/// What the extension of a file's name means. A line number may follow it.
pub(super) fn of_file(name: &str) -> &'static [Clue] {
    let name = name.split(':').next().unwrap_or(name);
    let extension = name.rfind('.').filter(|&dot| dot > 0).map(|dot| &name[dot..]);
    extension
        .and_then(|extension| CLUES.get(extension))
        .map_or(&[], |clues| CLUES.items(clues[Language::DEFAULT as usize]))
}

/// Whether the words after `at` are `rest`, the last of them in any form.
fn continues(sentence: Sentence<'_>, at: usize, rest: &str) -> bool {
    let mut words = rest.split_ascii_whitespace();
    let Some(last) = words.next_back() else { return true };
    let end = words.try_fold(at + 1, |next, word| (sentence.key(next) == word).then_some(next + 1));
    end.is_some_and(|end| sentence.grammar().any_base(sentence.key(end), &mut |base, _| base == last))
}
