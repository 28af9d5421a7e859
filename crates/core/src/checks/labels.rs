//! The labels that a task of classifying offers.

use super::layout::Layout;
use super::listing::{Listing, inline_items};
use super::requirement::Requirement;
use super::terms::{Kind, Term, literal};
use crate::analysis::Sentence;
use crate::lang::Feature;

/// A longer item describes a label, and the answer need not repeat it.
const MOST_WORDS: usize = 3;

/// "Classify the review as positive, negative or neutral", or "Categories:" before a list.
pub(super) fn of_task(
    task: Sentence<'_>,
    terms: &[Term<'_>],
    listing: Option<&Listing<'_>>,
    layout: &Layout,
) -> Option<Requirement> {
    let has = |kind| terms.iter().any(|term| term.kind == kind);
    let heads_list = listing.is_some()
        && terms.iter().any(|term| task.noun_role(term.at).is_some_and(|(found, _)| Feature::Label == found.value))
        && terms.iter().all(|term| !matches!(term.kind, Kind::Content | Kind::Product));
    if !(heads_list || has(Kind::Is(Feature::Classify)))
        || has(Kind::Ban)
        || !layout.wants_bare_label
        || has(Kind::Is(Feature::Part))
    {
        return None;
    }
    let options = match listing {
        Some(listing) if has(Kind::Is(Feature::Choice)) || has(Kind::Is(Feature::Keyword)) => listing.items.clone(),
        _ if has(Kind::Or) && !task.grammar().verb_comes_last() => {
            let medium = terms.iter().rfind(|term| term.kind == Kind::Is(Feature::Medium))?;
            let first = (medium.at + 1..task.body_len()).find(|&at| !task.plays(at, Feature::Idle))?;
            inline_items(task.source_of(first..task.body_len())).into_iter().map(literal).collect::<Option<_>>()?
        }
        // "Olumlu, olumsuz veya nötr olarak", where only a label of one word shows where the list starts.
        _ if has(Kind::Or) => {
            let or = terms.iter().find(|term| term.kind == Kind::Or)?.at;
            let last = task.marker(or)?.end;
            task.plays(last + 1, Feature::Medium).then_some(())?;
            let earlier = |&at: &usize| at.checked_sub(2).filter(|_| task.key(at - 1) == ",");
            let mut places: Vec<usize> = std::iter::successors(or.checked_sub(1), earlier).collect();
            places.reverse();
            places.into_iter().chain([last]).map(|at| literal(task.text(at))).collect::<Option<_>>()?
        }
        _ => return None,
    };
    let are_labels = options.len() > 1 && options.iter().all(|option| option.split_whitespace().count() <= MOST_WORDS);
    are_labels.then(|| Requirement::Label { options: options.into_iter().map(str::to_owned).collect(), is_alone: true })
}
