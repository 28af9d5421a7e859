//! Finds the sentences that the cases can do without, trying large groups first.

use std::collections::{BTreeMap, BinaryHeap};

use prompthone_core::internal::Outline;
use serde::Serialize;

use super::bench::{Bench, Outcome};

/// The search may use up this share of the margin, which leaves the rest for chance in the confirmation.
const SHARE_OF_MARGIN: f64 = 0.25;
/// A trial that is this many cases further behind seldom recovers.
const HOPELESS: isize = 3;
const MOST_IN_A_ROW: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// Cases were lost without it.
    Needed,
    Cut,
    Untested,
}

pub(super) struct Search<'s> {
    pub(super) bench: &'s Bench<'s>,
    pub(super) outline: &'s Outline,
    pub(super) cases: &'s [usize],
    /// The original's outcomes in those.
    pub(super) baseline: &'s [Outcome],
    /// The calls that must be left.
    pub(super) reserve: usize,
    /// Each group that can go stays out of the later trials.
    pub(super) is_cumulative: bool,
}

impl Search<'_> {
    /// Whether the cases need each of these parts. Those that the calls did not reach are left out.
    pub(super) async fn run(&self, parts: Vec<usize>) -> BTreeMap<usize, bool> {
        let size = |group: &[usize]| group.iter().map(|&part| self.outline.parts[part].span.len()).sum::<usize>();
        let mut groups: BinaryHeap<_> = (!parts.is_empty()).then(|| (size(&parts), parts)).into_iter().collect();
        let mut is_needed = BTreeMap::new();
        while let Some((_, group)) = groups.pop() {
            if self.bench.caller.calls_left() < self.reserve + self.bench.calls_for(self.cases) {
                break;
            }
            let is_gone = |part| {
                group.binary_search(&part).is_ok() || (self.is_cumulative && is_needed.get(&part) == Some(&false))
            };
            let Some(holds) = self.holds(&self.outline.without(is_gone)).await else { break };
            if holds || group.len() == 1 {
                is_needed.extend(group.iter().map(|&part| (part, !holds)));
            } else {
                groups.extend(self.divide(&group).into_iter().map(|group| (size(&group), group)));
            }
        }
        is_needed
    }

    /// By section, else by paragraph, else into halves or single sentences.
    fn divide(&self, group: &[usize]) -> Vec<Vec<usize>> {
        let place = |part: usize| self.outline.parts[part].place;
        let by = |level: usize| {
            group.chunk_by(move |&one, &next| place(one)[level] == place(next)[level]).map(<[usize]>::to_vec)
        };
        let size = if group.len() > MOST_IN_A_ROW { group.len().div_ceil(2) } else { 1 };
        let natural = (0..2).map(|level| by(level).collect::<Vec<_>>()).find(|groups| groups.len() > 1);
        natural.unwrap_or_else(|| group.chunks(size).map(<[usize]>::to_vec).collect())
    }

    /// Whether the text does about as well as the original. A missing answer counts against it.
    async fn holds(&self, text: &str) -> Option<bool> {
        if text.trim().is_empty() {
            return Some(false);
        }
        let allowed = (self.cases.len() as f64 * self.bench.margin / 100.0 * SHARE_OF_MARGIN).round() as isize;
        let mut may_gain = self.baseline.iter().filter(|&&outcome| outcome != Some(true)).count() as isize;
        let mut behind = 0;
        // For each expected answer, how often the original gave it and how often this text does.
        let mut answers: BTreeMap<&str, [usize; 2]> = BTreeMap::new();
        let batch = self.bench.caller.options.concurrency;
        for (cases, baseline) in self.cases.chunks(batch).zip(self.baseline.chunks(batch)) {
            for ((&at, first), own) in cases.iter().zip(baseline).zip(self.bench.run(text, cases).await?) {
                let (first, own) = (*first == Some(true), own == Some(true));
                behind += isize::from(first) - isize::from(own);
                may_gain -= isize::from(!first);
                if behind >= allowed + HOPELESS || behind - may_gain > allowed {
                    return Some(false);
                }
                if let Some(expected) = self.bench.cases[at].row.filled("expected") {
                    let [by_first, by_own] = answers.entry(expected).or_default();
                    (*by_first, *by_own) = (*by_first + usize::from(first), *by_own + usize::from(own));
                }
            }
        }
        // A rare label that is lost altogether stays within any margin.
        let is_label = |expected: &str| {
            self.bench.cases.iter().filter(|case| case.row.filled("expected") == Some(expected)).nth(1).is_some()
        };
        Some(
            !answers
                .into_iter()
                .any(|(expected, [by_first, by_own])| by_first > 0 && by_own == 0 && is_label(expected)),
        )
    }
}
