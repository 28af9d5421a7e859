//! Runs versions of one prompt on some of its cases, beside the original.

use std::cell::RefCell;

use anyhow::Result;
use futures_util::{StreamExt, stream};
use prompthone_core::{Evidence, Trial};

use crate::testing::caller::Caller;
use crate::testing::statistics::{Pairs, Verdict};
use crate::testing::suite::{Case, Suite, Tested, Version};

/// `None` where a call failed or was cut off.
pub(super) type Outcome = Option<bool>;

pub(super) struct Bench<'b> {
    pub(super) caller: &'b Caller<'b>,
    suite: &'b Suite<'b>,
    pub(super) cases: Vec<Case>,
    /// In points.
    pub(super) margin: f64,
    /// The original's outcome in each case that it has run.
    baseline: RefCell<Vec<Option<Outcome>>>,
    on_answer: &'b dyn Fn(),
}

impl<'b> Bench<'b> {
    pub(super) fn new(
        suite: &'b Suite<'b>,
        caller: &'b Caller<'b>,
        margin: f64,
        on_answer: &'b dyn Fn(),
    ) -> Result<Self> {
        let cases: Vec<Case> = suite.read_cases().collect::<Result<_>>()?;
        Ok(Self { caller, suite, baseline: RefCell::new(vec![None; cases.len()]), cases, margin, on_answer })
    }

    /// At most, without retries.
    pub(super) fn calls_for(&self, cases: &[usize]) -> usize {
        cases.iter().map(|&at| self.suite.calls_for(&self.cases[at])).sum()
    }

    pub(super) fn calls_for_baseline(&self, cases: &[usize]) -> usize {
        self.calls_for(&self.unrun(cases))
    }

    fn unrun(&self, cases: &[usize]) -> Vec<usize> {
        cases.iter().copied().filter(|&at| self.baseline.borrow()[at].is_none()).collect()
    }

    /// Like the others here, `None` once the run has stopped.
    pub(super) async fn baseline(&self, cases: &[usize]) -> Option<Vec<Outcome>> {
        let unrun = self.unrun(cases);
        let outcomes = self.run_tested(&self.suite.versions[0], &unrun).await?;
        let mut baseline = self.baseline.borrow_mut();
        unrun.into_iter().zip(outcomes).for_each(|(at, outcome)| baseline[at] = Some(outcome));
        cases.iter().map(|&at| baseline[at]).collect()
    }

    pub(super) async fn run(&self, text: &str, cases: &[usize]) -> Option<Vec<Outcome>> {
        let version = Version { name: String::new(), text: text.to_owned(), tokens: 0 };
        self.run_tested(&self.suite.versions[0].rewritten(&version), cases).await
    }

    async fn run_tested(&self, tested: &Tested<'_>, cases: &[usize]) -> Option<Vec<Outcome>> {
        let outcome = async |&at: &usize| {
            let reply = self.suite.reply(self.caller, tested, &self.cases[at], 0).await?;
            (self.on_answer)();
            Some(reply.passed)
        };
        // Every call that is under way is awaited, so that its answer is cached.
        let outcomes: Vec<_> =
            stream::iter(cases).map(outcome).buffered(self.caller.options.concurrency * 2).collect().await;
        outcomes.into_iter().collect()
    }

    pub(super) async fn compare(&self, text: &str, cases: &[usize]) -> Option<Evidence> {
        let (baseline, own) = (self.baseline(cases).await?, self.run(text, cases).await?);
        let mut pairs = Pairs::default();
        baseline.iter().zip(&own).for_each(|(first, own)| pairs.add_answered(first.map(f64::from), own.map(f64::from)));
        let comparison = pairs.compare("", self.margin, true);
        let is_empty = comparison.verdict == Verdict::NoWorse && !self.can_show_loss(&baseline);
        let mut trial = Trial::default();
        trial.verdict = if is_empty { Verdict::Inconclusive } else { comparison.verdict }.name();
        (trial.cases, trial.passed, trial.original_passed) = (cases.len(), passes(&own), passes(&baseline));
        trial.unanswered = baseline.iter().chain(&own).filter(|outcome| outcome.is_none()).count();
        (trial.difference, trial.low, trial.high) = (comparison.difference, comparison.low, comparison.high);
        trial.more_cases = comparison.more_cases;
        Some(Evidence::tested(self.caller.model.label(), trial))
    }

    /// Anything is no worse than an original that passes next to nothing.
    pub(super) fn can_show_loss(&self, baseline: &[Outcome]) -> bool {
        const LEAST_SHARE: f64 = 0.2;
        passes(baseline) as f64 > LEAST_SHARE.max(self.margin / 100.0) * baseline.len() as f64
    }
}

pub(super) fn passes(outcomes: &[Outcome]) -> usize {
    outcomes.iter().filter(|&&outcome| outcome == Some(true)).count()
}
