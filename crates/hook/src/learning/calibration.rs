//! The threshold and each signal's reliability.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Bands, Signal};

const INITIAL_THRESHOLD: f64 = 0.8;
const LOWEST_THRESHOLD: f64 = 0.7;
const HIGHEST_THRESHOLD: f64 = 0.9;
const THRESHOLD_STEP: f64 = 0.05;

/// The weight of the newest outcome in a moving average, so that a change of habits shows within ten messages.
const LEARNING_RATE: f64 = 0.15;

#[derive(Clone, Serialize, Deserialize)]
pub struct Calibration {
    adaptive_threshold: f64,
    context_reliability: BTreeMap<Signal, f64>,
}

impl Default for Calibration {
    fn default() -> Self {
        Self { adaptive_threshold: INITIAL_THRESHOLD, context_reliability: BTreeMap::new() }
    }
}

impl Calibration {
    pub fn threshold(&self) -> f64 {
        self.adaptive_threshold.clamp(LOWEST_THRESHOLD, HIGHEST_THRESHOLD)
    }

    pub fn bands(&self) -> Bands {
        Bands::around(self.threshold())
    }

    pub fn reliability(&self, signal: Signal) -> f64 {
        self.context_reliability.get(&signal).map_or(signal.initial_reliability(), |value| value.clamp(0.0, 1.0))
    }

    /// The most reliable first.
    pub fn ranking(&self) -> [Signal; 3] {
        let mut signals = Signal::ALL;
        signals.sort_by(|a, b| self.reliability(*b).total_cmp(&self.reliability(*a)));
        signals
    }

    pub fn observe(&mut self, signal: Signal, was_right: bool) {
        let before = self.reliability(signal);
        self.set_reliability(signal, before + LEARNING_RATE * (f64::from(u8::from(was_right)) - before));
    }

    /// Turns the signal's latest success into a failure.
    pub(super) fn retract(&mut self, signal: Signal) {
        self.set_reliability(signal, self.reliability(signal) - LEARNING_RATE);
    }

    pub(super) fn adapt(&mut self, accuracy: f64) {
        if accuracy < 0.75 {
            self.set_threshold(self.threshold() + THRESHOLD_STEP);
        } else if accuracy > 0.9 {
            self.set_threshold(self.threshold() - THRESHOLD_STEP);
        }
    }

    pub fn set_threshold(&mut self, threshold: f64) {
        self.adaptive_threshold = rounded(threshold.clamp(LOWEST_THRESHOLD, HIGHEST_THRESHOLD));
    }

    pub fn set_reliability(&mut self, signal: Signal, reliability: f64) {
        self.context_reliability.insert(signal, rounded(reliability.clamp(0.0, 1.0)));
    }
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
