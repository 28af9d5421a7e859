//! What came or went whole. Bans and musts are told apart, since a reviewer must not miss them.

use super::units::{Form, Units};
use crate::analysis::{Document, Sentence};
use crate::contract::difference::Difference;
use crate::diff::DiffKind;
use crate::lang::{Class, Marker};
use crate::text::Span;

const LONGEST_SUBJECT: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Nature {
    Code,
    Text,
    Must,
    Ban,
}

impl Nature {
    fn of(sentence: Sentence<'_>) -> Self {
        let binds = |at: usize| {
            (sentence.is_marker(at, Marker::Required) && sentence.is(at, Class::AUXILIARY))
                || (sentence.is_marker(at, Marker::Always) && sentence.commands().any(|(verb, _)| verb == at + 1))
        };
        let is_firm = (0..sentence.len()).any(binds);
        let is_advice = |at: usize| sentence.is_marker(at.wrapping_sub(1), Marker::Advised);
        let first_negation = (0..sentence.len()).find(|&at| sentence.is(at, Class::NEGATION));
        // "No setup needed" forbids nothing, and a "should not" far into a sentence is often only reported.
        let is_doubtful = first_negation.is_some_and(|at| {
            (at == 0 && sentence.is(0, Class::DETERMINER)) || (at > LONGEST_SUBJECT && is_advice(at))
        });
        match () {
            () if sentence.forbids() && (is_firm || !is_doubtful) => Self::Ban,
            () if is_firm => Self::Must,
            () => Self::Text,
        }
    }

    pub(super) fn gravest(document: &Document<'_>, span: &Span) -> Self {
        sentences(document, span).map(Self::of).max().unwrap_or(Self::Text)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Code => "code",
            Self::Text => "text",
            Self::Must => "must",
            Self::Ban => "ban",
        }
    }
}

fn sentences<'d>(document: &'d Document<'d>, span: &Span) -> impl Iterator<Item = Sentence<'d>> + use<'d> {
    let end = span.end;
    std::iter::successors(document.sentence_at(span.start), |sentence| sentence.next())
        .take_while(move |it| it.span().start < end)
}

/// Lines of code are joined, and so is the plain text of one paragraph. A heading counts only if it binds.
pub(super) fn describe(units: &Units<'_>, alone: impl Iterator<Item = usize>, is_old: bool) -> Vec<Difference> {
    let document = units.document;
    let block = |span: &Span| document.sentence_at(span.start).map(|sentence| sentence.block_index());
    let mut parts: Vec<(Span, Nature)> = Vec::new();
    let mut last = None;
    for at in alone {
        let (span, form) = (units.span(at), units.list[at].form);
        let nature = if form == Form::Code { Nature::Code } else { Nature::gravest(document, &span) };
        let is_beside = last.replace(at).is_some_and(|last| last + 1 == at);
        let joins = |(earlier, known): &&mut (Span, Nature)| {
            is_beside && *known == nature && nature <= Nature::Text && block(earlier) == block(&span)
        };
        match parts.last_mut().filter(joins) {
            Some((earlier, _)) => earlier.end = span.end,
            None if form == Form::Heading && nature == Nature::Text => {}
            None => parts.push((span, nature)),
        }
    }
    let difference = |(span, nature): (Span, Nature)| {
        let removal = Difference::rewording(nature.name(), Some(span), None);
        let removal = Difference { effect: Some(DiffKind::Removed), ..removal };
        if is_old { removal } else { removal.mirrored() }
    };
    parts.into_iter().map(difference).collect()
}
