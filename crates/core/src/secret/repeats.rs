//! A password that is named once may be repeated where nothing marks it.

use aho_corasick::automaton::Automaton;
use aho_corasick::nfa::noncontiguous::NFA;
use aho_corasick::{Input, MatchKind};
use rustc_hash::FxHashSet;

use super::signs::SecretSign;
use super::values::{SHORTEST_PASSWORD, within_reach};
use crate::text::Span;

/// A shorter text turns up inside other words by chance.
const SHORTEST_WITHIN_A_WORD: usize = 8;

/// Whether a repeat of the value is likely the secret again. After `password: test`, a test is still a test.
pub(crate) fn is_distinctive(value: &str) -> bool {
    !value.chars().all(char::is_alphabetic) || (value.len() >= SHORTEST_PASSWORD && !SecretSign::Stock.has(value))
}

/// Looks for known texts.
pub(crate) struct Repeats(Option<NFA>);

impl Repeats {
    pub(crate) fn of<'t>(known: impl IntoIterator<Item = &'t str>) -> Self {
        // Copies of one text would cost time in the square of their number.
        let known: FxHashSet<&str> = known.into_iter().flat_map(stretches).collect();
        Self(
            (!known.is_empty())
                .then(|| NFA::builder().match_kind(MatchKind::LeftmostLongest).build(known).ok())
                .flatten(),
        )
    }

    /// In order and without overlap.
    pub(crate) fn find(&self, text: &str) -> Vec<Span> {
        let is_meant = |span: &Span| {
            let is_glued = text[..span.start].ends_with(char::is_alphanumeric)
                || text[span.end..].starts_with(char::is_alphanumeric);
            !is_glued || span.len() >= SHORTEST_WITHIN_A_WORD
        };
        let matches = self.0.iter().flat_map(|searcher| searcher.try_find_iter(Input::new(text))).flatten();
        matches.map(|found| found.range()).filter(is_meant).collect()
    }
}

/// A long text is sought in parts, since the searcher reads a near miss again from its start.
fn stretches(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let head = within_reach(text);
        let stretch;
        (stretch, text) = text.split_at(if text.len() < 2 * head.len() { text.len() } else { head.len() });
        (!stretch.is_empty()).then_some(stretch)
    })
}
