//! The labels that a task of classifying offers.

use super::layout::Layout;
use super::listing::{Listing, inline_items};
use super::requirement::Requirement;
use super::terms::{Kind, Term, literal};
use crate::analysis::Sentence;
use crate::lang::Feature;

/// A longer item describes a label, and the answer need not repeat it.
const MOST_WORDS: usize = 3;

/// "Classify the review as positive, negative or neutral", or "into one of these categories:" before a list.
pub(super) fn of_task(
    task: Sentence<'_>,
    terms: &[Term<'_>],
    listing: Option<&Listing<'_>>,
    layout: &Layout,
) -> Option<Requirement> {
    let has = |kind| terms.iter().any(|term| term.kind == kind);
    if !has(Kind::Is(Feature::Classify)) || has(Kind::Ban) || !layout.wants_bare_label || has(Kind::Is(Feature::Part)) {
        return None;
    }
    let options = match listing {
        Some(listing) if has(Kind::Is(Feature::Choice)) || has(Kind::Is(Feature::Keyword)) => listing.items.clone(),
        _ if has(Kind::Or) && !task.grammar().verb_comes_last() => {
            let medium = terms.iter().rfind(|term| term.kind == Kind::Is(Feature::Medium))?;
            let first = (medium.at + 1..task.body_len()).find(|&at| !task.plays(at, Feature::Idle))?;
            inline_items(task.source_of(first..task.body_len())).into_iter().map(literal).collect::<Option<_>>()?
        }
        _ => return None,
    };
    let are_labels = options.len() > 1 && options.iter().all(|option| option.split_whitespace().count() <= MOST_WORDS);
    are_labels.then(|| Requirement::Label { options: options.into_iter().map(str::to_owned).collect(), is_alone: true })
}
