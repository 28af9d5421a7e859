//! Gives a longer draft a structure. The Contract must find that nothing was torn apart.

use crate::analysis::{Document, Purpose, Sentence};
use crate::guard::Draft;
use crate::text::{Block, BlockKind, line_end};
use crate::{Edit, Fix, Options, Rule, Safety};

/// A shorter prompt is taken in at a glance.
const LEAST_SENTENCES_FOR_SECTIONS: usize = 5;
const LEAST_SECTIONS: usize = 3;
const LEAST_SENTENCES_TO_LAY_OUT: usize = 4;
const LEAST_BYTES_TO_LAY_OUT: usize = 200;

pub(super) fn structured(draft: &Draft<'_>) -> Option<Draft<'static>> {
    draft.document.prose().nth(LEAST_SENTENCES_TO_LAY_OUT - 1)?;
    in_sections(draft).or_else(|| laid_out(draft))
}

/// Under labels, if each kind of sentence stands together already and no label would be wrong.
fn in_sections(draft: &Draft<'_>) -> Option<Draft<'static>> {
    let document = &draft.document;
    document.prose().nth(LEAST_SENTENCES_FOR_SECTIONS - 1)?;
    let passages = document.passages();
    let alternates =
        (1..passages.len()).any(|at| passages[..at].iter().any(|earlier| earlier.purpose == passages[at].purpose));
    let is_background = |sentence: &Sentence<'_>| {
        passages
            .iter()
            .any(|passage| passage.purpose == Purpose::Background && passage.span.contains(&sentence.span().start))
    };
    if alternates || document.prose().filter(is_background).any(|sentence| sentence.instructs()) {
        return None;
    }
    let mut fix = draft.run(Rule::Unstructured, &Options::default()).findings.pop()?.fixes.pop()?;
    fix.safety = Safety::Safe;
    let sorted = draft.guard(vec![&mut fix])?;
    let sections = sorted.document.sentences().filter(|sentence| sentence.is_label()).count();
    (sections >= LEAST_SECTIONS).then_some(sorted)
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Request,
    Background,
    Requirement,
}

/// In its own order: the request and the background become paragraphs, and the requirements a list.
fn laid_out(draft: &Draft<'_>) -> Option<Draft<'static>> {
    let document = &draft.document;
    let [block] = document.blocks() else { return None };
    let is_wall = block.kind == BlockKind::Paragraph
        && block.span.len() >= LEAST_BYTES_TO_LAY_OUT
        && document.sentences().all(|sentence| sentence.is_prose() && (sentence.index == 0 || !sentence.starts_line()));
    let parts = is_wall.then(|| parts(document, block))?;
    let newline = line_end(&document.text);
    let mut edits = Vec::new();
    for run in parts.chunk_by(|one, next| one.1 == next.1) {
        let is_list = run[0].1 == Part::Requirement && run.len() > 1 && run[0].0.index > 0;
        for (at, (sentence, _)) in run.iter().enumerate().filter(|(at, _)| *at == 0 || is_list) {
            let Some(previous) = sentence.previous() else { continue };
            let gap = newline.repeat(if at == 0 { 2 } else { 1 }) + if is_list { "- " } else { "" };
            edits.push(Edit::new(Rule::Unstructured, previous.span().end..sentence.span().start, gap));
        }
    }
    let mut fix = Fix { title: String::new(), safety: Safety::Safe, edits };
    draft.guard(vec![&mut fix])
}

/// The sentences at which a new line could start.
fn parts<'d>(document: &'d Document<'d>, block: &Block) -> Vec<(Sentence<'d>, Part)> {
    let purposes = document.purposes();
    let mut parts: Vec<(Sentence<'d>, Part)> = Vec::new();
    let mut has_request = false;
    let informs = |sentence: Sentence<'_>| purposes[sentence.index] == Purpose::Background && !sentence.instructs();
    for sentence in document.sentences_in(block) {
        let part = match () {
            _ if informs(sentence) => Part::Background,
            _ if has_request && !sentence.is_question() => Part::Requirement,
            _ if purposes[sentence.index] == Purpose::Task => Part::Request,
            _ => Part::Background,
        };
        has_request |= part == Part::Request;
        let is_cut = |previous: Sentence<'_>| {
            previous.end_mark() != ":" && previous.surely_ends() && sentence.gap_before(0).trim().is_empty()
        };
        // One remark after a requirement explains it.
        let is_remark = part == Part::Background
            && parts.last().is_some_and(|(_, last)| *last == Part::Requirement)
            && !sentence.next().is_some_and(informs);
        if sentence.previous().is_none_or(is_cut) && !is_remark {
            parts.push((sentence, part));
        }
    }
    parts
}
