//! Text that rules may not touch can still be prose: what stands in a tag, or was taken for pasted. Where such text
//! differs, both prompts are read again with it open, so that each change in it is told by itself.

use rustc_hash::FxHashSet;

use super::Contract;
use super::compare::{Aim, Reading, compare};
use super::difference::{Comparison, Difference};
use super::terms::{Role, Term};
use crate::analysis::Document;
use crate::lang::{Language, Sign};
use crate::message::say;
use crate::text::Protection;

pub(crate) fn compare_openly(
    original: Reading<'_>,
    candidate: Reading<'_>,
    language: Option<Language>,
    aim: Aim,
) -> Comparison {
    let (lost, gained) = (closed_apart(original.1, candidate.1), closed_apart(candidate.1, original.1));
    if (lost.is_empty() && gained.is_empty()) || original.0.language != candidate.0.language {
        return compare(original, candidate, aim);
    }
    let text = |reading: Reading<'_>, terms: &[&Term]| {
        terms.iter().map(|term| unwrapped(&reading.0.text[term.span()])).collect::<Vec<_>>().join(" ")
    };
    let is_rewrapped = text(original, &lost) == text(candidate, &gained);
    let as_prose = Document::parse_opened(&original.0.text, language, true);

    let is_pasted = |term: &&&Term| term.role == Role::Literal(Protection::Material);
    let is_fixed = |term: &&Term| aim == Aim::Improve || (aim == Aim::Verify && !gives_orders(&as_prose, term));
    let opens_pasted = is_rewrapped
        || !lost.iter().filter(is_pasted).any(is_fixed)
        || (aim != Aim::Improve && !gained.iter().any(|term| is_pasted(&term)));
    let before = if opens_pasted { as_prose } else { Document::parse_opened(&original.0.text, language, false) };
    let after = Document::parse_opened(&candidate.0.text, language, opens_pasted);
    let mut comparison = compare((&before, &Contract::read(&before)), (&after, &Contract::read(&after)), aim);
    if comparison.differences.is_empty() && !is_rewrapped {
        let [before, after] = [lost, gained].map(|terms| terms.first().map(|term| term.span()));
        comparison.differences.push(Difference::layout(say::pasted_words_changed(), before, after));
    }
    comparison
}

/// Where a handed-over text ends is a guess. If it gives orders or steps, it may well be the prompt's own.
fn gives_orders(as_prose: &Document<'_>, pasted: &Term) -> bool {
    let sentences = std::iter::successors(as_prose.sentence_at(pasted.span().start), |sentence| sentence.next());
    sentences
        .take_while(|it| it.span().start < pasted.span().end)
        .any(|it| it.instructs() || it.signals(0, Sign::StepTitle))
}

/// The elements and handed-over texts that the other prompt lacks.
fn closed_apart<'c>(one: &'c Contract, other: &Contract) -> Vec<&'c Term> {
    let is_closed = |term: &&Term| matches!(term.role, Role::Literal(Protection::Data | Protection::Material));
    let known: FxHashSet<u64> = other.terms.iter().filter(is_closed).map(|term| term.id).collect();
    one.terms.iter().filter(is_closed).filter(|term| !known.contains(&term.id)).collect()
}

/// The text without the line breaks that only wrap it. A line of few words may be verse or data, and keeps its end.
fn unwrapped(text: &str) -> String {
    const LEAST_WORDS: usize = 5;
    let line = |line: &str| {
        let words: Vec<&str> = line.split_whitespace().collect();
        words.join(" ") + if words.len() >= LEAST_WORDS { " " } else { "\n" }
    };
    let joined: String = text.lines().map(line).collect();
    // The last line of a wrapped sentence may be short.
    joined.replace(".\n", ". ").replace("\n-", " -").replace("\n<", " <").trim_end().to_owned()
}
