//! What a run found, summed up as its cases end, in memory that does not grow with their number.

use std::collections::HashMap;

use prompthone_core::Instruction;
use serde::Serialize;

use super::statistics::{Comparison, Pairs, rate_bounds};
use super::suite::Suite;

/// Of the cases that differ between versions, and of the others that did not pass.
const MOST_EXAMPLES: usize = 50;

#[derive(Serialize)]
pub struct Report {
    pub model: String,
    pub margin: f64,
    pub cases: usize,
    pub versions: Vec<VersionResult>,
    pub comparisons: Vec<Comparison>,
    pub calls: usize,
    pub cached: usize,
    pub billed_tokens: u64,
    /// Why some cases were not run.
    pub stopped: Option<String>,
    /// Those on which the versions differ come first.
    pub examples: Vec<CaseResult>,
    /// How many more cases did not pass.
    pub omitted: usize,
}

#[derive(Default, Serialize)]
pub struct VersionResult {
    pub name: String,
    pub tokens: usize,
    pub passed: usize,
    /// The answers that were graded.
    pub total: usize,
    /// The calls that failed or were cut off, which are in neither figure.
    pub unanswered: usize,
    /// The bounds of the pass rate, in percent.
    pub low: f64,
    pub high: f64,
    pub checks: Vec<Obedience>,
    pub unchecked: Vec<Instruction>,
}

/// How often one check held. Its span is empty if it comes from another version's instruction.
#[derive(Clone, Serialize)]
pub struct Obedience {
    pub expected: String,
    pub judged: bool,
    pub start: usize,
    pub end: usize,
    pub passed: usize,
    pub total: usize,
}

#[derive(Clone, Serialize)]
pub struct CaseResult {
    pub line: usize,
    pub id: Option<String>,
    /// Its `input` and its variables.
    pub input: String,
    /// For each version, one for each repeat.
    pub replies: Vec<Vec<Reply>>,
}

#[derive(Clone, Default, Serialize)]
pub struct Reply {
    /// `None` if there is no answer to grade.
    pub passed: Option<bool>,
    pub answer: String,
    /// What the answer breaks, or why there is none.
    pub faults: Vec<String>,
    #[serde(skip)]
    pub(super) checks: Vec<Obedience>,
}

impl CaseResult {
    /// Each version's share of passes, if it has an answer.
    fn shares(&self) -> impl Iterator<Item = Option<f64>> {
        self.replies.iter().map(|replies| {
            let (passed, total) = (
                replies.iter().filter(|it| it.passed == Some(true)).count(),
                replies.iter().flat_map(|it| it.passed).count(),
            );
            (total > 0).then(|| passed as f64 / total as f64)
        })
    }

    pub fn differs(&self) -> bool {
        let shares: Vec<f64> = self.shares().flatten().collect();
        shares.windows(2).any(|pair| pair[0] != pair[1])
    }

    pub fn name(&self) -> String {
        self.id.as_ref().map_or_else(|| format!("line {}", self.line), |id| format!("{id} (line {})", self.line))
    }
}

#[derive(Default)]
struct Tally {
    result: VersionResult,
    answered_cases: usize,
    /// Where each check is in the result.
    places: HashMap<(usize, String), usize>,
    against_first: Pairs,
}

pub(super) struct Tallies {
    versions: Vec<Tally>,
    differing: Vec<CaseResult>,
    failing: Vec<CaseResult>,
    omitted: usize,
}

impl Tallies {
    pub(super) fn new(suite: &Suite<'_>) -> Self {
        let versions = suite.versions.iter().map(|tested| {
            let unchecked = if suite.judges { Vec::new() } else { tested.checklist.unchecked().to_vec() };
            let (name, tokens) = (tested.version.name.clone(), tested.version.tokens);
            Tally { result: VersionResult { name, tokens, unchecked, ..VersionResult::default() }, ..Tally::default() }
        });
        Self { versions: versions.collect(), differing: Vec::new(), failing: Vec::new(), omitted: 0 }
    }

    pub(super) fn add(&mut self, mut case: CaseResult) {
        let shares: Vec<Option<f64>> = case.shares().collect();
        for ((tally, replies), share) in self.versions.iter_mut().zip(&mut case.replies).zip(&shares) {
            replies.iter_mut().for_each(|reply| tally.add(reply));
            tally.answered_cases += usize::from(share.is_some());
            tally.against_first.add_answered(shares[0], *share);
        }
        if case.replies.iter().flatten().any(|reply| reply.passed != Some(true)) {
            let examples = if case.differs() { &mut self.differing } else { &mut self.failing };
            if examples.len() < MOST_EXAMPLES { examples.push(case) } else { self.omitted += 1 }
        }
    }

    /// `report` has all but what the cases showed.
    pub(super) fn into_report(mut self, report: Report) -> Report {
        let compare =
            |tally: &Tally| tally.against_first.compare(&tally.result.name, report.margin, report.stopped.is_none());
        let comparisons = self.versions.iter().skip(1).map(compare).collect();
        let bounded = |Tally { mut result, answered_cases, .. }| {
            (result.low, result.high) = rate_bounds(result.passed as f64 / result.total.max(1) as f64, answered_cases);
            result.checks.sort_by_key(|check| (check.start == check.end, check.start));
            result
        };
        self.differing.append(&mut self.failing);
        let versions = self.versions.into_iter().map(bounded).collect();
        Report { versions, comparisons, examples: self.differing, omitted: self.omitted, ..report }
    }
}

impl Tally {
    fn add(&mut self, reply: &mut Reply) {
        let result = &mut self.result;
        result.passed += usize::from(reply.passed == Some(true));
        result.total += usize::from(reply.passed.is_some());
        result.unanswered += usize::from(reply.passed.is_none());
        for check in reply.checks.drain(..) {
            let at = *self.places.entry((check.start, check.expected.clone())).or_insert(result.checks.len());
            match result.checks.get_mut(at) {
                Some(known) => (known.passed, known.total) = (known.passed + check.passed, known.total + check.total),
                None => result.checks.push(check),
            }
        }
    }
}
