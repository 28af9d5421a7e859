//! Steps whose order is stated, by numbers or by "then", and that the other prompt takes in another.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::compare::Reading;
use super::difference::Difference;
use super::terms::{Role, Term};
use super::{Contract, hash};
use crate::lang::Marker;
use crate::message::say;
use crate::text::{Span, excerpt};

struct Step {
    terms: Range<usize>,
    /// It is said to come after the step before it.
    follows: bool,
    /// What it can be known by: each of its topics, and all of them together.
    keys: Vec<u64>,
}

fn steps((document, contract): Reading<'_>) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    let mut numbered_block = None;
    for clause in &contract.clauses {
        let block = document.sentence_at(clause.span().start).map(|sentence| sentence.block_index());
        for at in clause.terms() {
            let term = &contract.terms[at];
            let opens = term.follows_in_order() || (at == clause.terms().start && block != numbered_block);
            numbered_block = if term.role == Role::Step { block } else { numbered_block };
            match steps.last_mut() {
                Some(last) if !opens || last.keys.is_empty() && term.role != Role::Step && last.follows => {
                    last.terms.end = at + 1
                }
                last => {
                    let is_led =
                        last.is_some_and(|last| contract.terms[last.terms.clone()].iter().any(Term::leads_in_order));
                    let is_first = term.id == hash((Role::Step, "1"));
                    steps.push(Step {
                        terms: at..at + 1,
                        follows: (term.follows_in_order() && !is_first) || is_led,
                        keys: Vec::new(),
                    });
                }
            }
            if let Some(step) = steps.last_mut().filter(|_| term.role.is_topic()) {
                step.keys.push(u64::from(term.stem));
            }
        }
    }
    steps.iter_mut().for_each(|step| step.keys.push(hash(&step.keys)));
    steps
}

/// The step that each key belongs to, if it is in only one.
fn owners(steps: &[Step]) -> FxHashMap<u64, Option<usize>> {
    let mut owners = FxHashMap::default();
    for (index, step) in steps.iter().enumerate() {
        for &key in &step.keys {
            owners
                .entry(key)
                .and_modify(|owner: &mut Option<usize>| *owner = owner.filter(|&it| it == index))
                .or_insert(Some(index));
        }
    }
    owners
}

fn span(contract: &Contract, step: &Step) -> Span {
    let terms = &contract.terms[step.terms.clone()];
    let first = terms.iter().find(|term| !term.follows_in_order()).unwrap_or(&terms[0]).span();
    first.start..first.end.max(terms[terms.len() - 1].span().end)
}

pub(super) fn reordered(original: Reading<'_>, candidate: Reading<'_>) -> Vec<Difference> {
    let (old, new) = (steps(original), steps(candidate));
    let (old_owners, new_owners) = (owners(&old), owners(&new));
    // The step of the candidate that has most of this one's keys, if it has more than half of those that are left.
    let twin = |step: &Step| {
        let keys = step.keys.iter().filter(|key| old_owners[key].is_some());
        let mut twins: Vec<usize> = keys.filter_map(|key| *new_owners.get(key)?).collect();
        twins.sort_unstable();
        let is_clear = |run: &&[usize]| 3 * run.len() > 2 * twins.len() && (run.len() > 1 || step.keys.len() <= 3);
        twins.chunk_by(|left, right| left == right).find(is_clear).map(|run| run[0])
    };
    let twins: Vec<Option<usize>> = old.iter().map(twin).collect();
    let relates = |step: &Step| {
        candidate.1.terms[step.terms.clone()].iter().any(|term| term.is(Marker::Before) || term.is(Marker::After))
    };
    let reversed = (1..old.len()).filter(|&index| old[index].follows).filter_map(|index| {
        let (first, second) = (twins[index - 1]?, twins[index]?);
        (second < first
            && new[first].follows | new[second + 1].follows | new[second].follows
            && !relates(&new[second])
            && !relates(&new[first]))
        .then_some(())?;
        let before = [&old[index - 1], &old[index]].map(|step| span(original.1, step));
        let after = [&new[second], &new[first]].map(|step| span(candidate.1, step));
        let [earlier, later] = before.clone().map(|span| excerpt(&original.0.text[span]));
        let whole = |[first, second]: &[Span; 2]| Some(first.start.min(second.start)..first.end.max(second.end));
        let message = say::now_before(later, earlier);
        let violation = Difference::violation("order", message, whole(&before), whole(&after));
        Some(Difference { marks: [before.into(), after.into()], ..violation })
    });
    reversed.collect()
}
