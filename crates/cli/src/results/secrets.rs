//! Stars out a prompt's secrets wherever they turn up.
//!
//! The engine knows a password by the words around it. A message quotes it without them, or cut short, and the prompt
//! may repeat it bare, so here a secret is known by its own bytes.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};

use prompthone_core::Report;
use prompthone_core::internal::hide_secrets;

/// Any stretch of a secret that is this long is hidden.
const STRETCH_BYTES: usize = 8;
/// Less than this matches ordinary words.
const SHORTEST_STRETCH_BYTES: usize = 4;

pub(crate) struct Secrets<'a> {
    stretches: HashSet<&'a [u8]>,
    lengths: BTreeSet<usize>,
}

impl<'a> Secrets<'a> {
    /// `None` if the text has none.
    pub(crate) fn of(text: &'a str) -> Option<Self> {
        let Cow::Owned(starred) = hide_secrets(text) else { return None };
        let mut stretches = HashSet::new();
        let mut start = 0;
        let pairs: Vec<(char, char)> = text.chars().zip(starred.chars()).collect();
        let is_starred = |&(own, shown): &(char, char)| own != shown || own == '*';
        for run in pairs.chunk_by(|a, b| is_starred(a) == is_starred(b)) {
            let length: usize = run.iter().map(|(own, _)| own.len_utf8()).sum();
            if length >= SHORTEST_STRETCH_BYTES && run.iter().any(|(own, shown)| own != shown) {
                stretches.extend(text.as_bytes()[start..start + length].windows(length.min(STRETCH_BYTES)));
            }
            start += length;
        }
        Some(Self { lengths: stretches.iter().map(|stretch| stretch.len()).collect(), stretches })
    }

    /// Keeps every byte offset and line.
    pub(crate) fn hide(&self, text: &str) -> String {
        self.hide_stretches(text, &hide_secrets(text))
    }

    pub(crate) fn hide_in_report(&self, report: &mut Report) {
        let hide = |text: &mut String| *text = self.hide_stretches(text, text);
        for finding in &mut report.findings {
            // With stars in its text, a fix would overwrite the secret for whoever applied it.
            finding.fixes.retain(|fix| fix.edits.iter().all(|edit| self.hide(&edit.replacement) == edit.replacement));
            hide(&mut finding.message);
            finding.hint.iter_mut().chain(&mut finding.word).for_each(hide);
            finding.related.iter_mut().for_each(|related| hide(&mut related.message));
            finding.fixes.iter_mut().for_each(|fix| hide(&mut fix.title));
        }
        report.score.dimensions.iter_mut().filter_map(|dimension| dimension.evidence.as_mut()).for_each(hide);
    }

    /// Stars out, in `shown`, the places where `text` has a stretch of a secret.
    fn hide_stretches(&self, text: &str, shown: &str) -> String {
        let mut is_secret = vec![false; text.len()];
        for &length in &self.lengths {
            for (start, _) in text.as_bytes().windows(length).enumerate().filter(|(_, at)| self.stretches.contains(at))
            {
                is_secret[start..start + length].fill(true);
            }
        }
        let mut hidden = String::with_capacity(shown.len());
        for (at, c) in shown.char_indices() {
            if is_secret.get(at..at + c.len_utf8()).is_some_and(|bytes| bytes.contains(&true)) {
                hidden.extend(std::iter::repeat_n('*', c.len_utf8()));
            } else {
                hidden.push(c);
            }
        }
        hidden
    }
}
