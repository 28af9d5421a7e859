//! Picks what an ambiguous word most likely stands for.

use prompthone_core::internal::hide_secrets;

use super::transcript::{Action, Step};
use crate::learning::{Calibration, Signal, names};

pub(super) struct Referent {
    pub(super) signal: Signal,
    pub(super) text: String,
    pub(super) reliability: f64,
}

/// At most one for each signal, the most reliable first, and never what the user has just `rejected`.
pub(super) fn likely(steps: &[Step], rejected: Option<&str>, calibration: &Calibration) -> Vec<Referent> {
    let mut referents: Vec<Referent> = Vec::new();
    for signal in calibration.ranking() {
        let text = match signal {
            Signal::EditedFile => last_edited_file(steps).map(str::to_owned),
            Signal::FailedCommand => last_failed_command(steps).map(str::to_owned),
            Signal::ThingNamed => last_thing_named(steps),
        };
        let mut taken = referents.iter().map(|referent| referent.text.as_str()).chain(rejected);
        if let Some(text) = text.filter(|text| !taken.any(|other| names::are_alike(text, other))) {
            referents.push(Referent { signal, text, reliability: calibration.reliability(signal) });
        }
    }
    referents
}

fn last_edited_file(steps: &[Step]) -> Option<&str> {
    steps.iter().rev().find_map(|step| match step {
        Step::Call { action: Action::Edit(path), failed: false, .. } => Some(path.as_str()),
        _ => None,
    })
}

/// A command that has passed since is no longer a problem.
fn last_failed_command(steps: &[Step]) -> Option<&str> {
    let mut passed = Vec::new();
    for step in steps.iter().rev() {
        match step {
            Step::Call { action: Action::Run(command), failed: false, .. } => passed.push(command),
            Step::Call { action: Action::Run(command), .. } if !passed.contains(&command) => return Some(command),
            _ => {}
        }
    }
    None
}

/// Secrets are hidden in the whole message, since the words around a name may be all that gives one away.
fn last_thing_named(steps: &[Step]) -> Option<String> {
    steps.iter().rev().find_map(|step| match step {
        Step::Typed(text) | Step::Said(text) => names::named_in(&hide_secrets(text)).next_back().map(str::to_owned),
        _ => None,
    })
}
