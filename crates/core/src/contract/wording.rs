//! Whole instructions and topics that went or came, with no other words in their place.

use super::difference::Fault;
use super::facts::Side;
use super::terms::Role;

/// A run of this many content words is a topic even outside a list.
const LEAST_TOPIC_WORDS: usize = 3;

pub(super) fn faults(before: &Side<'_>, after: &Side<'_>) -> Vec<Fault> {
    let lost = missing_topic(before, after).map(|quote| ("omission", format!("{quote} was dropped")));
    let added = missing_topic(after, before).map(|quote| ("addition", format!("{quote} was added")));
    lost.into_iter().chain(added).collect()
}

/// A topic of `side` that `other` neither has nor puts in other words.
fn missing_topic(side: &Side<'_>, other: &Side<'_>) -> Option<String> {
    let unshared = |side: &Side<'_>, other: &Side<'_>, at: usize| {
        side.terms[at].role.is_topic() && !other.stems.contains(&side.terms[at].stem)
    };
    let missing: Vec<usize> = (0..side.terms.len()).filter(|&at| unshared(side, other, at)).collect();
    let (&first, &last) = (missing.first()?, missing.last()?);
    if other.terms.is_empty() {
        return Some(side.quote(0, side.terms.len() - 1));
    }
    let stand_ins = (0..other.terms.len()).filter(|&at| unshared(other, side, at)).count();
    let is_joint = |at: usize| side.terms.get(at).is_some_and(|term| term.role == Role::Choice || term.follows_comma);
    let is_listed = |run: &[usize]| {
        let (start, end) = (run[0], run[run.len() - 1] + 1);
        let opens_item = side.terms[start].follows_comma
            || side.terms.get(start.wrapping_sub(1)).is_some_and(|term| term.role == Role::Choice);
        (opens_item && (end == side.terms.len() || is_joint(end)))
            || (start > 0 && is_joint(end) && !other.stems.contains(&side.terms[end].stem))
            || (start > 0
                && side.terms.get(end).is_some_and(|next| next.follows_comma)
                && other.terms.iter().take(500).any(|term| term.id == side.terms[end].id && !term.follows_comma))
    };
    if stand_ins == 0
        && let Some(run) = missing.chunk_by(|left, right| left + 1 == *right).find(|run| is_listed(run))
    {
        return Some(side.quote(run[0], run[run.len() - 1]));
    }
    let is_one_run =
        missing.chunk_by(|left, right| right - left <= 3).any(|run| run.len() >= LEAST_TOPIC_WORDS * (stand_ins + 1));
    is_one_run.then(|| side.quote(first, last))
}
