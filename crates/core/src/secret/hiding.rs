//! Stars out secrets: in a prompt, and in whatever quotes it.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::{Kind, Repeats, find, is_distinctive, keys};
use crate::lang::{Language, PartOfSpeech};
use crate::text::{Span, key_of};

/// A quoted word is part of a secret if every run of this many of its bytes is.
const PIECE_BYTES: usize = 4;

/// Stars out all that may be a secret, and its repeats, but for the prefix of a key. Byte offsets and lines stay as
/// they were.
pub fn hide_secrets(text: &str) -> Cow<'_, str> {
    hidden(text, spans(text), is_distinctive)
}

/// As [`hide_secrets`], but it shows a short sample beside a name that seldom means a secret, as in `session: abc-123`.
/// A dictionary's word is hidden only beside its name. That is for a review, whose reader must see what an example says.
pub fn hide_likely_secrets(text: &str) -> Cow<'_, str> {
    let likely = find(text).into_iter().filter(|secret| !secret.is_plain_sample(text));
    let is_word = |value: &str| Language::DEFAULT.entry(&key_of(value)).can_be(PartOfSpeech::Noun);
    hidden(text, likely.map(|secret| secret.span).collect(), |value| is_distinctive(value) && !is_word(value))
}

fn hidden(text: &str, spans: Vec<Span>, is_hidden_anywhere: impl Fn(&str) -> bool) -> Cow<'_, str> {
    if spans.is_empty() {
        return text.into();
    }
    let repeats =
        Repeats::of(spans.iter().map(|span| &text[span.clone()]).filter(|value| is_hidden_anywhere(value))).find(text);
    starred(text, [spans, repeats].concat()).into()
}

/// The secrets of some prompts, for hiding them in what is said of these.
///
/// A secret is found by the words around it, but a report quotes it without them, cut short, or a word at a time. So
/// here it is known by its own letters: a word is hidden if it is part of a secret and stands nowhere else in a prompt.
pub struct Secrets {
    whole: Repeats,
    /// The values that are secret only beside their name.
    common: FxHashSet<String>,
    pieces: FxHashSet<Box<[u8]>>,
    open_words: FxHashSet<String>,
}

impl Secrets {
    /// `None` if the prompts have none.
    pub fn of(prompts: &[&str]) -> Option<Self> {
        let found: Vec<(&str, Vec<Span>)> = prompts.iter().map(|&prompt| (prompt, spans(prompt))).collect();
        let values = || found.iter().flat_map(|(prompt, spans)| spans.iter().map(|span| &prompt[span.clone()]));
        values().next()?;
        let whole = Repeats::of(values().filter(|value| is_distinctive(value)));
        let common = values().filter(|value| !is_distinctive(value)).map(str::to_owned).collect();
        let mut pieces = FxHashSet::default();
        for word in values().flat_map(|value| words(value).map(|word| key_of(&value[word]))) {
            // The short starts are for a quotation that is cut just after the secret begins.
            let starts = (1..PIECE_BYTES).filter_map(|length| word.as_bytes().get(..length));
            pieces.extend(starts.map(|start| [start, "…".as_bytes()].concat().into()));
            pieces.extend(word.as_bytes().windows(PIECE_BYTES.min(word.len()).max(1)).map(Box::from));
        }
        let mut open_words = FxHashSet::default();
        for (prompt, spans) in found {
            let shown = starred(prompt, [spans, whole.find(prompt)].concat());
            open_words.extend(words(&shown).map(|word| key_of(&shown[word])));
        }
        Some(Self { whole, common, pieces, open_words })
    }

    /// Keeps byte offsets and lines.
    pub fn hide(&self, text: &str) -> String {
        let mut named = if self.common.is_empty() { Vec::new() } else { spans(text) };
        named.retain(|span| self.common.contains(&text[span.clone()]));
        let text = starred(text, [named, self.whole.find(text)].concat());
        let is_secret = |word: &Span| {
            let key = key_of(&text[word.clone()]);
            let mut pieces = key.as_bytes().windows(PIECE_BYTES.min(key.len()).max(1));
            let is_cut_start = text[word.end..].starts_with('…') && self.pieces.contains(format!("{key}…").as_bytes());
            !self.open_words.contains(&key) && (is_cut_start || pieces.all(|piece| self.pieces.contains(piece)))
        };
        starred(&text, words(&text).filter(is_secret).collect())
    }
}

fn spans(text: &str) -> Vec<Span> {
    find(text).into_iter().map(|secret| secret.span).collect()
}

fn words(text: &str) -> impl Iterator<Item = Span> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(|word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        start..start + word.len()
    })
}

fn starred(text: &str, mut spans: Vec<Span>) -> String {
    const STAR_OF_WIDTH: [char; 4] = ['*', '·', '•', '🞰'];
    let star = |c: char| if matches!(c, '\r' | '\n') { c } else { STAR_OF_WIDTH[c.len_utf8() - 1] };
    spans.sort_by_key(|span| span.start);
    let mut hidden = String::with_capacity(text.len());
    for span in spans {
        let start = (span.start + shown_of(&text[span.clone()])).max(hidden.len());
        hidden.push_str(&text[hidden.len()..start]);
        hidden.extend(text[start..span.end.max(start)].chars().map(star));
    }
    hidden.push_str(&text[hidden.len()..]);
    hidden
}

/// A key's prefix tells which one to revoke.
fn shown_of(secret: &str) -> usize {
    let body = keys::body(secret).filter(|_| keys::key_kind(secret) == Some(Kind::MarkedKey));
    body.map_or(0, |body| secret.len() - body.len())
}
