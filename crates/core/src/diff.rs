//! What an edit does to a prompt's instructions, for whoever reviews it.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::analysis::Document;
use crate::contract::{Aim, Difference};
use crate::guard::Draft;
use crate::name::find_named;
use crate::redaction::redacted;
use crate::text::{BlockKind, Span, excerpt};
use crate::verify::compare;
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
    /// The words that show it, or what came or went whole: `ban`, `rule`,  `note` or `code`.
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
    let (comparison, _) = compare(&Draft::new(before, options.language), after, Aim::Review);

    let headings = [before, after].map(headings);
    let changes = in_old_order(comparison.differences, before, after).into_iter().filter_map(|mut difference| {
        for (text, span) in [(before, &mut difference.original), (after, &mut difference.candidate)] {
            // Emphasis marks are no tokens, so a clause lies inside them.
            if let Some(span) = span {
                let rest = text[span.end..].trim_start_matches(['*', '_']);
                *span = text[..span.start].trim_end_matches(['*', '_']).len()..text.len() - rest.len();
            }
        }
        let [old, new] = Passage::of_both([before, after], &difference);
        let (headings, passage) =
            if new.is_some() { (&headings[1], new.as_ref()) } else { (&headings[0], old.as_ref()) };
        let above = passage
            .and_then(|passage| headings[..headings.partition_point(|(start, _)| *start <= passage.start)].last());
        let section = above.map(|(_, heading)| heading.clone());
        Some(DiffChange {
            kind: difference.effect?,
            message: difference.message,
            section,
            before: old,
            after: new,
            related: difference.related.map(|span| Passage::of(after, span)),
        })
    });
    redacted(changes.collect(), &[before, after])
}

/// A new instruction goes before whatever follows it in the new text: a changed one, or a line that both texts have.
fn in_old_order(mut differences: Vec<Difference>, before: &str, after: &str) -> Vec<Difference> {
    fn lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
        text.split_inclusive('\n').scan(0, |end, line| Some((line.trim(), std::mem::replace(end, *end + line.len()))))
    }
    let mut old_lines: FxHashMap<&str, Option<usize>> = FxHashMap::default();
    lines(before)
        .for_each(|(line, start)| _ = old_lines.entry(line).and_modify(|known| *known = None).or_insert(Some(start)));
    let kept = lines(after)
        .filter(|(line, _)| !line.is_empty())
        .filter_map(|(line, start)| Some((start, (*old_lines.get(line)?)?)));
    let start = |span: &Option<Span>| span.as_ref().map(|span| span.start);
    let paired =
        differences.iter().filter_map(|difference| start(&difference.candidate).zip(start(&difference.original)));
    let anchors: BTreeMap<usize, usize> = kept.chain(paired).collect();
    differences.sort_by_cached_key(|difference| {
        let (old, new) = (start(&difference.original), start(&difference.candidate));
        let next = || anchors.range(new.unwrap_or(0)..).next().map_or(usize::MAX, |(_, &old)| old);
        (old.unwrap_or_else(next), old.is_some(), new)
    });
    differences
}

/// Where each heading starts, and its words.
fn headings(text: &str) -> Vec<(usize, String)> {
    let document = Document::parse_opened(text, None, true);
    let blocks = document.blocks().iter().filter(|block| block.kind == BlockKind::Heading);
    blocks.map(|block| (block.span.start, excerpt(text[block.content_start..block.span.end].trim()))).collect()
}
