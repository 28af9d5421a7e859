//! Names a result in a way that outlasts edits elsewhere in its file.

use std::collections::HashMap;
use std::hash::Hash;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::problem::Problem;

/// For one file. It must be given the text without its secrets, as a hash would let a password be guessed.
pub(super) struct Fingerprints<'a> {
    text: &'a str,
    lines: Vec<(u64, usize)>,
    seen: HashMap<String, usize>,
}

impl<'a> Fingerprints<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { lines: line_hashes(text), text, seen: HashMap::new() }
    }

    pub(super) fn next(&mut self, problem: &Problem) -> Value {
        let flagged = self.text.get(problem.region.bytes.clone()).unwrap_or_default();
        let digest = of_words(problem.name, flagged);
        let occurrence = count(&mut self.seen, digest.clone());
        let (line_hash, line_occurrence) = self.lines.get(problem.region.line - 1).copied().unwrap_or_default();
        json!({
            "primaryLocationLineHash": format!("{line_hash:x}:{line_occurrence}"),
            "flaggedText/v1": format!("{digest}:{occurrence}"),
        })
    }
}

pub(super) fn of_words(rule: &str, flagged: &str) -> String {
    let words: Vec<&str> = std::iter::once(rule).chain(flagged.split_whitespace()).collect();
    format!("{:.32x}", Sha256::digest(words.join(" ")))
}

/// The only fingerprint that GitHub reads. Its upload action warns unless it is worked out in just this way: a
/// polynomial over the 100 UTF-16 units from the start of each line, blanks left out.
fn line_hashes(text: &str) -> Vec<(u64, usize)> {
    const WINDOW: usize = 100;
    const BASE: u64 = 37;
    const END_OF_FILE: u16 = 0xFFFF;
    let packed = text.replace([' ', '\t'], "").replace("\r\n", "\n");
    let starts = std::iter::once(0).chain(packed.match_indices('\n').map(|(at, _)| at + 1));
    let mut seen = HashMap::new();
    let hash_from = |start: usize| {
        let units = packed[start..].encode_utf16().chain([END_OF_FILE]).chain(std::iter::repeat(0)).take(WINDOW);
        let hash = units.fold(0_u64, |hash, unit| hash.wrapping_mul(BASE).wrapping_add(unit.into()));
        (hash, count(&mut seen, hash))
    };
    starts.map(hash_from).collect()
}

fn count<K: Eq + Hash>(seen: &mut HashMap<K, usize>, key: K) -> usize {
    *seen.entry(key).and_modify(|times| *times += 1).or_insert(1)
}

#[cfg(test)]
mod tests {
    use super::line_hashes;

    #[test]
    fn line_hashes_are_those_of_the_upload_action() {
        assert_eq!(line_hashes(""), [(0xc129715d7a2bc9a3, 1)]);
        let expected = [0x271789c17abda88f, 0x54703d4cd895b18, 0x180aee12dab6264, 0xa23a3dc5e078b07b];
        assert_eq!(line_hashes(" a\nb\r\n  \t\tc\n d"), expected.map(|hash| (hash, 1)));
    }
}
