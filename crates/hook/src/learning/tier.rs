//! How sure the agent must be to act without asking.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    /// Acted silently
    Green,
    /// Stated the assumption and acted
    Yellow,
    /// Asked
    Red,
    /// Had no context at all
    Black,
}

/// The least confidence of each tier, in whole percent so that 0.8 + 0.1 is exactly 90.
#[derive(Clone, Copy, Serialize)]
pub struct Bands {
    pub green: u8,
    pub yellow: u8,
}

impl Bands {
    pub(super) fn around(threshold: f64) -> Self {
        Self { green: percent(threshold + 0.1), yellow: percent(threshold - 0.1) }
    }

    pub fn tier(self, confidence: f64) -> Tier {
        match percent(confidence) {
            sure if sure >= self.green => Tier::Green,
            sure if sure >= self.yellow => Tier::Yellow,
            _ => Tier::Red,
        }
    }
}

pub fn percent(fraction: f64) -> u8 {
    (fraction.clamp(0.0, 1.0) * 100.0).round() as u8
}
