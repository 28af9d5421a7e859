//! Finds the stages of staged work: "Stage 2:", "## Phase 2", "2. Aşama".

use super::CompileError;
use crate::analysis::{Document, Sentence};
use crate::lang::{self, Sign, Table};
use crate::text::{Block, BlockKind, Span, TokenKind, line_end};

pub(super) struct Stages<'d> {
    text: &'d str,
    stages: Vec<(u32, Span)>,
}

struct Title<'d> {
    sentence: Sentence<'d>,
    number: u32,
    /// "stage" outranks "step", since a stage may have steps of its own.
    sign: Sign,
    start: usize,
}

impl<'d> Stages<'d> {
    pub(super) fn find(document: &'d Document<'d>) -> Self {
        let mut titles: Vec<Title<'_>> = document.sentences().filter_map(title).collect();
        // An overview may list the stages that headings then spell out.
        keep_if_several(&mut titles, |title| title.sign == Sign::Stage);
        keep_if_several(&mut titles, |title| title.sentence.block().kind == BlockKind::Heading);
        let has_paragraphs = titles.windows(2).any(|pair| {
            let between = document.blocks().get(pair[0].sentence.block_index() + 1..pair[1].sentence.block_index());
            between.unwrap_or_default().iter().any(is_new_paragraph)
        });
        let stages = titles.iter().enumerate().map(|(at, title)| {
            let end = end_of_stage(title, titles.get(at + 1), has_paragraphs);
            (title.number, title.start..title.start + document.text[title.start..end].trim_end().len())
        });
        Self { text: &document.text, stages: stages.filter(|_| titles.len() > 1).collect() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.stages.is_empty()
    }

    /// All that is in no stage, and the text of one stage.
    pub(super) fn split(&self, number: u32) -> Result<(String, String), CompileError> {
        let active: Vec<&str> =
            self.stages.iter().filter(|stage| stage.0 == number).map(|stage| &self.text[stage.1.clone()]).collect();
        if self.is_empty() {
            return Err(CompileError::new(
                "the prompt has no stages; start each with a line such as \"Stage 1:\" or \"Aşama 1:\"",
            ));
        }
        if active.is_empty() {
            let numbers: Vec<String> = self.stages.iter().take(30).map(|stage| stage.0.to_string()).collect();
            return Err(CompileError::new(format!("the prompt has no stage {number}; it has {}", numbers.join(", "))));
        }
        let gap = line_end(self.text).repeat(2);
        let starts = [0].into_iter().chain(self.stages.iter().map(|stage| stage.1.end));
        let ends = self.stages.iter().map(|stage| stage.1.start).chain([self.text.len()]);
        let outside =
            starts.zip(ends).map(|(start, end)| self.text[start..end].trim_start_matches(['\r', '\n']).trim_end());
        Ok((outside.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&gap), active.join(&gap)))
    }
}

fn keep_if_several<'d>(titles: &mut Vec<Title<'d>>, wanted: impl Fn(&Title<'d>) -> bool) {
    if titles.iter().filter(|title| wanted(title)).count() > 1 {
        titles.retain(wanted);
    }
}

fn title(sentence: Sentence<'_>) -> Option<Title<'_>> {
    let sign_at = |at: usize| [Sign::Stage, Sign::StepTitle].into_iter().find(|&sign| sentence.signals(at, sign));
    let number_at = |at: usize| {
        (sentence.kind(at) == Some(TokenKind::Number)).then(|| sentence.text(at).parse::<u32>().ok()).flatten()
    };
    let block = sentence.block();
    let opens_block = sentence.index == block.sentences.start;
    let item_number = || {
        sentence.document.text[block.span.start..block.content_start]
            .trim_matches([' ', '\t', '.', ')'])
            .parse()
            .ok()
            .filter(|_| opens_block)
    };
    let first = (0..sentence.len()).take(2).find(|&at| sentence.kind(at) != Some(TokenKind::Punctuation))?;
    let (sign, number, end) = match (sign_at(first), number_at(first)) {
        (Some(sign), _) => number_at(first + 1)
            .map(|number| (sign, number, first + 2))
            .or_else(|| Some((sign, item_number()?, first + 1)))?,
        (_, Some(number)) => (sign_at(first + 2)?, number, first + 3),
        _ => (sign_at(first + 1)?, sentence.phrase(first, Table::Ordinals)?.value.parse().ok()?, first + 2),
    };
    let is_title =
        block.kind == BlockKind::Heading || matches!(sentence.key(end), "" | ":" | "." | "-" | "–" | "—" | ")" | "(");
    let opening_marks = sentence.gap_before(0).len() - sentence.gap_before(0).trim_end_matches('*').len();
    let start = if opens_block { block.span.start } else { sentence.span().start - opening_marks };
    is_title.then_some(Title { sentence, number, sign, start })
}

fn is_new_paragraph(block: &Block) -> bool {
    block.after_blank && block.kind == BlockKind::Paragraph && block.indent == 0
}

/// A stage runs to the next one or to a heading of its rank. Where every stage is one paragraph, a paragraph after
/// the last belongs to them all.
fn end_of_stage(title: &Title<'_>, next: Option<&Title<'_>>, has_paragraphs: bool) -> usize {
    let document = title.sentence.document;
    let rank =
        |block: &Block| document.text[block.span.clone()].trim_start().bytes().take_while(|&byte| byte == b'#').count();
    let own = title.sentence.block();
    let limit = next.map_or(document.text.len(), |next| next.start);
    let ends_stage = |block: &&Block| match (own.kind, block.kind) {
        (BlockKind::Heading, kind) => kind == BlockKind::Heading && rank(block) <= rank(own),
        (_, BlockKind::Heading) => true,
        _ => {
            next.is_none()
                && is_new_paragraph(block)
                && (!has_paragraphs || document.sentences_in(block).next().is_some_and(|first| first.is_label()))
        }
    };
    let mut later =
        document.blocks()[title.sentence.block_index() + 1..].iter().take_while(|block| block.span.start < limit);
    let end = later.find(ends_stage).map_or(limit, |block| block.span.start);
    let inside = std::iter::successors(title.sentence.next(), |sentence| sentence.next())
        .take_while(|sentence| sentence.span().start < end);
    let start_of = |sentence: Sentence<'_>| {
        if sentence.index == sentence.block().sentences.start {
            sentence.block().span.start
        } else {
            sentence.span().start
        }
    };
    inside.filter(|&sentence| speaks_of_all_stages(sentence)).map(start_of).next().unwrap_or(end)
}

/// "Never use MongoDB in any stage" belongs to the context, wherever it stands.
fn speaks_of_all_stages(sentence: Sentence<'_>) -> bool {
    let is_stage = |at: usize| {
        sentence.grammar().any_base(sentence.key(at), &mut |base, language| language.entry(base).signals(Sign::Stage))
    };
    let is_all = |at: usize| sentence.is_marker(at, lang::Marker::All) || sentence.signals(at, Sign::Any);
    (0..sentence.len()).any(|at| is_all(at) && (is_stage(at + 1) || is_stage(at + 2)))
}
