//! A prompt as sentences that can be cut, and the text that is left without some of them.

mod kept;
mod titles;

use std::ops::Range;

pub use kept::Kept;
use rustc_hash::FxHashSet;

use crate::analysis::{Scopes, Sentence};
use crate::checks::checked_spans;
use crate::guard::Draft;
use crate::text::{BlockKind, Span, key_of};
use crate::{Edit, Fix, Language, Rule, Safety};

const EMPHASIS: [char; 2] = ['*', '_'];

/// A prompt's sentences.
#[derive(Debug, Clone)]
pub struct Outline {
    /// With its `hone:` comments.
    pub text: String,
    /// Every sentence but the titles, which go only with all that stands under them.
    pub parts: Vec<Part>,
    language: Option<Language>,
    pieces: Vec<Piece>,
    /// The bytes and the pieces of each block that has any.
    blocks: Vec<(Span, Range<usize>)>,
}

/// One sentence.
#[derive(Debug, Clone)]
pub struct Part {
    /// Its bytes.
    pub span: Range<usize>,
    /// Why it must stay.
    pub kept: Option<Kept>,
    /// The numbers of its section, its paragraph or list, and its item.
    pub place: [usize; 3],
}

#[derive(Debug, Clone)]
struct Piece {
    span: Span,
    role: Role,
}

#[derive(Debug, Clone, Copy)]
enum Role {
    Part(usize),
    /// It rules the pieces after it, up to this one.
    Title(usize),
}

impl Outline {
    pub(super) fn of(draft: &Draft<'_>) -> Self {
        let document = &draft.document;
        let sentences: Vec<Sentence<'_>> = document.sentences().collect();
        let mut spans: Vec<Span> = sentences.iter().map(|&sentence| with_emphasis(sentence)).collect();
        for at in 1..spans.len() {
            spans[at - 1].end = spans[at - 1].end.min(sentences[at].span().start);
            spans[at].start = spans[at].start.max(spans[at - 1].end);
        }
        let kept = reasons_to_keep(draft, &sentences, &spans);
        let reaches = titles::reaches(&sentences);
        let (mut parts, mut pieces, mut place) = (Vec::new(), Vec::new(), [0; 3]);
        for (at, sentence) in sentences.iter().enumerate() {
            let block = sentence.block();
            let opens_block = block.sentences.start == at;
            place[0] += usize::from(opens_block && block.kind == BlockKind::Heading);
            place[1] += usize::from(opens_block && block.after_blank);
            place[2] += usize::from(opens_block);
            let role = match reaches[at].filter(|&end| end > at + 1 && kept[at] != Some(Kept::Protected)) {
                Some(end) => Role::Title(end),
                None => {
                    // It is shown with its label.
                    let has_label = !opens_block
                        && !sentence.starts_line()
                        && reaches[at - 1].is_some_and(|end| end > at)
                        && kept[at - 1] != Some(Kept::Protected);
                    parts.push(Part {
                        span: spans[at - usize::from(has_label)].start..spans[at].end,
                        kept: kept[at],
                        place,
                    });
                    Role::Part(parts.len() - 1)
                }
            };
            pieces.push(Piece { span: spans[at].clone(), role });
        }
        // What stands under a title that must stay is part of its rule.
        let mut rule: Option<(Kept, usize)> = None;
        for (at, piece) in pieces.iter().enumerate() {
            rule = rule.filter(|&(_, end)| at < end);
            match piece.role {
                Role::Title(end) if sentences[at].block().kind != BlockKind::Heading => {
                    rule = rule.or(kept[at].map(|kept| (kept, end)))
                }
                Role::Title(_) => {}
                Role::Part(part) => parts[part].kept = parts[part].kept.or(rule.map(|(kept, _)| kept)),
            }
        }
        let blocks = document.blocks().iter().filter(|block| !block.sentences.is_empty());
        let blocks = blocks.map(|block| (block.span.clone(), block.sentences.clone())).collect();
        Self { text: document.text.to_string(), parts, language: draft.language, pieces, blocks }
    }

    /// Keeps each "billing: questions about invoices". A model may guess one label of a set in the few cases that show it.
    pub fn keep_definitions<'a>(&mut self, answers: impl Iterator<Item = &'a str>) {
        let bare = |text: &str| key_of(text.trim_matches(|c: char| !c.is_alphanumeric()));
        let answers: FxHashSet<String> = answers.map(bare).collect();
        for part in &mut self.parts {
            let text = &self.text[part.span.clone()];
            let label = [":", " - ", " – ", " — ", " ("]
                .into_iter()
                .fold(text, |text, mark| text.split(mark).next().unwrap_or(text));
            part.kept = part.kept.or(answers.contains(&bare(label)).then_some(Kept::Definition));
        }
    }

    /// The prompt without each part that `is_cut` names, and without its `hone:` comments.
    pub fn without(&self, is_cut: impl Fn(usize) -> bool) -> String {
        let mut is_gone = vec![false; self.pieces.len()];
        let mut next_left = self.pieces.len();
        for (at, piece) in self.pieces.iter().enumerate().rev() {
            is_gone[at] = match piece.role {
                Role::Part(part) => is_cut(part),
                Role::Title(end) => end <= next_left,
            };
            next_left = if is_gone[at] { next_left } else { at };
        }
        let block = |(span, pieces): &(Span, Range<usize>)| {
            let piece = |at: usize| {
                let span = self.pieces[at].span.clone();
                (span.clone(), (!is_gone[at]).then(|| self.text[span].to_owned()))
            };
            (span.clone(), self.join(span.clone(), pieces.clone().map(piece)))
        };
        let text = self.join(0..self.text.len(), self.blocks.iter().map(block)).unwrap_or_default();
        Draft::new(text, self.language).without_directives()
    }

    /// What stands before the first item and after the last stays. Across a cut, the widest gap does.
    fn join(&self, whole: Span, items: impl Iterator<Item = (Span, Option<String>)>) -> Option<String> {
        let lines = |gap: &str| gap.matches('\n').count();
        let (mut text, mut gap, mut read_until, mut is_empty) = (String::new(), None, whole.start, true);
        for (span, item) in items {
            let before = &self.text[read_until.min(span.start)..span.start];
            read_until = span.end;
            gap = gap.filter(|&gap| is_empty || lines(gap) > lines(before) || !gap.trim().is_empty()).or(Some(before));
            if let Some(item) = item {
                text.extend([gap.take().unwrap_or_default(), &item]);
                is_empty = false;
            }
        }
        (!is_empty).then(|| text + &self.text[read_until.min(whole.end)..whole.end])
    }
}

fn with_emphasis(sentence: Sentence<'_>) -> Span {
    let (text, span, block) = (&sentence.document.text, sentence.span(), sentence.block());
    let before = &text[block.content_start.min(span.start)..span.start];
    let after = &text[span.end..];
    let opening = before.len() - before.trim_end_matches(EMPHASIS).len();
    span.start - opening..span.end + after.len() - after.trim_start_matches(EMPHASIS).len()
}

fn reasons_to_keep(draft: &Draft<'_>, sentences: &[Sentence<'_>], spans: &[Span]) -> Vec<Option<Kept>> {
    let (scopes, checked) = (Scopes::read(&draft.document), checked_spans(&draft.document));
    let reason = |(&sentence, span): (&Sentence<'_>, &Span)| {
        let gives_check = checked.iter().any(|checked| checked.contains(&sentence.span().start));
        // Emphasis that runs on into another sentence would be left open.
        let is_open = draft.document.text[span.clone()].matches("**").count() % 2 == 1;
        Kept::of(sentence, &scopes, gives_check).or(is_open.then_some(Kept::Protected))
    };
    let mut kept: Vec<Option<Kept>> = sentences.iter().zip(spans).map(reason).collect();

    let cut = |span: &Span| Fix {
        title: String::new(),
        safety: Safety::Unsafe,
        edits: vec![Edit::new(Rule::Filler, span.clone(), "")],
    };
    let mut allowed: Vec<Fix> = spans.iter().map(cut).collect();
    draft.directives.filter_fixes(Rule::Filler, &mut allowed);
    let names_steps = sentences.iter().any(|&sentence| kept::names_step(sentence));
    for at in (0..kept.len()).rev() {
        let is_allowed = allowed.pop_if(|fix| fix.edits[0].start == spans[at].start).is_some();
        let is_step = names_steps && sentences[at].block().kind == BlockKind::Item { numbered: true };
        let is_referred_to = is_step
            || kept.get(at + 1).copied().flatten().is_some_and(|next| kept::points_back(sentences[at + 1], next));
        kept[at] = kept[at].or((!is_allowed).then_some(Kept::Protected)).or(is_referred_to.then_some(Kept::ReferredTo));
    }
    kept
}
