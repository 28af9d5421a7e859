//! What `verify` says about two prompts.

use prompthone_core::{Change, Verdict, Verification};
use prompthone_project::text::{counted, quoted};

use super::passages::{self, Version};
use crate::output;
use crate::render::list::section;
use crate::render::style::ADDED;
use crate::render::verdict;

const MAX_VIOLATIONS: usize = 20;
/// Fewer, so that they do not push the violations off the screen.
const MAX_OTHERS: usize = 10;

pub(super) fn render(verification: &Verification, versions: &[Version; 2]) -> String {
    let Verification { verdict, violations, rewordings, additions, .. } = verification;
    let width = output::stdout_width();
    let changes = |noun, changes: &[Change], most, verdict| {
        let mut previous: Option<Change> = None;
        let mut following = changes.iter().take(most).skip(1);
        // Changes in one place are listed together, above one copy of its passages.
        section(&counted(changes.len(), noun), changes, most, |change| {
            let earlier = previous.take().filter(|earlier| place(earlier) == place(change));
            let gap = if earlier.is_none() { "\n" } else { "" };
            let marked = previous.insert(with_marks_of(change.clone(), earlier));
            let is_last = following.next().is_none_or(|next| place(next) != place(change));
            let passages = is_last.then(|| passages::render(marked, versions, width));
            format!("{gap}  {}\n{}", verdict::change(change, verdict), passages.unwrap_or_default())
        })
    };
    let meaning = match verdict {
        Verdict::Preserved => "every fact and content word is accounted for",
        Verdict::Violated => "a hard fact changed, or an instruction came or went",
        _ => "no hard fact is shown to have changed, but the wording differs",
    };
    [
        format!("{} ({meaning})\n", verdict::word(*verdict)),
        changes("violation", violations, MAX_VIOLATIONS, Verdict::Violated),
        changes("rewording", rewordings, MAX_OTHERS, Verdict::Unverified),
        section(&counted(additions.len(), "harmless addition"), additions, MAX_OTHERS, |line| {
            format!("  {ADDED}+ {}{ADDED:#}\n", quoted(line))
        }),
    ]
    .concat()
}

fn place(change: &Change) -> [Option<(usize, usize)>; 2] {
    [&change.original, &change.candidate].map(|side| side.as_ref().map(|passage| (passage.start, passage.end)))
}

fn with_marks_of(mut change: Change, earlier: Option<Change>) -> Change {
    let earlier = earlier.into_iter().flat_map(|earlier| [earlier.original, earlier.candidate]);
    for (own, other) in [&mut change.original, &mut change.candidate].into_iter().zip(earlier) {
        if let Some((own, other)) = own.as_mut().zip(other) {
            own.marks.extend(other.marks);
        }
    }
    change
}
