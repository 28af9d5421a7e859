//! The clues in a conversation to what "it" means.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Signal {
    #[serde(rename = "last_edited_file")]
    EditedFile,
    #[serde(rename = "last_failed_command")]
    FailedCommand,
    #[serde(rename = "last_thing_named")]
    ThingNamed,
}

impl Signal {
    pub const ALL: [Self; 3] = [Self::EditedFile, Self::FailedCommand, Self::ThingNamed];

    pub fn name(self) -> &'static str {
        match self {
            Self::EditedFile => "last_edited_file",
            Self::FailedCommand => "last_failed_command",
            Self::ThingNamed => "last_thing_named",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|signal| signal.name() == name)
    }

    /// A guess that holds until there is evidence: what was done counts for more than what was said.
    pub(super) fn initial_reliability(self) -> f64 {
        match self {
            Self::EditedFile => 0.8,
            Self::FailedCommand => 0.75,
            Self::ThingNamed => 0.6,
        }
    }
}
