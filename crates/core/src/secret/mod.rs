//! Finds keys, tokens and passwords in any text, protected or not. It finds all that may be one, since hiding too much
//! costs little; `doubt` then picks those that are worth a finding.

mod columns;
mod doubt;
mod hiding;
mod keys;
mod links;
mod logins;
mod named;
mod names;
mod repeats;
mod signs;
mod skipping;
mod values;

pub use hiding::{Secrets, hide_likely_secrets, hide_secrets};
pub(crate) use repeats::{Repeats, is_distinctive};

use crate::text::Span;
use names::Name;

/// What gives a secret away, from the surest sign to the least sure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    PrivateKey,
    /// It starts as a known service's keys do.
    MarkedKey,
    /// Its place in a URL or a command.
    Login,
    /// The name before or above it.
    Named,
    /// Only its look, or a name that as often means something else.
    Possible,
}

pub(crate) struct Secret {
    pub(crate) span: Span,
    pub(crate) kind: Kind,
}

/// A run of letters, digits and `_-.`, without a full stop at its end.
#[derive(Clone, Copy)]
struct Word<'t> {
    text: &'t str,
    /// All the text on either side.
    before: &'t str,
    after: &'t str,
}

/// The last word of a text.
fn last_word(text: &str) -> &str {
    let words = text.trim_end_matches(|c| !is_part(c));
    words[words.trim_end_matches(is_part).len()..].trim_end_matches('.')
}

impl Secret {
    fn shifted(self, offset: usize) -> Self {
        Self { span: offset + self.span.start..offset + self.span.end, ..self }
    }
}

/// All that may be a secret, in order. One can lie in another, as the password of a URL that is itself a named value.
pub(crate) fn find(text: &str) -> Vec<Secret> {
    let mut found = Vec::new();
    let (mut at, mut names) = (0, Vec::new());
    // The ends of the named values around the word. One may hold a name of its own, and the bound keeps that linear.
    let mut open = [0; 2];
    while let Some(passed) = skipping::plain_len(&text[at..]) {
        let start = at + passed + run_len(&text[at + passed..], false);

        let rest = &text[start..];
        let run = &rest[..run_len(rest, true)];
        let (spelling, after) = rest.split_at(run.trim_end_matches('.').len());
        let word = Word { text: spelling, before: &text[..start], after };
        let name = Name::of(word.before, spelling);
        at = start + run.len();
        names.extend(name.map(|_| start));
        if let Some(secret) = keys::at(word, rest).or_else(|| logins::at(word)).map(|secret| secret.shifted(start)) {
            at = at.max(secret.span.end);
            found.push(secret);
        } else if let Some((name, free)) = name.zip(open.iter_mut().find(|end| **end <= start)) {
            for secret in named::after(word, name).into_iter().map(|secret| secret.shifted(start + spelling.len())) {
                *free = secret.span.end;
                found.push(secret);
            }
        }
    }
    found.extend(columns::find(text, &names));
    found.sort_by_key(|secret| (secret.span.start, secret.kind));
    found
}

fn is_part(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '.')
}

/// The length of the run of word characters, or else of all others, with which `text` starts.
fn run_len(text: &str, is_word: bool) -> usize {
    let ascii = text.bytes().take_while(|&byte| byte.is_ascii() && is_part(byte.into()) == is_word).count();
    match text.as_bytes().get(ascii) {
        Some(0x80..) => ascii + text[ascii..].find(|c| is_part(c) != is_word).unwrap_or(text.len() - ascii),
        _ => ascii,
    }
}
