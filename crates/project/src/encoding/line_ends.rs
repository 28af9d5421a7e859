//! The engine knows LF and CRLF. A lone CR is handed to it as LF, and put back afterwards.

use std::time::Duration;

use similar::{DiffTag, TextDiff};

/// Past this, unchanged lines may be taken for changed ones, and end as their neighbours do.
const DIFF_TIMEOUT: Duration = Duration::from_secs(2);

pub(super) fn count(text: &str) -> usize {
    text.matches('\n').count() + lone_returns(text).count()
}

/// `None` if there are none.
pub(super) fn without_lone_returns(text: &str) -> Option<String> {
    lone_returns(text).next()?;
    let pieces: Vec<String> = text.split("\r\n").map(|piece| piece.replace('\r', "\n")).collect();
    Some(pieces.join("\r\n"))
}

/// Ends each line of `revised` as the line of `original` that it comes from, or stands beside.
pub(super) fn restored(original: &str, revised: &str) -> String {
    if !original.contains('\n') {
        return revised.replace('\n', "\r");
    }
    let mended = without_lone_returns(original).unwrap_or_default();
    let [old, new] = [&mended, revised].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let mut end = 0;
    let had_return = |line: &&str| {
        end += line.len();
        original.as_bytes()[end - 1] == b'\r'
    };
    let had_return: Vec<bool> = old.iter().map(had_return).collect();

    let mut restored = String::with_capacity(revised.len());
    for change in TextDiff::configure().timeout(DIFF_TIMEOUT).diff_slices(&old, &new).ops() {
        let (tag, from, to) = change.as_tag_tuple();
        let last = if tag == DiffTag::Insert { from.start } else { from.end }.saturating_sub(1);
        for (source, line) in (from.start..).zip(&new[to]) {
            match line.strip_suffix('\n').filter(|_| had_return.get(source.min(last)) == Some(&true)) {
                Some(words) => restored.extend([words.trim_end_matches('\r'), "\r"]),
                // The two would merge into one CRLF, and the blank line would be lost.
                None if *line == "\n" && restored.ends_with('\r') => restored.push('\r'),
                None => restored.push_str(line),
            }
        }
    }
    restored
}

fn lone_returns(text: &str) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(b'\r', text.as_bytes()).filter(|at| text.as_bytes().get(at + 1) != Some(&b'\n'))
}
