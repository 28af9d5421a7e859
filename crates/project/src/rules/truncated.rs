//! `truncated`

use prompthone_core::internal::of_files;
use prompthone_core::{Finding, Rule};

use super::{File, found, is_sample};
use crate::agents::entry::{Entry, body_cut};
use crate::agents::loading::Loading;
use crate::agents::repository::Repository;
use crate::paths::tree::split;

/// From the cut to the end of its line.
fn rest_of_line(text: &str, cut: usize) -> std::ops::Range<usize> {
    cut..cut + text[cut..].lines().next().map_or(0, str::len)
}

/// By a limit on one file.
pub(super) fn alone(file: &File<'_>) -> Option<Finding> {
    file.roles.iter().find_map(|role| {
        let agent = &*role.agent.title;
        if let Some(limit) = role.agent.most_file_bytes.filter(|&limit| file.text.len() > limit) {
            return Some(found(Rule::Truncated, 0..0, of_files::file_too_large(agent, limit), false));
        }
        let (cut, limit) = body_cut(role.place, file.text).zip(role.place.most_body_characters)?;
        let message = of_files::file_truncated(agent, limit, file.text[cut..].trim_end().chars().count());
        Some(found(Rule::Truncated, rest_of_line(file.text, cut), message, false))
    })
}

/// By the budget of all the guides together.
pub(super) fn in_chain(repository: &Repository, loading: &Loading<'_>, entry: &Entry) -> Option<Finding> {
    let (agent, cut) = (loading.agent, entry.cut.filter(|_| !is_sample(&entry.base))?);
    // Every guide below one that is cut is lost with it, and comes back with it.
    if loading.entries.iter().any(|above| above.cut.is_some() && above.base.len() < entry.base.len()) {
        return None;
    }
    let (budget, limit) = agent.budget.as_ref().zip(agent.budget_in(repository))?;
    let message = of_files::chain_truncated(&*agent.title, limit, entry.text.len() - cut);
    // Other agents read the same file, so only its own settings show that this one is used.
    let is_used = repository.has(split(&budget.file).0);
    let finding = found(Rule::Truncated, rest_of_line(&entry.text, cut), message, is_used);
    Some(finding.with_hint(of_files::shorten_or_raise(&*budget.key, &*budget.file)))
}
