//! Bounds the lists of findings in a reply, which could otherwise be many times the size of the prompt.
//!
//! A rewritten text and its edits stay whole: applying only some edits could lose a part of the prompt.

use std::cmp::Reverse;

use prompthone_core::{Finding, Grade, Verification};
use prompthone_project::results::{check, compile::Compiled, diff::Diff, refine};
use schemars::JsonSchema;
use serde::Serialize;

const MAX_LISTED: usize = 1000;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "{T}")]
pub(super) struct Abridged<T> {
    #[serde(flatten)]
    result: T,
    /// Items left out of lists over 1,000 long. Absent if none were.
    #[serde(skip_serializing_if = "is_zero")]
    omitted: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

pub(super) fn check(mut result: check::Checked) -> Abridged<check::Checked> {
    Abridged { omitted: keep_most_severe(&mut result.report.findings), result }
}

pub(super) fn refinement(mut result: refine::Refined) -> Abridged<refine::Refined> {
    Abridged { omitted: keep_most_severe(&mut result.refinement.suggestions), result }
}

pub(super) fn verification(mut result: Verification) -> Abridged<Verification> {
    Abridged { omitted: keep_first(&mut result.violations) + keep_first(&mut result.rewordings), result }
}

pub(super) fn diff(mut result: Diff) -> Abridged<Diff> {
    Abridged { omitted: keep_first(&mut result.changes), result }
}

pub(super) fn grade(mut result: Grade) -> Abridged<Grade> {
    Abridged { omitted: keep_first(&mut result.unchecked), result }
}

pub(super) fn compilation(mut result: Compiled) -> Abridged<Compiled> {
    let candidates = result.compilation.candidates.iter_mut();
    let changes: usize = candidates.map(|it| keep_first(&mut it.violations) + keep_first(&mut it.rewordings)).sum();
    Abridged { omitted: changes + keep_first(&mut result.compilation.contract.facts), result }
}

/// Leaves the findings in their order, and returns how many went.
fn keep_most_severe(findings: &mut Vec<Finding>) -> usize {
    let mut ranked: Vec<_> = findings.drain(..).enumerate().collect();
    ranked.sort_by_key(|(_, finding)| Reverse(finding.severity));
    let omitted = keep_first(&mut ranked);
    ranked.sort_by_key(|&(position, _)| position);
    findings.extend(ranked.into_iter().map(|(_, finding)| finding));
    omitted
}

fn keep_first<T>(list: &mut Vec<T>) -> usize {
    let omitted = list.len().saturating_sub(MAX_LISTED);
    list.truncate(MAX_LISTED);
    omitted
}
