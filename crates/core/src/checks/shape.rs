//! Reads the JSON object that a prompt shows as the shape of its answer. Its values are often no JSON: `{"age": int}`.

use crate::analysis::Sentence;
use crate::lang::{Language, Marker};
use crate::text::key_of;

/// A longer one is seldom all required.
const MOST_BYTES: usize = 2000;

/// The outer keys of the object that follows a colon, unless some may be left out.
pub(super) fn after<'d>(lead_in: Sentence<'d>) -> Option<Vec<&'d str>> {
    let text: &'d str = &lead_in.document.text;
    let rest = text[lead_in.span().end..].trim_start_matches(['*', ' ', '\t', '\r', '\n']);
    let fenced = rest.strip_prefix("```").map(|inside| inside.trim_start_matches("json").trim_start());
    let object = Some(fenced.unwrap_or(rest)).filter(|object| lead_in.end_mark() == ":" && object.starts_with('{'))?;
    let (keys, len) = outer_keys(object)?;
    // More in the same block is another part of the answer, or another shape.
    let next_line = object[len..].trim_start_matches([' ', '\r']).strip_prefix('\n').unwrap_or(&object[len..]);
    let is_all = if fenced.is_some() {
        next_line.trim_start().starts_with("```")
    } else {
        !next_line.trim_start().starts_with('{')
    };
    (is_all && !keys.is_empty()).then(|| if is_open(&object[..len], &keys) { Vec::new() } else { keys })
}

/// Also returns the object's length. A template doubles each brace.
fn outer_keys(object: &str) -> Option<(Vec<&str>, usize)> {
    let outer = if object.starts_with("{{") { 2 } else { 1 };
    let (mut keys, mut depth, mut opened) = (Vec::new(), 0_usize, None);
    for (at, byte) in object.bytes().enumerate().take(MOST_BYTES) {
        match (byte, opened) {
            (b'"', None) => opened = Some(at + 1),
            (b'"', Some(start)) if !object[..at].ends_with('\\') => {
                opened = None;
                keys.extend((depth == outer && object[at + 1..].starts_with(':')).then(|| &object[start..at]));
            }
            (b'{' | b'[', None) => depth += 1,
            (b'}' | b']', None) if depth == 1 => return Some((keys, at + 1)),
            (b'}' | b']', None) => depth -= 1,
            _ => {}
        }
    }
    None
}

/// Whether a key is only a blank to fill in, or a remark makes one optional.
fn is_open(object: &str, keys: &[&str]) -> bool {
    let doubts = |word: &str| {
        Language::entries(&key_of(word)).any(|entry| matches!(entry.role(), Some(Marker::Optional | Marker::If)))
    };
    keys.iter().any(|key| !key.chars().all(|c| c.is_alphanumeric() || c == '_'))
        || object.split(|c: char| !c.is_alphabetic()).any(doubts)
}
