//! What came or went whole. Bans and musts are told apart, since a reviewer must not miss them.

use super::units::{Form, Units};
use crate::analysis::{Document, Sentence};
use crate::contract::difference::Difference;
use crate::diff::DiffKind;
use crate::lang::{Class, Marker};
use crate::message::say;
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
    /// Of the part of the sentence that lies in the span. A tag may part a sentence.
    fn of(sentence: Sentence<'_>, span: &Span) -> Self {
        let mut own = (0..sentence.len()).filter(|&at| span.contains(&sentence.span_of(at..at + 1).start));
        let is_supposed = |at: usize| {
            let mut clause = (0..at).rev().take(LONGEST_SUBJECT).take_while(|&at| sentence.is_word(at));
            let may = at.checked_sub(1).is_some_and(|before| sentence.is_marker(before, Marker::Optional));
            may || clause.any(|at| sentence.is_marker(at, Marker::If) || sentence.is_marker(at, Marker::Unless))
        };
        // The analysis misses a command such as "always make sure", or one behind a dash.
        let opens = |at: usize| at == 0 || matches!(sentence.key(at - 1), "-" | "–" | "—" | "," | ":" | ";");
        let commands = |at: usize| {
            (opens(at - 1) && (sentence.is(at, Class::VERB) || sentence.key(at) == "have"))
                || sentence.commands().any(|(verb, _)| verb == at)
        };
        let binds = |at: usize| {
            (sentence.is_marker(at, Marker::Required) && sentence.is(at, Class::AUXILIARY) && !is_supposed(at))
                || (sentence.is_marker(at, Marker::Always) && commands(at + 1))
        };
        let is_firm = own.clone().any(binds);
        let is_advice =
            |at: usize| sentence.is_marker(at.wrapping_sub(1), Marker::Advised) || sentence.key(at) == "shouldn't";
        let first_negation = own.find(|&at| sentence.is(at, Class::NEGATION));
        // "No setup needed" forbids nothing, and a "should not" far into a sentence is often only reported.
        let is_doubtful = first_negation.is_some_and(|at| {
            (at == 0 && sentence.is(0, Class::DETERMINER))
                || (at > LONGEST_SUBJECT && is_advice(at))
                || has_subject(sentence, at)
        });
        // "Or do not …" goes on from the item above.
        let goes_on =
            sentence.is(0, Class::CONJUNCTION) && first_negation == Some(2) && is_plain_auxiliary(sentence, 1);
        let is_elsewhere = first_negation.is_none() && sentence.has(Class::NEGATION);
        match () {
            () if (sentence.forbids() || goes_on) && !is_elsewhere && (is_firm || !is_doubtful) => Self::Ban,
            () if is_firm => Self::Must,
            () => Self::Text,
        }
    }

    pub(super) fn gravest(document: &Document<'_>, span: &Span) -> Self {
        sentences(document, span).map(|sentence| Self::of(sentence, span)).max().unwrap_or(Self::Text)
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

/// "ban" or "must", if the words are one.
pub fn binding(words: &str) -> Option<&'static str> {
    let nature = Nature::gravest(&Document::parse_opened(words, None, true), &(0..words.len()));
    (nature > Nature::Text).then(|| nature.name())
}

fn is_plain_auxiliary(sentence: Sentence<'_>, at: usize) -> bool {
    sentence.is(at, Class::AUXILIARY) && !sentence.is(at, Class::COPULA) && sentence.marker(at).is_none()
}

/// "Retries (of any kind) do not count" states a fact.
fn has_subject(sentence: Sentence<'_>, negation: usize) -> bool {
    let Some(verb) = negation.checked_sub(1).filter(|&verb| verb > 1 && is_plain_auxiliary(sentence, verb)) else {
        return false;
    };
    let leads_in = Class::PREPOSITION | Class::SUBORDINATOR | Class::CONJUNCTION | Class::CONNECTIVE | Class::ADVERB;
    let subject = match sentence.key(verb - 1) {
        ")" => (0..verb).rfind(|&at| sentence.key(at) == "(").unwrap_or(verb),
        _ => verb,
    };
    (0..subject).all(|at| sentence.is_word(at) || sentence.protection(at).is_some())
        && !sentence.is(0, leads_in | Class::VERB)
        && !sentence.is(verb - 1, leads_in | Class::PERSONAL)
        && !(negation + 1..sentence.len())
            .any(|at| sentence.is(at, Class::NEGATION) && !sentence.is(at, Class::DETERMINER))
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
        let nature = match form {
            Form::Code => Nature::Code,
            Form::Heading if document.text[span.clone()].starts_with('<') => Nature::Text,
            Form::Heading | Form::Prose => Nature::gravest(document, &span),
        };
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
        let removal = Difference::rewording(say::verbatim(nature.name()), Some(span), None);
        let removal = Difference { effect: Some(DiffKind::Removed), ..removal };
        if is_old { removal } else { removal.mirrored() }
    };
    parts.into_iter().map(difference).collect()
}
