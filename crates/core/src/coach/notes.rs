//! Answers as a rewrite holds them: a paragraph of `Label: value` lines. The coach reads these back.

use std::ops::Range;

use super::details::{Details, is_blank_form};
use super::{EnhanceOptions, questions};
use crate::Language;
use crate::analysis::{Document, Sentence};
use crate::text::{BlockKind, Protection, capitalize, key_of, line_end};

const FENCE: &str = "```";
const LONGEST_LABEL: usize = 40;

/// One answer.
#[derive(Debug, Clone)]
pub(super) struct Note {
    /// A question's key, or else the key of the user's own label.
    pub(super) key: String,
    pub(super) value: String,
    /// As it stands in a rewrite.
    pub(super) text: String,
}

impl Note {
    /// In the order of the questions, and then the user's own keys.
    pub(super) fn given(options: &EnhanceOptions, language: Option<Language>) -> Vec<Self> {
        let mut notes: Vec<_> = options.given_answers().map(|(key, value)| Self::new(key, value, language)).collect();
        notes.sort_by_key(|note| questions::detail(&note.key).map_or(u64::MAX, |detail| detail.bits()));
        notes
    }

    fn new(key: &str, value: &str, language: Option<Language>) -> Self {
        let label = questions::label(key, language).map_or_else(|| capitalize(&key.replace('_', " ")), str::to_owned);
        let key = key_for(&label);
        let text = if label.is_empty() {
            value.to_owned()
        } else if value.contains('\n') || questions::detail(&key) == Some(Details::CODE) {
            // A longer fence than any in the value cannot be closed by it.
            let longest = value.split(|c| c != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(FENCE.len().max(longest + 1));
            format!("{label}:\n{fence}\n{value}\n{fence}")
        } else {
            format!("{label}: {value}")
        };
        Self { key, value: value.to_owned(), text }
    }
}

fn key_for(label: &str) -> String {
    questions::key_labelled(label).map_or_else(|| key_of(label), str::to_owned)
}

/// A draft, taken apart into its request and the answers that an earlier rewrite gave it.
pub(super) struct Noted<'t> {
    pub(super) request: String,
    pub(super) notes: Vec<Note>,
    text: &'t str,
}

impl<'t> Noted<'t> {
    /// A paragraph counts only where a rewrite would have put it, and if half of its labels are questions' or are
    /// answered anew. So the `Subject:` line of a pasted letter stays in the letter.
    pub(super) fn read(text: &'t str, options: &EnhanceOptions) -> Self {
        let given = Note::given(options, None);
        let is_answer =
            |note: &Note| questions::detail(&note.key).is_some() || given.iter().any(|new| new.key == note.key);
        let paragraphs = paragraphs_of_notes(text);
        let own = [paragraphs.last(), paragraphs.first()].into_iter().flatten().find_map(|(span, notes)| {
            let (before, after) = (&text[..span.start], &text[span.end..]);
            let is_last = after.trim().is_empty();
            let request = if is_last { [before.trim_end(), after] } else { [before, after.trim_start()] }.concat();
            let is_in_place = || match place(&Document::parse(&*request, options.language)) {
                Some(offset) => offset == span.start && !is_last,
                None => is_last,
            };
            (2 * notes.iter().filter(|note| is_answer(note)).count() >= notes.len()
                && !request.trim().is_empty()
                && is_in_place())
            .then(|| (request, notes.clone()))
        });
        let (request, notes) = own.unwrap_or_else(|| (text.to_owned(), Vec::new()));
        Self { request, notes, text }
    }

    /// The request with the notes, which go last unless they would then read as part of what it hands over.
    pub(super) fn write(&self, request: &Document<'_>, notes: &[Note]) -> String {
        let text = &*request.text;
        if text == self.request && notes.iter().map(|note| &note.text).eq(self.notes.iter().map(|note| &note.text)) {
            return self.text.to_owned();
        }
        let newline = line_end(self.text);
        let lines: Vec<&str> = notes.iter().flat_map(|note| note.text.lines()).collect();
        let (lines, gap) = (lines.join(newline), newline.repeat(2));
        match place(request) {
            _ if notes.is_empty() => text.to_owned(),
            _ if text.trim().is_empty() => lines,
            Some(offset) => format!("{}{lines}{gap}{}", &text[..offset], &text[offset..]),
            None => {
                let (body, trailing) = text.split_at(text.trim_end().len());
                format!("{body}{gap}{lines}{trailing}")
            }
        }
    }
}

/// Where notes go if they cannot go last.
fn place(request: &Document<'_>) -> Option<usize> {
    let is_closed = |last: Sentence<'_>| match last.block().kind {
        BlockKind::Protected(Protection::Fence) => last.text(0).matches(FENCE).count() == 2,
        BlockKind::Protected(protection) => matches!(protection, Protection::FrontMatter | Protection::Tag),
        _ => {
            last.end_mark() != ":"
                && last.protection(0) != Some(Protection::Material)
                && !last.text(last.len() - 1).starts_with(FENCE)
        }
    };
    request.sentences().next_back().filter(|&last| !is_closed(last))?;
    let mut blocks = request.blocks().iter();
    let front_matter = blocks.next().filter(|block| block.kind == BlockKind::Protected(Protection::FrontMatter));
    Some(front_matter.and(blocks.next()).map_or(0, |block| block.span.start))
}

/// The paragraphs that hold nothing but notes.
fn paragraphs_of_notes(text: &str) -> Vec<(Range<usize>, Vec<Note>)> {
    let mut paragraphs = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let start = text.len() - rest.len();
        let (mut notes, mut end) = (Vec::new(), start);
        while let Some(note) = first_note(rest) {
            end = text.len() - rest.len() + note.text.len();
            rest = after_line(&text[end..]);
            notes.push(note);
        }
        let is_whole = rest.lines().next().is_none_or(|line| line.trim().is_empty());
        if is_whole && !notes.is_empty() {
            paragraphs.push((start..end, notes));
        }
        while rest.lines().next().is_some_and(|line| !line.trim().is_empty()) {
            rest = after_line(rest);
        }
        rest = rest.trim_start();
    }
    paragraphs
}

/// A line with a label and a value, or a label and a fenced block. A block that is never closed takes all that is left.
fn first_note(text: &str) -> Option<Note> {
    let line = text.lines().next()?.trim_end();
    let (label, value) = line.split_once(':')?;
    if label.len() > LONGEST_LABEL || !label.starts_with(char::is_alphabetic) || label.contains(['.', ',', '?', '!']) {
        return None;
    }
    let note =
        |value: &str, text: &str| Note { key: key_for(label), value: value.trim().to_owned(), text: text.to_owned() };
    if !value.is_empty() {
        return (value.starts_with(' ') && !is_blank_form(line)).then(|| note(value, line));
    }
    let block = after_line(text);
    let fence = block.lines().next().filter(|fence| fence.starts_with(FENCE) && fence.trim_matches('`').is_empty())?;
    let body = after_line(block);
    let (value, after) = body.split_once(&format!("\n{fence}")).unwrap_or((body, ""));
    Some(note(value, &text[..text.len() - after.len()]))
}

fn after_line(text: &str) -> &str {
    text.split_once('\n').map_or("", |(_, rest)| rest)
}
