//! A whole section that stands twice, as a bad merge or a second paste leaves it.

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
    // Only sections with one title can be equal, which spares hashing the others.
    let title = |at: usize| text[blocks[at].span.clone()].trim_start();
    let mut is_shared: FxHashMap<&str, bool> = FxHashMap::default();
    for &(at, _) in &headings {
        is_shared.entry(title(at)).and_modify(|is_shared| *is_shared = true).or_insert(false);
    }
    let mut findings: Vec<Finding> = Vec::new();
    // The open headings with their levels, and each section by its parent and its text.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut seen: FxHashMap<(Option<usize>, &str), usize> = FxHashMap::default();
    for (index, &(at, level)) in headings.iter().enumerate() {
        open.truncate(open.partition_point(|&(_, outer)| outer < level));
        let parent = open.last().map(|&(parent, _)| parent);
        open.push((at, level));
        if is_shared.get(title(at)) != Some(&true) {
            continue;
        }
        let later = &headings[index + 1..];
        let end_of = |next: Option<&(usize, usize)>| next.map_or(blocks.len(), |&(next, _)| next);
        let (whole, own) = (end_of(later.iter().find(|&&(_, next)| next <= level)), end_of(later.first()));
        // With its subsections, and then without, since one copy may have gained some.
        for end in [whole, own].into_iter().take(1 + usize::from(own < whole)) {
            let body = blocks[at..end].iter().rfind(|block| !block.sentences.is_empty()).unwrap_or(&blocks[at]);
            let span = blocks[at].span.start..body.span.end;
            let words = text[span.clone()].trim();
            let first = *seen.entry((parent, words)).or_insert(at);
            let is_new = findings.last().is_none_or(|last| last.end <= span.start);
            if first == at || !is_new || words.split_whitespace().nth(LEAST_WORDS).is_none() {
                continue;
            }
            let finding = Finding::new(Rule::DuplicateBlock, span, say::repeated_section())
                .with_related(blocks[first].span.clone(), "the earlier section");
            let ends = document.sentences_in(&blocks[at]).next().zip(document.sentences_in(body).next_back());
            findings.push(match ends.filter(|_| end == whole) {
                Some((first, last)) => {
                    let edit = Edit::new(Rule::DuplicateBlock, repair::blocks_removal(first, last), "");
                    // A transcript or a procedure may mean both.
                    finding.with_fix("Remove the repeat", Safety::Unsafe, vec![edit])
                }
                None => finding,
            });
        }
    }
    findings
}
