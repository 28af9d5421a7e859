//! Compares two versions on the same cases.
//!
//! The bounds are Tango's score interval for a difference of paired proportions, with a continuity correction of half
//! a case. It keeps its level where few cases differ, which is the usual state of a small test.

use serde::Serialize;

/// For a one-sided bound of 95%.
const Z: f64 = 1.644_853_626_951_472;
const CORRECTION: f64 = 0.5;
/// Past this, "more cases" is no useful advice.
const MOST_CASES: f64 = 100_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Better,
    Worse,
    NoWorse,
    Inconclusive,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Better => "better",
            Self::Worse => "worse",
            Self::NoWorse => "no-worse",
            Self::Inconclusive => "inconclusive",
        }
    }
}

/// The figures are percentage points, for this version against the first.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub name: String,
    pub verdict: Verdict,
    pub difference: f64,
    pub low: f64,
    pub high: f64,
    /// The cases that both versions answered.
    pub paired: usize,
    /// About how many more would settle it, if they went as these did.
    pub more_cases: Option<usize>,
}

/// With repeats a case counts by its share of passes. That varies less than a whole case does, so the bounds still hold.
#[derive(Clone, Copy, Default)]
pub(super) struct Pairs {
    cases: f64,
    gained: f64,
    lost: f64,
    /// The passes of the first version in cases that the other gave no answer to.
    at_risk: f64,
}

impl Pairs {
    /// Either share is `None` where a version gave no answer.
    pub(super) fn add_answered(&mut self, first: Option<f64>, other: Option<f64>) {
        match (first, other) {
            (Some(first), Some(other)) => self.add(first, other),
            (Some(first), None) => self.at_risk += first,
            (None, _) => {}
        }
    }

    fn add(&mut self, first: f64, other: f64) {
        self.cases += 1.0;
        self.gained += (other - first).max(0.0);
        self.lost += (first - other).max(0.0);
    }

    /// `margin` is in points. The cases of a run that stopped are no fair sample, and settle nothing.
    pub(super) fn compare(self, name: &str, margin: f64, is_complete: bool) -> Comparison {
        let verdict = if is_complete { self.verdict(margin / 100.0) } else { Verdict::Inconclusive };
        let sizes = std::iter::successors(Some(self.cases), |size| Some((size * 1.05).ceil()));
        let settles = |&size: &f64| self.scaled(size / self.cases).verdict(margin / 100.0) != Verdict::Inconclusive;
        let is_open = is_complete && verdict == Verdict::Inconclusive && self.cases > 0.0;
        let enough = sizes.take_while(|&size| is_open && size <= MOST_CASES).find(settles);
        Comparison {
            name: name.to_owned(),
            verdict,
            difference: points(self.difference()),
            low: points(self.low()),
            high: points(-self.mirrored().low()),
            paired: self.cases as usize,
            more_cases: enough.map(|size| (size - self.cases) as usize),
        }
    }

    fn verdict(self, margin: f64) -> Verdict {
        // A version that rambles until it is cut off must not gain by it.
        let at_worst = Self { cases: self.cases + self.at_risk, lost: self.lost + self.at_risk, ..self };
        if at_worst.is_above(0.0) {
            Verdict::Better
        } else if at_worst.is_above(-margin) {
            Verdict::NoWorse
        } else if self.mirrored().is_above(0.0) {
            Verdict::Worse
        } else {
            Verdict::Inconclusive
        }
    }

    fn difference(self) -> f64 {
        (self.gained - self.lost) / self.cases.max(1.0)
    }

    /// Whether the true difference is shown to be over `delta`.
    fn is_above(self, delta: f64) -> bool {
        let Self { cases, gained, lost, .. } = self;
        // The likeliest share of lost cases, were the difference `delta`.
        let linear = (2.0 * cases - gained + lost) * delta - gained - lost;
        let root = (linear * linear + 8.0 * cases * lost * delta * (1.0 - delta)).max(0.0).sqrt();
        let share = (root - linear) / (4.0 * cases);
        let variance = cases * (2.0 * share + delta * (1.0 - delta));
        cases > 0.0 && gained - lost - cases * delta - CORRECTION > Z * variance.max(0.0).sqrt()
    }

    fn low(self) -> f64 {
        let halve = |(low, high): (f64, f64), _| {
            let middle = f64::midpoint(low, high);
            if self.is_above(middle) { (middle, high) } else { (low, middle) }
        };
        (0..30).fold((-1.0, self.difference()), halve).0
    }

    fn mirrored(self) -> Self {
        Self { gained: self.lost, lost: self.gained, ..self }
    }

    fn scaled(self, factor: f64) -> Self {
        let Self { cases, gained, lost, at_risk } = self;
        Self { cases: cases * factor, gained: gained * factor, lost: lost * factor, at_risk: at_risk * factor }
    }
}

/// Wilson's bounds for a pass rate, in percent, each one-sided at 95%. Repeats of a case count as one trial.
pub(super) fn rate_bounds(rate: f64, cases: usize) -> (f64, f64) {
    if cases == 0 {
        return (0.0, 100.0);
    }
    let weight = Z * Z / cases as f64;
    let (centre, spread) = (rate + weight / 2.0, (weight * rate * (1.0 - rate) + weight * weight / 4.0).sqrt());
    (points((centre - spread) / (1.0 + weight)), points((centre + spread) / (1.0 + weight)))
}

/// Rounded to hundredths, and never a negative zero.
fn points(share: f64) -> f64 {
    (share * 10_000.0).round() / 100.0 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    const RUNS: usize = 4000;

    /// How often each run gives a verdict, where a case is gained or lost with these chances.
    fn share_of(verdict: Verdict, cases: usize, (gain, loss): (f64, f64), margin: f64) -> f64 {
        let mut state: u64 = 0x2545_f491_4f6c_dd1d;
        let mut chance = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 11) as f64 / (1_u64 << 53) as f64
        };
        let mut run = || {
            let mut pairs = Pairs::default();
            for drawn in (0..cases).map(|_| chance()) {
                pairs.add(f64::from(drawn >= gain), f64::from(drawn < gain || drawn >= gain + loss));
            }
            pairs.verdict(margin)
        };
        (0..RUNS).filter(|_| run() == verdict).count() as f64 / RUNS as f64
    }

    #[test]
    fn wrong_verdicts_come_in_at_most_one_run_in_twenty() {
        for cases in [10, 30, 60, 120, 300] {
            for noise in [0.0, 0.02, 0.1, 0.25] {
                let equal = share_of(Verdict::Worse, cases, (noise, noise), 0.05);
                assert!(equal <= 0.05, "{equal} of equal prompts are worse, with {cases} cases and {noise}");
                for margin in [0.05, 0.1] {
                    let passed = share_of(Verdict::NoWorse, cases, (noise, noise + margin), margin);
                    assert!(passed <= 0.05, "{passed} are no worse by {margin}, with {cases} cases and {noise}");
                }
            }
        }
    }

    #[test]
    fn missing_answers_hide_no_loss_and_show_none() {
        let verdict = |at_risk| Pairs { cases: 100.0, at_risk, ..Pairs::default() }.verdict(0.05);
        assert_eq!([verdict(0.0), verdict(50.0)], [Verdict::NoWorse, Verdict::Inconclusive]);
    }

    #[test]
    fn a_real_difference_is_found() {
        assert!(share_of(Verdict::Worse, 60, (0.02, 0.27), 0.05) > 0.9);
        assert!(share_of(Verdict::NoWorse, 300, (0.01, 0.01), 0.05) > 0.9);
    }

    #[test]
    fn cases_that_all_agree_settle_it_only_when_there_are_enough() {
        let compared = |cases| Pairs { cases, ..Pairs::default() }.compare("b", 5.0, true);
        let few = compared(20.0);
        assert_eq!((few.verdict, few.difference, few.low), (Verdict::Inconclusive, 0.0, -few.high));
        assert_eq!(compared(20.0 + few.more_cases.unwrap() as f64).verdict, Verdict::NoWorse);
        assert_eq!((compared(68.0).verdict, compared(72.0).verdict), (Verdict::Inconclusive, Verdict::NoWorse));
        assert_eq!((compared(0.0).low, compared(0.0).more_cases), (-100.0, None));
    }
}
