//! What a comparison finds.

use crate::diff::DiffKind;
use crate::message::{Message, say};
use crate::text::{Span, excerpt};

/// One place where two prompts do not plainly say the same.
#[derive(Debug, Clone)]
pub(crate) struct Difference {
    /// The kind of hard fact that changed. `None` where only the wording differs.
    pub(crate) violation: Option<&'static str>,
    pub(crate) risk: Option<Risk>,
    /// What it does to the instruction. `None` for a move or a change of layout.
    pub(crate) effect: Option<DiffKind>,
    pub(crate) message: Message,
    pub(crate) original: Option<Span>,
    pub(crate) candidate: Option<Span>,
    /// The very words that differ, in the original and in the candidate.
    pub(crate) marks: [Vec<Span>; 2],
    /// What the candidate says elsewhere on the same subject.
    pub(crate) related: Option<Span>,
    pub(crate) repair: Option<Repair>,
}

/// Why a rewording deserves a look, from the gravest reason to the slightest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Risk {
    Opposite,
    Roles,
    Verb,
    /// A ban, a condition, a bound or the like is put in other words, or may be gone.
    Fact,
    /// A word became one that is no known synonym.
    Replaced,
    Dropped,
    Added,
}

impl Risk {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Opposite => "opposite",
            Self::Roles => "roles",
            Self::Verb => "verb",
            Self::Fact => "fact",
            Self::Replaced => "replaced",
            Self::Dropped => "dropped",
            Self::Added => "added",
        }
    }
}

/// A way to mend a violation that needs no judgement.
#[derive(Debug, Clone)]
pub(crate) enum Repair {
    /// Put bytes of the original in the place of bytes of the candidate. An empty place gets a block of its own.
    Restore { original: Span, candidate: Span },
    /// Ask for an answer in this language.
    NameLanguage(&'static str),
}

impl Difference {
    pub(super) fn violation(
        kind: &'static str,
        message: Message,
        original: Option<Span>,
        candidate: Option<Span>,
    ) -> Self {
        Self { violation: Some(kind), effect: Some(DiffKind::Changed), ..Self::rewording(message, original, candidate) }
    }

    pub(super) fn rewording(message: Message, original: Option<Span>, candidate: Option<Span>) -> Self {
        let effect = Some(DiffKind::Reworded);
        let marks = [Vec::new(), Vec::new()];
        Self { violation: None, risk: None, effect, message, original, candidate, marks, related: None, repair: None }
    }

    /// The same words, in another place or with other marks between them.
    pub(super) fn layout(message: Message, original: Option<Span>, candidate: Option<Span>) -> Self {
        Self { effect: None, ..Self::rewording(message, original, candidate) }
    }

    /// As if the two prompts had traded roles. The message stays.
    pub(super) fn mirrored(self) -> Self {
        let [before, after] = self.marks;
        let effect = self.effect.map(DiffKind::mirrored);
        Self { original: self.candidate, candidate: self.original, marks: [after, before], effect, ..self }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Comparison {
    pub(crate) differences: Vec<Difference>,
    /// Lines of the candidate that the original lacks, but that fit what it asks for.
    pub(crate) additions: Vec<Span>,
    /// The original's topics that the candidate has in no form, not even as a synonym. Those of bans are left out.
    pub(crate) lost_topics: Vec<Span>,
}

/// The parts of two texts between the words that both start with and those that both end with.
fn differing(old: &str, new: &str) -> [Span; 2] {
    let words = |text| str::split_inclusive(text, char::is_whitespace);
    let start: usize = words(old).zip(words(new)).take_while(|(old, new)| old == new).map(|(word, _)| word.len()).sum();
    let ends = words(&old[start..]).rev().zip(words(&new[start..]).rev());
    let end: usize = ends.take_while(|(old, new)| old == new).map(|(word, _)| word.len()).sum();
    [old, new].map(|text| start..start + text[start..text.len() - end].trim_end().len())
}

/// Says what a protected text became, from shortly before its first change to its last.
pub(super) fn changed_text(old: &str, new: &str) -> Message {
    const LEAD_WORDS: usize = 2;
    if old.split_whitespace().eq(new.split_whitespace()) {
        return say::white_space_changed(excerpt(old));
    }
    let shown = |text: &str, part: Span| {
        if excerpt(text) == text {
            return text.to_owned();
        }
        let mut lead: Vec<&str> = text[..part.start].split_whitespace().rev().take(LEAD_WORDS + 1).collect();
        let start = if lead.len() > LEAD_WORDS { "…" } else { "" };
        lead.truncate(LEAD_WORDS);
        let words: Vec<&str> = lead.into_iter().rev().chain(text[part.clone()].split_whitespace().take(50)).collect();
        let (words, end) = (excerpt(&words.join(" ")), if part.end < text.len() { "…" } else { "" });
        format!("{start}{}{end}", if end.is_empty() { &words } else { words.trim_end_matches('…') })
    };
    let [before, after] = differing(old, new);
    say::became(shown(old, before), shown(new, after))
}
