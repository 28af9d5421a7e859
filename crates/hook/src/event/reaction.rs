//! Works out what the agent did about a flagged message, and what that teaches.

use super::transcript::{Action, Step};
use crate::learning::{Ledger, Signal, UNKNOWN, names};
use crate::store::salt::Salt;
use crate::store::sessions::Pending;

/// Deeper paths and longer commands are compared by their first few parts alone.
const MAX_KEYS: usize = 32;
/// What an answer is about shows in its first steps.
const MAX_TARGETS: usize = 64;

/// What the agent took the ambiguous word for.
pub(super) enum Reaction<'a> {
    /// It asked the user, so it resolved nothing.
    Asked,
    /// The transcript does not say.
    Unseen,
    Offered {
        signal: Signal,
        target: Target<'a>,
    },
    /// It changed a file that no signal pointed to.
    Elsewhere(&'a str),
}

#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    File(&'a str),
    /// A command, or something that the agent spoke of.
    Text(&'a str),
}

impl<'a> Reaction<'a> {
    /// `answer` is all that the agent did between the flagged message and this one.
    pub(super) fn of(answer: &'a [Step], pending: &Pending, salt: &Salt) -> Self {
        let (mut deeds, mut glances) = (Vec::new(), Vec::new());
        let mut first_edit = None;
        for step in answer {
            match step {
                Step::Call { action: Action::Edit(path), .. } => {
                    deeds.push(Target::File(path));
                    first_edit = first_edit.or(Some(path));
                }
                Step::Call { action: Action::Run(command), .. } => deeds.push(Target::Text(command)),
                Step::Call { action: Action::Read(path), .. } => glances.push(Target::File(path)),
                Step::Said(text) => glances.extend(names::named_in(text).map(Target::Text)),
                _ => {}
            }
        }
        if deeds.is_empty() && ends_with_question(answer) {
            return Self::Asked;
        }
        let first_offered = |targets: &[Target<'a>]| {
            targets.iter().take(MAX_TARGETS).find_map(|&target| {
                let hashes: Vec<String> = target.keys().take(MAX_KEYS).map(|key| salt.hash(key)).collect();
                let &(signal, _) = pending.offered.iter().find(|(_, hash)| hashes.contains(hash))?;
                Some(Self::Offered { signal, target })
            })
        };
        // An agent reads and mentions much that it does not work on, so those count last.
        first_offered(&deeds)
            .or(first_edit.map(|path| Self::Elsewhere(path)))
            .or_else(|| first_offered(&glances))
            .unwrap_or(Self::Unseen)
    }

    pub(super) fn target(&self) -> Option<&'a str> {
        match *self {
            Self::Offered { target: Target::File(text) | Target::Text(text), .. } | Self::Elsewhere(text) => Some(text),
            Self::Asked | Self::Unseen => None,
        }
    }

    pub(super) fn record(&self, pending: &Pending, is_corrected: bool, ledger: &mut Ledger) {
        let mut entry = pending.entry.clone();
        entry.was_corrected |= is_corrected;
        let (signal, resolved_to) = match *self {
            Self::Offered { signal, target: Target::File(path) } if names::storable(path) == path => {
                (Some(signal), path)
            }
            Self::Offered { signal, .. } => (Some(signal), signal.name()),
            Self::Elsewhere(path) => (None, names::storable(path)),
            Self::Asked | Self::Unseen => (None, UNKNOWN),
        };
        entry.signal = signal.or(Signal::named(&entry.resolved_to));
        if entry.resolved_to == UNKNOWN {
            resolved_to.clone_into(&mut entry.resolved_to);
        }

        // If the agent was right, every signal ranked above its choice was wrong.
        if !entry.was_corrected && (entry.signal.is_some() || matches!(self, Self::Elsewhere(_))) {
            for &(passed_over, _) in pending.offered.iter().take_while(|(other, _)| Some(*other) != entry.signal) {
                ledger.calibration.observe(passed_over, false);
            }
        }
        // With nothing else to go by, a correction counts against the referent that was put first.
        let top = pending.offered.first().filter(|_| entry.was_corrected && matches!(self, Self::Unseen));
        if let Some(signal) = entry.signal.or(top.map(|&(signal, _)| signal)) {
            ledger.calibration.observe(signal, !entry.was_corrected);
        }

        ledger.put(entry, pending.logged);
        ledger.review();
    }
}

impl<'a> Target<'a> {
    /// Each way in which a referent could have named it.
    fn keys(self) -> impl Iterator<Item = &'a str> {
        let (Self::File(text) | Self::Text(text)) = self;
        names::endings(text).take(MAX_KEYS / 2).chain(text.split_whitespace().flat_map(names::endings))
    }
}

fn ends_with_question(answer: &[Step]) -> bool {
    match answer.last() {
        // The choices often follow the question as a list.
        Some(Step::Said(text)) => text.lines().any(|line| line.trim_end_matches([' ', '*']).ends_with('?')),
        _ => false,
    }
}
