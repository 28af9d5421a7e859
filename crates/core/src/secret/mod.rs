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
mod values;

pub use hiding::{Secrets, hide_secrets};
pub(crate) use repeats::{Repeats, is_distinctive};

use crate::text::Span;
use names::Name;
use signs::NAME_ENDINGS;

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
    previous: &'t str,
    /// All the text on either side.
    before: &'t str,
    after: &'t str,
}

impl Secret {
    fn shifted(self, offset: usize) -> Self {
        Self { span: offset + self.span.start..offset + self.span.end, ..self }
    }
}

/// All that may be a secret, in order. One can lie in another, as the password of a URL that is itself a named value.
pub(crate) fn find(text: &str) -> Vec<Secret> {
    let is_part = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.');
    let mut found = Vec::new();
    let (mut at, mut previous, mut has_name) = (0, "", false);
    // The ends of the named values around the word. One may hold a name of its own, and the bound keeps that linear.
    let mut open = [0; 2];
    while let Some(skipped) = text[at..].find(is_part) {
        let start = at + skipped;
        let rest = &text[start..];
        if let Some(last) = last_plain_word(rest) {
            (at, previous) = (start + last.end, &rest[last]);
            continue;
        }
        let run = &rest[..rest.find(|c| !is_part(c)).unwrap_or(rest.len())];
        let (spelling, after) = rest.split_at(run.trim_end_matches('.').len());
        let word = Word { text: spelling, previous, before: &text[..start], after };
        let name = Name::of(previous, spelling);
        (at, previous, has_name) = (start + run.len(), spelling, has_name || name.is_some());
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
    if has_name {
        found.extend(columns::find(text));
    }
    found.sort_by_key(|secret| (secret.span.start, secret.kind));
    found
}

/// The last of the ordinary words with which `text` starts. Most of a prompt is passed over here.
fn last_plain_word(text: &str) -> Option<Span> {
    let (bytes, endings) = (text.as_bytes(), &*NAME_ENDINGS);
    let (mut start, mut last) = (0, None);
    while bytes.get(start).is_some_and(u8::is_ascii_alphabetic) {
        let end = start + 1 + bytes[start + 1..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
        let next = match bytes[end..] {
            [b' ', ..] => end + 1,
            [b',' | b'.' | b'?' | b')', b' ' | b'\n', ..] => end + 2,
            [b'\n' | b'(' | b')' | b',' | b'"' | b'\'' | b'[' | b']' | b';', ..] => end + 1,
            _ => break,
        };
        if end - start > keys::SHORTEST_BODY || endings.has(&bytes[start..end]) {
            break;
        }
        (last, start) = (Some(start..end), next);
    }
    last
}
