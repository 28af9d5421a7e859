//! `contradiction` and `duplicate-block`, between the files that an agent loads together.

use std::sync::Arc;

use prompthone_core::internal::{Digest, Overlap, OverlapKind, hide_secrets, of_files, overlaps, say};
use prompthone_core::{Finding, Rule};

use super::{found, is_sample};
use crate::agents::entry::{Entry, When};
use crate::agents::loading::Loading;
use crate::agents::profile::Kind;
use crate::agents::repository::Memo;
use crate::files::kind::is_prose;
use crate::text::{head, line_at};

/// Less is not worth an edit. A file further down may well restate a rule or two from above.
const LEAST_REPEATED_WORDS: usize = 10;
const LEAST_REPEATED_WORDS_BELOW: usize = 40;
/// Where some agents load only one of the two files, or each has its own topic, each must say what matters.
const LEAST_REPEATED_WORDS_APART: usize = 100;
const MOST_QUOTED_CHARS: usize = 60;

/// Each finding, with the position of the entry that it is in.
pub(super) fn find(loading: &Loading<'_>, digests: &Memo<Arc<Digest>>) -> Vec<(usize, Finding)> {
    let is_compared =
        |entry: &Entry| entry.when == When::Always && is_prose(entry.path.as_ref()) && !is_sample(&entry.base);
    let files: Vec<(usize, &Entry)> =
        loading.entries.iter().enumerate().filter(|(_, entry)| is_compared(entry)).collect();
    if files.len() < 2 {
        return Vec::new();
    }
    let digest = |(_, entry): &(usize, &Entry)| digests.get_or(&entry.path, || Arc::new(Digest::of(&entry.text)));
    let digests: Vec<Arc<Digest>> = files.iter().map(digest).collect();
    let report = |overlap: Overlap| {
        let ((at, later), (_, earlier)) = (files[overlap.later.0], files[overlap.earlier.0]);
        Some((at, judge(overlap, [earlier, later], &loading.agent.title).filter(|_| later.path != earlier.path)?))
    };
    overlaps(&digests.iter().map(Arc::as_ref).collect::<Vec<_>>()).into_iter().filter_map(report).collect()
}

/// Another file's name, such as `python.md`, may be all that says where its rules hold.
fn is_general(entry: &Entry) -> bool {
    entry.kind == Kind::Guide && (entry.importer.is_none() || entry.path.ends_with("AGENTS.md"))
}

fn is_for_other_agents(entry: &Entry) -> bool {
    entry.importer.is_none() && entry.path.ends_with("AGENTS.md")
}

fn judge(overlap: Overlap, [earlier, later]: [&Entry; 2], agent: &str) -> Option<Finding> {
    let Overlap { kind, later: (_, span), earlier: (_, other) } = overlap;
    let line = || line_at(&earlier.text, other.start);
    let is_level = earlier.base == later.base;
    match kind {
        OverlapKind::Repeat { words } => {
            let least = match is_level {
                true if is_for_other_agents(earlier) != is_for_other_agents(later) => LEAST_REPEATED_WORDS_APART,
                true if !is_general(earlier) && !is_general(later) => LEAST_REPEATED_WORDS_APART,
                true => LEAST_REPEATED_WORDS,
                false => LEAST_REPEATED_WORDS_BELOW,
            };
            (words >= least).then(|| {
                found(Rule::DuplicateBlock, span, of_files::repeat_across(words, &*earlier.path, line(), agent), false)
            })
        }
        OverlapKind::Contradiction { are_absolute } => {
            let [earlier_rules, later_rules] =
                [is_general(earlier) && are_absolute[0], is_general(later) && are_absolute[1]];
            let is_shown = is_level && ((is_general(earlier) && is_general(later)) || earlier_rules || later_rules);
            let is_likely =
                earlier_rules || (is_level && (is_general(earlier) || is_general(later) || are_absolute == [true; 2]));
            (is_shown || is_likely).then(|| {
                let quoted =
                    head(hide_secrets(&earlier.text).get(other.clone()).unwrap_or_default(), MOST_QUOTED_CHARS);
                let message = of_files::contradiction_across(quoted, &*earlier.path, line());
                found(Rule::Contradiction, span, message, is_shown).with_hint(say::remove_one())
            })
        }
    }
}
