//! A linear classifier, which gives each intent, task and question a margin. `tests/training` makes its weights.

use super::Intent;
use super::features::Features;
use super::task::Task;
use crate::text::{Packed, Run};

/// The weights of `weights.tsv` are whole numbers of this unit.
pub const WEIGHT_UNIT: f32 = 0.1;

/// In order.
static LABELS: &[&str] = include!(concat!(env!("OUT_DIR"), "/labels.rs"));
/// By feature: where its pairs stand.
static FEATURES: Packed<Run, ()> = include!(concat!(env!("OUT_DIR"), "/features.rs"));
/// The number of a label, then a signed weight.
static PAIRS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/weights.pairs"));

/// Above zero, a label is more likely true than false.
pub(super) struct Margins(Vec<f32>);

impl Margins {
    pub(super) fn new(features: &Features, task: Option<Task>) -> Self {
        let mut margins = vec![0.0; LABELS.len()];
        for (name, value) in features.values(task) {
            let pairs = FEATURES.get(&name).map_or(&[][..], |run| &PAIRS[run.range()]);
            for &[label, weight] in pairs.as_chunks().0 {
                margins[usize::from(label)] += f32::from(weight.cast_signed()) * WEIGHT_UNIT * value;
            }
        }
        Self(margins)
    }

    pub(super) fn of(&self, label: &str) -> f32 {
        LABELS.binary_search(&label).map_or(f32::MIN, |at| self.0[at])
    }

    /// The likeliest task, with the likeliest of its intents.
    pub(super) fn kind(&self, allows: impl Fn(Intent) -> bool) -> (Intent, Task) {
        let kinds = Task::ALL.iter().flat_map(|&task| task.intents().iter().map(move |&intent| (intent, task)));
        let margin = |&(intent, task): &(Intent, Task)| self.of(intent.name()) + self.of(task.name());
        let best =
            kinds.filter(|&(intent, _)| allows(intent)).max_by(|one, other| margin(one).total_cmp(&margin(other)));
        best.unwrap_or((Intent::General, Task::Chat))
    }
}
