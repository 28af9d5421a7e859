//! A whole section that stands twice, as a bad merge or a second paste leaves it.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::analysis::Document;
use crate::message::say;
use crate::rules::repair;
use crate::text::{Block, BlockKind};
use crate::{Edit, Finding, Rule, Safety};

/// A title with a word or two under it, such as "Notes: none", may well recur.
const LEAST_WORDS: usize = 7;

/// In order, without overlap.
pub(super) fn repeated(document: &Document<'_>) -> Vec<Finding> {
    let (text, blocks) = (&*document.text, document.blocks());
    let level = |block: &Block| text[block.span.start..block.content_start].matches('#').count();
    let headings: Vec<(usize, usize)> = (blocks.iter().enumerate())
        .filter(|(_, block)| block.kind == BlockKind::Heading && level(block) > 0)
        .map(|(at, block)| (at, level(block)))
        .collect();
    let mut findings: Vec<Finding> = Vec::new();
    // The open headings with their levels, and each section by its parent and its text.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut seen: FxHashMap<(Option<usize>, &str), usize> = FxHashMap::default();
    for (index, &(at, level)) in headings.iter().enumerate() {
        open.truncate(open.partition_point(|&(_, outer)| outer < level));
        let parent = open.last().map(|&(parent, _)| parent);
        open.push((at, level));
        let end =
            headings[index + 1..].iter().find(|&&(_, next)| next <= level).map_or(blocks.len(), |&(next, _)| next);
        let body = blocks[at..end].iter().rfind(|block| !block.sentences.is_empty()).unwrap_or(&blocks[at]);
        let span = blocks[at].span.start..body.span.end;
        let is_new = findings.last().is_none_or(|last| last.end <= span.start);
        match seen.entry((parent, text[span.clone()].trim())) {
            Entry::Vacant(first) => drop(first.insert(at)),
            Entry::Occupied(first) if is_new && first.key().1.split_whitespace().nth(LEAST_WORDS).is_some() => {
                let ends = document.sentences_in(&blocks[at]).next().zip(document.sentences_in(body).next_back());
                let finding = Finding::new(Rule::DuplicateBlock, span, say::repeated_section())
                    .with_related(blocks[*first.get()].span.clone(), "the earlier section");
                findings.extend(ends.map(|(first, last)| {
                    let edit = Edit::new(Rule::DuplicateBlock, repair::blocks_removal(first, last), "");
                    // A transcript or a procedure may mean both.
                    finding.with_fix("Remove the repeat", Safety::Unsafe, vec![edit])
                }));
            }
            Entry::Occupied(_) => {}
        }
    }
    findings
}
