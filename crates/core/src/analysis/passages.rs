//! Splits a prompt into the runs of sentences that can be sorted without tearing anything apart.

use super::{Document, Purpose, Sentence};
use crate::lang::{Class, Sign};
use crate::text::{BlockKind, Span};

/// Sentences that move together.
pub(crate) struct Passage {
    pub(crate) purpose: Purpose,
    pub(crate) span: Span,
}

impl Document<'_> {
    /// Together they hold every byte of every block. A heading keeps its whole section.
    pub(crate) fn passages(&self) -> Vec<Passage> {
        let purposes = self.purposes();
        let mut passages: Vec<Passage> = Vec::new();
        let mut add = |purpose: Option<Purpose>, span: Span| match passages.last_mut() {
            Some(last) if purpose.is_none_or(|purpose| purpose == last.purpose) => last.span.end = span.end,
            _ => passages.push(Passage { purpose: purpose.unwrap_or(Purpose::Background), span }),
        };
        let mut is_in_section = false;
        for block in self.blocks() {
            let is_heading = block.kind == BlockKind::Heading;
            let is_top_heading = is_heading && !self.text[block.span.clone()].starts_with("###");
            let mut start = block.span.start;
            let mut is_under_label = false;
            if block.sentences.is_empty() {
                add(None, block.span.clone());
            }
            for sentence in self.sentences_in(block) {
                // Emphasis marks stand between sentences, so the cut falls at the white space among them.
                let gap = sentence.gap_before(sentence.len());
                let (closing, opening) =
                    (gap.len() - gap.trim_start_matches('*').len(), gap.len() - gap.trim_end_matches('*').len());
                let end = if sentence.ends_block() { block.span.end } else { sentence.span().end + closing };
                let can_move = is_top_heading
                    || (!is_in_section
                        && !is_under_label
                        && sentence.is_prose()
                        && !block.is_item()
                        && !sentence.leans_back());
                add(can_move.then_some(purposes[sentence.index]), start..end);
                is_under_label = sentence.end_mark() == ":"
                    || (is_under_label && !sentence.next().is_some_and(|next| next.is_label() && next.starts_line()));
                start = (sentence.span().end + gap.len() - opening).max(end);
            }
            is_in_section |= is_heading;
        }
        passages
    }

    /// The passages' text. Neighbours stay as they were; others get a line each, or a paragraph if any has several lines.
    pub(crate) fn join<'p>(&self, passages: impl Iterator<Item = &'p Passage>, newline: &str) -> String {
        let mut spans: Vec<Span> = Vec::new();
        for Passage { span, .. } in passages {
            match spans.last_mut() {
                Some(last) if self.text[last.end..span.start].trim_start().is_empty() => last.end = span.end,
                _ => spans.push(span.clone()),
            }
        }
        let texts: Vec<&str> = spans.into_iter().map(|span| &self.text[span]).collect();
        texts.join(&newline.repeat(if texts.iter().any(|text| text.contains('\n')) { 2 } else { 1 }))
    }
}

impl Sentence<'_> {
    fn leans_back(self) -> bool {
        let Some(previous) = self.previous() else { return false };
        previous.end_mark() == ":"
            || !previous.surely_ends()
            || (self.is(0, Class::ANAPHOR) && !self.is(1, Class::MATERIAL))
            || (self.forbids() && self.is(self.body_len().wrapping_sub(1), Class::ANAPHOR))
            || self.signals(0, Sign::Sequel)
            || self.has_sign(Sign::Alternative)
    }
}
