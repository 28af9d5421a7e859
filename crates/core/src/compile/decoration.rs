//! Markdown and white space that only please the eye.

use super::Destination;
use crate::analysis::{Document, Purpose, Sentence};
use crate::lang::Class;
use crate::text::{Block, BlockKind, Span};
use crate::{Edit, Rule};

/// Groups of edits that must be made together. Layout that shows what the answer must look like is left alone.
pub(super) fn removals(document: &Document<'_>, destination: Destination) -> Vec<Vec<Edit>> {
    if destination == Destination::Chat {
        return Vec::new();
    }
    let speaks_of_marks = speaks_of_marks(document);
    let purposes = document.purposes();
    let blocks = document.blocks();
    let mut groups = Vec::new();
    for (at, block) in blocks.iter().enumerate() {
        let (before, after) = (at.checked_sub(1).map(|before| &blocks[before]), blocks.get(at + 1));
        let is_template = block.sentences.clone().any(|index| purposes[index] == Purpose::Deliverable);
        match block.kind {
            BlockKind::Protected(_) => {}
            BlockKind::Divider if before.is_some_and(|row| row.kind == BlockKind::TableRow) && !block.after_blank => {
                groups.push(short_table_rule(document, block));
            }
            BlockKind::Divider => groups.extend(
                before
                    .zip(after)
                    .filter(|_| !speaks_of_marks)
                    .and_then(|(before, after)| divider(block, before, after)),
            ),
            _ => {
                groups.extend((!speaks_of_marks && !is_template).then(|| bold_marks(document, block)));
                groups.extend((block.kind == BlockKind::TableRow).then(|| cell_padding(document, block)));
            }
        }
        groups.extend(
            before
                .filter(|before| !before.is_protected() && before.kind != BlockKind::Divider)
                .and_then(|before| blank_space(document, before, block)),
        );
    }
    groups
}

pub(super) fn speaks_of_marks(document: &Document<'_>) -> bool {
    document.sentences().any(|sentence| sentence.has(Class::MARKUP))
}

fn replace(span: Span, text: impl Into<String>) -> Edit {
    Edit::new(Rule::Filler, span, text)
}

/// The spans between a block's tokens, each once.
fn gaps<'d>(document: &'d Document<'d>, block: &Block) -> impl Iterator<Item = Span> + use<'d> {
    let of_sentence = |sentence: Sentence<'d>| {
        (0..sentence.len() + usize::from(sentence.ends_block())).map(move |at| {
            let len = sentence.gap_before(at).len();
            let start = sentence.span_of(at..at).start;
            if at == sentence.len() { start..start + len } else { start - len..start }
        })
    };
    document.sentences_in(block).flat_map(of_sentence)
}

/// Italics stay: they stress a word or mark a title, where bold mostly marks a label.
fn bold_marks(document: &Document<'_>, block: &Block) -> Vec<Edit> {
    let marks = gaps(document, block)
        .flat_map(|gap| document.text[gap.clone()].match_indices("**").map(move |(at, _)| gap.start + at));
    let edits: Vec<Edit> = marks.map(|start| replace(start..start + 2, "")).collect();
    if edits.len().is_multiple_of(2) { edits } else { Vec::new() }
}

fn cell_padding(document: &Document<'_>, row: &Block) -> Vec<Edit> {
    let is_wide = |gap: &Span| gap.len() > 1 && document.text[gap.clone()].bytes().all(|byte| byte == b' ');
    gaps(document, row).filter(is_wide).map(|gap| replace(gap, " ")).collect()
}

fn short_table_rule(document: &Document<'_>, rule: &Block) -> Vec<Edit> {
    let text = &document.text[rule.span.clone()];
    let cells = text.split('|').map(|cell| if cell.contains('-') { "-" } else { cell });
    let short = cells.collect::<Vec<_>>().join("|");
    let is_still_a_rule = short.starts_with('|') && short.matches('-').count() > 1;
    Vec::from_iter((is_still_a_rule && short.len() < text.len()).then(|| replace(rule.span.clone(), short)))
}

/// A rule above a heading divides nothing that the heading does not. Elsewhere it may fence a text off.
fn divider(rule: &Block, before: &Block, after: &Block) -> Option<Vec<Edit>> {
    let is_idle = rule.after_blank && after.kind == BlockKind::Heading && before.kind != BlockKind::Divider;
    is_idle.then(|| vec![replace(rule.span.start..after.span.start, "")])
}

/// Spaces at the end of a block, and blank lines after the first.
fn blank_space(document: &Document<'_>, before: &Block, block: &Block) -> Option<Vec<Edit>> {
    let gap = before.span.end..block.span.start;
    let text = &document.text[gap.clone()];
    let least = crate::text::line_end(text).repeat(1 + usize::from(block.after_blank));
    (least.len() < text.len()).then(|| vec![replace(gap, least)])
}
