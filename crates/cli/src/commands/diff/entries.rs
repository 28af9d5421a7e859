//! A file's changes as a reader is shown them: the turned instructions first, and one edit in several places once.

use std::collections::HashMap;

use prompthone_core::internal::hide_secrets;
use prompthone_core::{DiffChange, DiffKind, Passage};
use similar::ChangeTag;

use super::FileDiff;
use super::words::{self, Piece};

/// The whole of a passage, with the number of its first line.
pub(super) struct Excerpt {
    pub(super) line: usize,
    pub(super) text: String,
}

/// All the changes in one place.
pub(super) struct Entry {
    pub(super) kinds: Vec<DiffKind>,
    /// What came or went whole.
    pub(super) nature: Option<String>,
    pub(super) section: Option<String>,
    /// Empty where the words themselves say it all.
    pub(super) message: String,
    pub(super) before: Option<Excerpt>,
    pub(super) after: Option<Excerpt>,
    /// An untouched instruction on the same subject.
    pub(super) related: Option<Excerpt>,
    pub(super) merged: Option<Vec<Piece>>,
    /// The other lines that have the same edit.
    repeats: Vec<usize>,
}

impl Entry {
    pub(super) fn repeats(&self) -> Option<String> {
        const MOST_NAMED: usize = 12;
        let lines: Vec<String> = self.repeats.iter().take(MOST_NAMED).map(usize::to_string).collect();
        match self.repeats.len() {
            0 => None,
            1 => Some(format!("the same edit on line {}", lines.concat())),
            2..=MOST_NAMED => Some(format!("the same edit on lines {}", lines.join(", "))),
            count => Some(format!("the same edit in {count} other places")),
        }
    }
}

fn is_turned(kind: &DiffKind) -> bool {
    matches!(kind, DiffKind::Reversed | DiffKind::Weakened | DiffKind::Strengthened)
}

/// Every instruction of a new or a deleted file is a change, so such a file has no entries.
pub(super) fn of(file: &FileDiff) -> Vec<Entry> {
    if file.new || file.deleted {
        return Vec::new();
    }
    // A passage's own text may be cut short. Hiding keeps every offset.
    let texts = file.texts.each_ref().map(|text| hide_secrets(text));
    let line_ends = texts.each_ref().map(|text| memchr::memchr_iter(b'\n', text.as_bytes()).collect::<Vec<_>>());
    let excerpt = |side: usize, passage: &Option<Passage>| {
        let Passage { start, end, .. } = *passage.as_ref()?;
        Some(Excerpt {
            line: 1 + line_ends[side].partition_point(|&at| at < start),
            text: texts[side].get(start..end)?.to_owned(),
        })
    };
    let place =
        |change: &DiffChange| [&change.before, &change.after].map(|it| it.as_ref().map(|it| (it.start, it.end)));
    let mut entries: Vec<Entry> = Vec::new();
    let mut edits: HashMap<(Vec<DiffKind>, Vec<String>), usize> = HashMap::new();
    for changes in file.diff.changes.chunk_by(|one, other| place(one) == place(other)) {
        let (before, after) = (excerpt(0, &changes[0].before), excerpt(1, &changes[0].after));
        let merged = before.as_ref().zip(after.as_ref()).and_then(|(old, new)| words::merged(&old.text, &new.text));
        let kinds: Vec<DiffKind> = changes.iter().map(|change| change.kind).collect();
        // A change with no place, such as that of the answer's language, has only its message.
        let is_shown = |change: &&DiffChange| {
            is_turned(&change.kind)
                || (matches!(change.kind, DiffKind::Changed | DiffKind::Reworded)
                    && (before.is_none() || after.is_none()))
        };
        let nature = (before.is_some() != after.is_some() && matches!(kinds[0], DiffKind::Added | DiffKind::Removed))
            .then(|| changes[0].message.clone());
        let section = changes[0].section.clone();
        let messages: Vec<&str> = changes.iter().filter(is_shown).map(|change| &*change.message).collect();
        let edit = merged.as_ref().map(|pieces| {
            let changed = pieces.iter().filter(|(tag, _)| *tag != ChangeTag::Equal);
            (kinds.clone(), changed.map(|(tag, words)| format!("{tag}{words}")).collect())
        });
        let first = edit.map(|edit| *edits.entry(edit).or_insert(entries.len()));
        match first.and_then(|first| entries.get_mut(first)) {
            Some(first) => first.repeats.extend(after.map(|excerpt| excerpt.line)),
            None => entries.push(Entry {
                kinds,
                nature,
                section,
                message: messages.join("; "),
                before,
                after,
                related: excerpt(1, &changes[0].related),
                merged,
                repeats: Vec::new(),
            }),
        }
    }
    // In the new text's order, where what is gone follows the change before it.
    let mut line = 0;
    let mut placed: Vec<_> = entries
        .into_iter()
        .map(|entry| {
            line = entry.after.as_ref().map_or(line, |after| after.line);
            ((entry.kinds.iter().copied().filter(is_turned).min().unwrap_or(DiffKind::Reworded), line), entry)
        })
        .collect();
    placed.sort_by_key(|(place, _)| *place);
    placed.into_iter().map(|(_, entry)| entry).collect()
}
