//! The record of resolutions.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Calibration, Signal, Tier};

/// Small, because a message that settles a resolution rewrites the whole ledger.
const MAX_ENTRIES: usize = 100;
const REVIEW_PERIOD: u64 = 10;

/// Stands in for whatever was not seen, or may not be stored.
pub const UNKNOWN: &str = "unknown";

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub timestamp: Timestamp,
    pub pronoun: String,
    pub prompt_hash: Option<String>,
    pub resolved_to: String,
    /// The signal that pointed to what the agent acted on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signal: Option<Signal>,
    pub tier_used: Tier,
    pub confidence: f64,
    pub was_corrected: bool,
}

impl Entry {
    fn is_about_the_same_message_as(&self, other: &Self) -> bool {
        (self.timestamp, &self.prompt_hash, &self.pronoun) == (other.timestamp, &other.prompt_hash, &other.pronoun)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    /// Of all time, including the entries that have been dropped.
    pub resolution_count: u64,
    /// The count at which the threshold was last reviewed.
    reviewed_at: u64,
    #[serde(flatten)]
    pub calibration: Calibration,
    /// The oldest first.
    resolutions: Vec<Entry>,
}

impl Ledger {
    pub fn entries(&self) -> &[Entry] {
        &self.resolutions
    }

    pub fn add(&mut self, entry: Entry) {
        self.resolutions.push(entry);
        self.resolution_count = self.resolution_count.saturating_add(1);
        self.resolutions.drain(..self.resolutions.len().saturating_sub(MAX_ENTRIES));
    }

    /// Adds `entry`, or replaces its earlier form if it `was_added` before.
    pub fn put(&mut self, entry: Entry, was_added: bool) {
        match self.find(&entry).filter(|_| was_added) {
            Some(earlier) => *earlier = entry,
            None => self.add(entry),
        }
    }

    /// Adapts the threshold if another ten resolutions are complete.
    pub fn review(&mut self) {
        if self.resolution_count / REVIEW_PERIOD > self.reviewed_at / REVIEW_PERIOD {
            self.reviewed_at = self.resolution_count;
            let latest = self.resolutions.rchunks(REVIEW_PERIOD as usize).next().unwrap_or_default();
            if let Some(accuracy) = Self::accuracy(latest) {
                self.calibration.adapt(accuracy);
            }
        }
    }

    /// The share of `entries` that stood uncorrected.
    pub fn accuracy(entries: &[Entry]) -> Option<f64> {
        let right = entries.iter().filter(|entry| !entry.was_corrected).count();
        (!entries.is_empty()).then(|| right as f64 / entries.len() as f64)
    }

    /// Marks the latest entry as corrected, and returns it.
    pub fn correct_latest(&mut self) -> Option<&Entry> {
        let entry = self.resolutions.last_mut()?;
        if let (false, Some(signal)) = (entry.was_corrected, entry.signal) {
            self.calibration.retract(signal);
        }
        entry.was_corrected = true;
        Some(entry)
    }

    /// Takes in another ledger's entries, in order of time, and says how many were new and recent enough to keep.
    pub fn merge(&mut self, mut others: Vec<Entry>) -> usize {
        others.sort_by_key(|entry| entry.timestamp);
        let latest = others.split_off(others.len().saturating_sub(MAX_ENTRIES));
        let mut all: Vec<(Entry, bool)> =
            latest.into_iter().filter(|entry| self.find(entry).is_none()).map(|entry| (entry, true)).collect();
        all.extend(self.resolutions.drain(..).map(|entry| (entry, false)));
        all.sort_by_key(|(entry, _)| entry.timestamp);
        let kept = all.split_off(all.len().saturating_sub(MAX_ENTRIES));
        let added = kept.iter().filter(|(_, is_new)| *is_new).count();
        self.resolutions = kept.into_iter().map(|(entry, _)| entry).collect();
        self.resolution_count = self.resolution_count.saturating_add(added as u64);
        // History says nothing new about the threshold.
        self.reviewed_at = self.resolution_count;
        added
    }

    fn find(&mut self, entry: &Entry) -> Option<&mut Entry> {
        self.resolutions.iter_mut().rfind(|kept| kept.is_about_the_same_message_as(entry))
    }
}
