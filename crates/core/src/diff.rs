//! What an edit does to a prompt's instructions, for whoever reviews it.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::analysis::Document;
use crate::contract::{Reviewed, review};
use crate::name::find_named;
use crate::redaction::redacted;
use crate::{Passage, UnknownName, VerifyOptions};

/// What happened to an instruction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DiffKind {
    /// It now asks for the opposite.
    Reversed,
    /// It is gone.
    Removed,
    /// It binds less firmly, or in fewer cases.
    Weakened,
    /// It binds more firmly, or in more cases.
    Strengthened,
    /// A number, a name, a literal or the order of steps is another.
    Changed,
    /// It is new.
    Added,
    /// Its words are others, and no hard fact is.
    Reworded,
}

impl DiffKind {
    /// Every kind, the gravest first.
    pub const ALL: &[Self] = &[
        Self::Reversed,
        Self::Removed,
        Self::Weakened,
        Self::Strengthened,
        Self::Changed,
        Self::Added,
        Self::Reworded,
    ];

    /// As JSON and `--fail-on` spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Reversed => "reversed",
            Self::Removed => "removed",
            Self::Weakened => "weakened",
            Self::Strengthened => "strengthened",
            Self::Changed => "changed",
            Self::Added => "added",
            Self::Reworded => "reworded",
        }
    }

    /// The kind of the edit that undoes this one.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Removed => Self::Added,
            Self::Added => Self::Removed,
            Self::Weakened => Self::Strengthened,
            Self::Strengthened => Self::Weakened,
            Self::Reversed | Self::Changed | Self::Reworded => self,
        }
    }
}

impl FromStr for DiffKind {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        find_named("kind", name, Self::ALL.iter().map(|&kind| (kind.name(), kind)))
    }
}

impl fmt::Display for DiffKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// One instruction that an edit touched.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct DiffChange {
    /// What happened to it.
    pub kind: DiffKind,
    /// The words that show it, or what came or went whole: `ban`, `must`, `text` or `code`. A heading that
    /// was renamed has `heading`.
    pub message: String,
    /// The heading that it stands under.
    pub section: Option<String>,
    /// The instruction as it was; `None` for a new one.
    pub before: Option<Passage>,
    /// The instruction as it is; `None` for one that is gone.
    pub after: Option<Passage>,
    /// For one that came or went whole, an untouched instruction of the new text on the same subject.
    pub related: Option<Passage>,
}

/// Lists the instructions that an edit touched, in the old text's order. Moves and layout are left out.
///
/// ```
/// use prompthone_core::{DiffKind, VerifyOptions, diff};
///
/// let changes = diff("You must sign each tag.", "You may sign each tag.", &VerifyOptions::default());
/// assert_eq!(changes[0].kind, DiffKind::Weakened);
/// ```
pub fn diff(before: &str, after: &str, options: &VerifyOptions) -> Vec<DiffChange> {
    let [old, new] = [before, after].map(|text| Document::parse_opened(text, options.language, true));
    let changes = review(&old, &new).into_iter().filter_map(|Reviewed { mut difference, section }| {
        let spans = [&mut difference.original, &mut difference.candidate, &mut difference.related];
        for (text, span) in [before, after, after].into_iter().zip(spans) {
            // Emphasis marks are no tokens, so a clause lies inside them.
            if let Some(span) = span {
                let rest = text[span.end..].trim_start_matches(['*', '_']);
                *span = text[..span.start].trim_end_matches(['*', '_']).len()..text.len() - rest.len();
            }
        }
        let [old, new] = Passage::of_both([before, after], &difference);
        Some(DiffChange {
            kind: difference.effect?,
            message: difference.message.english,
            section,
            before: old,
            after: new,
            related: difference.related.map(|span| Passage::of(after, span)),
        })
    });
    redacted(changes.collect(), &[before, after])
}
