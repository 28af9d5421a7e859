//! Reads from the whole prompt whether a path has to exist.

use std::collections::HashSet;

use super::commands;
use super::mentions::{Form, Mention, holds_notes, plain};
use super::signs::{self, PathSign};
use super::surroundings::Surroundings;
use crate::PathStatus;
use crate::analysis::Document;
use crate::text::{BlockKind, Protection};

/// In tokens, to either side.
const CONTRAST_REACH: usize = 30;

pub(super) struct Context<'d> {
    document: &'d Document<'d>,
    /// Per sentence, what its heading and the sentences that introduce it say.
    frames: Vec<Frame>,
    /// The paths that the prompt asks to create.
    made: HashSet<&'d str>,
    made_ends: HashSet<&'d str>,
    /// The paths that it says, anywhere, are in another place.
    elsewhere: HashSet<&'d str>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    illustrates: bool,
    excuses: bool,
    makes: bool,
    is_elsewhere: bool,
}

impl Frame {
    pub(super) fn is_excused(self) -> bool {
        self.illustrates || self.excuses || self.is_elsewhere
    }
}

impl<'d> Context<'d> {
    /// `absent` are the mentions of paths that are not there.
    pub(super) fn read(document: &'d Document<'d>, absent: impl Iterator<Item = &'d Mention<'d>> + Clone) -> Self {
        let frames = frames(document);
        let is_made = |mention: &&Mention| {
            surroundings(document, mention).is_some_and(|words| {
                frames[mention.sentence].makes
                    || words.make()
                    || (holds_notes(&mention.path) && words.keep_something_in_it())
            })
        };
        let is_elsewhere = |mention: &&Mention| {
            surroundings(document, mention)
                .is_some_and(|words| frames[mention.sentence].is_elsewhere || words.place_it_elsewhere())
        };
        let elsewhere = absent.clone().filter(is_elsewhere).map(Mention::plain).collect();
        let made = absent.filter(is_made).map(|mention| &*mention.path).chain(written_by_commands(document));
        let made: HashSet<&str> = made.map(plain).collect();
        Self { document, frames, made_ends: made.iter().copied().flat_map(ends).collect(), made, elsewhere }
    }

    pub(super) fn excuses(&self, mention: &Mention, status: &PathStatus) -> bool {
        let path = mention.plain();
        // An example that was a real file has rotted like any other reference.
        let was_real = matches!(status, PathStatus::Gone(_)) && path.contains('/');
        let frame = self.frames[mention.sentence];
        let mut folders = path.match_indices('/').map(|(at, _)| &path[..at]);
        let is_made = self.made_ends.contains(path)
            || ends(path).any(|end| self.made.contains(end))
            || folders.any(|folder| self.made.contains(folder));
        is_made
            || (mention.form != Form::Link && self.elsewhere.contains(path))
            || surroundings(self.document, mention).is_some_and(|words| {
                // In a language without rules, an example cannot be told from a reference.
                self.document.language.is_none()
                    || frame.excuses
                    || words.excuse()
                    || (!was_real && (frame.illustrates || words.illustrate()))
                    || (is_module_name(path, status) && words.speak_of_imports())
                    || is_contrasted(self.document, mention, status)
                    || is_mapped(self.document, mention)
            })
    }
}

/// `None` for a Markdown link, which is there to be followed whatever is said around it.
fn surroundings<'d>(document: &'d Document<'d>, mention: &Mention) -> Option<Surroundings<'d>> {
    let sentence = document.sentence(mention.sentence)?;
    (sentence.protection(mention.token) != Some(Protection::Url)).then(|| Surroundings::of(sentence, mention.token))
}

/// `client.js` for `client.ts`, or `../fixtures`, which starts at whichever file imports it.
fn is_module_name(path: &str, status: &PathStatus) -> bool {
    let is_compiled = |real: &str| path.ends_with("js") && real.trim_end_matches('x').ends_with("ts");
    nearest(status).is_some_and(is_compiled)
        || (path.starts_with("../") && !path.trim_start_matches("../").contains('.'))
}

fn nearest(status: &PathStatus) -> Option<&str> {
    match status {
        PathStatus::Near(real) | PathStatus::Gone(Some(real)) => Some(real),
        _ => None,
    }
}

/// Whoever writes the right name in the same sentence knows that this one is wrong.
fn is_contrasted(document: &Document<'_>, mention: &Mention, status: &PathStatus) -> bool {
    let (Some(real), Some(sentence)) = (nearest(status), document.sentence(mention.sentence)) else { return false };
    let around = mention.token.saturating_sub(CONTRAST_REACH)..sentence.len().min(mention.token + CONTRAST_REACH);
    real.eq_ignore_ascii_case(mention.plain())
        && around.map(|at| sentence.text(at).trim_matches('`')).any(|it| it == real)
}

/// An arrow between two paths shows a pattern or a move.
fn is_mapped(document: &Document<'_>, mention: &Mention) -> bool {
    let before = document.text[..mention.span.start].trim_end_matches(['`', ' ']);
    let after = document.text[mention.span.end..].trim_start_matches(['`', ' ']);
    ["->", "→", "=>"].iter().any(|arrow| {
        before.strip_suffix(arrow).is_some_and(|rest| rest.ends_with("` "))
            || after.strip_prefix(arrow).is_some_and(|rest| rest.starts_with(" `"))
    })
}

/// `a/b/c`, `b/c` and `c`.
fn ends(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |end| Some(end.split_once('/')?.1))
}

/// A colon hands its sentence's sense on to the rest of its block, or else to the list or code that follows.
pub(super) fn frames(document: &Document<'_>) -> Vec<Frame> {
    let mut frames = Vec::new();
    let mut under_example_heading = false;
    // The introductions in force, each with the indent of the item that made it.
    let mut open: Vec<(Option<usize>, Frame)> = Vec::new();
    for block in document.blocks() {
        let sentences = document.sentences_in(block);
        if block.kind == BlockKind::Heading {
            under_example_heading =
                sentences.clone().any(|title| signs::among(PathSign::Heading, title, 0..title.len()));
        }
        if block.is_item() {
            open.truncate(open.partition_point(|(indent, _)| *indent < Some(block.indent)));
        } else if matches!(block.kind, BlockKind::Heading | BlockKind::Paragraph) {
            open.clear();
        }
        let mut frame = open.last().map(|(_, frame)| *frame).unwrap_or_default();
        frame.illustrates |= under_example_heading;
        let inherited = frame;
        for sentence in sentences {
            frames.push(frame);
            let words = Surroundings::of(sentence, sentence.body_len());
            if sentence.end_mark() == ":" || words.end_by_announcing_an_example() {
                frame.illustrates |= words.illustrate();
                frame.excuses |= words.excuse();
                frame.makes |= words.make();
                frame.is_elsewhere |= words.place_it_elsewhere();
            } else {
                // Where the files of a list are needs no colon to be said.
                let is_elsewhere = sentence.ends_block() && words.place_it_elsewhere();
                frame = Frame { is_elsewhere: inherited.is_elsewhere || is_elsewhere, ..inherited };
            }
            if sentence.ends_block() {
                open.push((block.is_item().then_some(block.indent), frame));
            }
        }
    }
    frames
}

fn written_by_commands<'d>(document: &'d Document<'d>) -> impl Iterator<Item = &'d str> {
    let code = document.sentences().flat_map(|sentence| {
        let is_code = move |&at: &usize| matches!(sentence.protection(at), Some(Protection::Code | Protection::Fence));
        (0..sentence.len()).filter(is_code).map(move |at| sentence.text(at))
    });
    code.flat_map(str::lines).flat_map(commands::written)
}
