//! The kinds of work within the intents, and what an expert might ask before each.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::Intent;
use super::details::Details;
use crate::name::{UnknownName, find_named};

macro_rules! tasks {
    ($($(#[$doc:meta])* $task:ident $name:literal in $($intent:ident)|+ asks $($detail:ident)*;)*) => {
        /// The kind of work that a draft asks for, within its [`Intent`].
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Task {
            $($(#[$doc])* $task,)*
        }

        impl Task {
            pub(super) const ALL: &[Self] = &[$(Self::$task),*];

            pub(super) fn name(self) -> &'static str {
                match self {
                    $(Self::$task => $name,)*
                }
            }

            pub(super) fn intents(self) -> &'static [Intent] {
                match self {
                    $(Self::$task => &[$(Intent::$intent),+],)*
                }
            }

            /// All that may be worth asking. The classifier says which of these are, for one draft.
            pub(super) fn details(self) -> Details {
                match self {
                    $(Self::$task => Details::empty()$(.union(Details::$detail))*,)*
                }
            }
        }
    };
}

tasks! {
    /// A greeting, thanks or a follow-up.
    Chat "chat" in General | Coding | Writing | Image | Video | Audio | Analysis asks;
    /// A question with a standard answer.
    Question "question" in General | Coding | Writing | Image | Video | Audio | Research | Analysis
        asks SITUATION PLACE MODEL TEXT;
    /// Teaching a subject.
    Explain "explain" in General | Coding | Research | Analysis asks FOCUS LEVEL TEXT CODE DEPTH AUDIENCE FORMAT;
    /// Writing new code.
    NewCode "new_code" in Coding asks LANGUAGE RUNTIME INPUT_SHAPE EXPECTED_OUTPUT PRODUCT;
    /// Finding out why code fails.
    Debug "debug" in Coding asks CODE ERROR LANGUAGE RUNTIME INPUT_SHAPE EXPECTED_OUTPUT;
    /// Reviewing or changing code.
    ChangeCode "change_code" in Coding asks CODE LANGUAGE EXPECTED_OUTPUT GOAL;
    /// A letter, an email or a speech.
    Message "message" in Writing asks SITUATION GOAL RECIPIENT BACKGROUND PEOPLE TEXT TONE LENGTH;
    /// An advertisement, a post or a name.
    Copy "copy" in Writing asks PRODUCT AUDIENCE FOCUS BACKGROUND TONE LENGTH;
    /// An essay, a report, slides or a CV.
    Document "document" in Writing asks TEXT FOCUS GOAL BACKGROUND PRODUCT LENGTH AUDIENCE TONE FORMAT;
    /// A story, a poem or a role.
    Creative "creative" in Writing | General asks FOCUS PEOPLE TONE LENGTH AUDIENCE;
    /// Correcting, rewriting or summarising a text.
    EditText "edit_text" in Writing asks TEXT GOAL LENGTH TONE AUDIENCE FORMAT;
    /// Translating a text.
    Translate "translate" in Writing asks TEXT TARGET_LANGUAGE;
    /// Making a picture.
    Picture "picture" in Image asks SUBJECT STYLE ASPECT_RATIO LIGHTING MOOD PRODUCT;
    /// Making a video.
    Film "film" in Video asks SUBJECT DURATION STYLE CAMERA MOTION SETTING ASPECT_RATIO PRODUCT;
    /// Making music or a sound.
    Music "music" in Audio asks GENRE MOOD DURATION VOICE_TYPE PRODUCT;
    /// Making a voice-over.
    Speech "speech" in Audio asks TEXT VOICE_TYPE MOOD DURATION;
    /// Finding out what is known.
    Survey "survey" in Research asks FOCUS DEPTH RECENCY CITATIONS PLACE FORMAT;
    /// Drawing conclusions from figures.
    ExamineData "examine_data" in Analysis asks DATA_SOURCE DECISION_CONTEXT AXES FOCUS PRODUCT;
    /// Choosing between options.
    Decide "decide" in Analysis | Coding | General
        asks OPTIONS AXES BUDGET PRODUCT GOAL SITUATION DATA_SOURCE DECISION_CONTEXT;
    /// Planning a journey or an event.
    Trip "trip" in General asks PLACE DATES BUDGET PEOPLE PREFERENCES;
    /// Planning study, exercise, meals or money.
    Plan "plan" in General asks GOAL LEVEL TIME_AVAILABLE DATES SITUATION BUDGET PREFERENCES PRODUCT;
    /// Advice on the user's own case.
    Advise "advise" in General asks SITUATION GOAL PLACE PRODUCT BUDGET;
    /// What to buy, give, watch or cook.
    Recommend "recommend" in General asks BUDGET PREFERENCES GOAL PLACE PEOPLE;
    /// Finding out why a thing misbehaves.
    Troubleshoot "troubleshoot" in General | Video | Audio | Image asks MODEL ERROR SITUATION;
}

impl Task {
    /// What the result depends on whatever the subject, so that a weak draft is always asked about it.
    pub(super) fn basics(self) -> Details {
        match self {
            Self::NewCode => Intent::Coding.needs(),
            Self::Picture => Intent::Image.needs(),
            _ => Details::empty(),
        }
    }

    /// Whether a ready draft of this kind needs no background.
    pub(super) fn is_self_contained(self) -> bool {
        matches!(self, Self::Chat | Self::Question | Self::Translate)
    }
}

impl fmt::Display for Task {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Task {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        find_named("task", name, Self::ALL.iter().map(|&task| (task.name(), task)))
    }
}
