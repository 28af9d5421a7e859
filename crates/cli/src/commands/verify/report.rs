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
        let mut previous: Option<&Change> = None;
        let mut following = changes.iter().take(most).skip(1);
        // Changes in one place are listed together, above one copy of its passages.
        section(&counted(changes.len(), noun), changes, most, |change| {
            let is_elsewhere = |other: Option<&Change>| {
                other.is_none_or(|other| (&other.original, &other.candidate) != (&change.original, &change.candidate))
            };
            let gap = if is_elsewhere(previous.replace(change)) { "\n" } else { "" };
            let passages = is_elsewhere(following.next()).then(|| passages::render(change, versions, width));
            format!("{gap}  {}\n{}", verdict::change(change, verdict), passages.unwrap_or_default())
        })
    };
    let meaning = match verdict {
        Verdict::Preserved => "every fact and content word is accounted for",
        Verdict::Violated => "a hard fact changed, or an instruction came or went",
        _ => "the hard facts hold, but the wording cannot be checked",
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
