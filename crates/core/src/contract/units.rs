//! A Contract in the parts that people edit: an item of a list, a sentence with its label, or a line of code.

use rustc_hash::FxHashMap;

use super::compare::Reading;
use super::terms::{Role, Term};
use super::{Clause, Contract, hash};
use crate::analysis::Sentence;
use crate::text::{Protection, SmallSpan, Span};

/// A line of this many tokens that ends without a mark was most likely wrapped.
const LEAST_WRAPPED: usize = 10;

pub(super) fn of((document, contract): Reading<'_>) -> Contract {
    let mut units = Contract::default();
    let mut last: Option<Sentence<'_>> = None;
    for clause in &contract.clauses {
        let sentence = document.sentence_at(clause.span().start);
        let mut goes_on = last.zip(sentence).is_some_and(|(last, next)| are_one(last, next));
        last = sentence;
        // A ban's clause ends before the full stop.
        let closes = |sentence: &Sentence<'_>| sentence.position_of(clause.span().end) == sentence.body_len();
        let end = sentence.filter(closes).map_or(clause.span().end, |sentence| sentence.span().end);
        for term in contract.terms_of(clause) {
            let text = &document.text[term.span()];
            let is_block = term.role == Role::Literal(Protection::Fence) || text.contains('\n');
            if is_block
                && matches!(term.role, Role::Literal(kind) if kind != Protection::Quotation || text.lines().count() > 2)
            {
                units.push_lines(text, term, clause);
                (goes_on, last) = (false, None);
            } else {
                let start = if units.clauses.last().is_some_and(|it| it.span().end > clause.span().start) {
                    term.span().start
                } else {
                    clause.span().start
                };
                let is_label = term.role == Role::Step && text.starts_with(char::is_alphabetic);
                let start = if is_label { term.span().start } else { start };
                units.push(term.clone(), clause, start..end, std::mem::replace(&mut goes_on, true));
            }
        }
    }
    // A repeat is a unit of its own here, so that it is missed when it goes.
    let mut counts: FxHashMap<(u64, u64), usize> = FxHashMap::default();
    for unit in &mut units.clauses {
        let count = counts.entry((unit.meaning, unit.context)).or_default();
        unit.meaning = hash((unit.meaning, std::mem::replace(count, *count + 1)));
    }
    units
}

fn are_one(last: Sentence<'_>, next: Sentence<'_>) -> bool {
    let is_open = match last.end_mark() {
        ":" => !next.starts_line(),
        // "**1." starts a title.
        _ if !(0..last.len()).any(|at| last.is_word(at) || last.protection(at).is_some()) => !next.starts_line(),
        mark => mark.is_empty() && last.len() >= LEAST_WRAPPED && !last.key(0).starts_with('|'),
    };
    last.block_index() == next.block_index() && (last.index == next.index || last.block().is_item() || is_open)
}

impl Contract {
    fn push(&mut self, term: Term, clause: &Clause, span: Span, goes_on: bool) {
        let (at, id) = (self.terms.len(), term.id);
        self.terms.push(term);
        match self.clauses.last_mut().filter(|_| goes_on) {
            Some(unit) => {
                unit.terms.end_at(at + 1);
                unit.span.end_at(span.end);
                unit.meaning = hash((unit.meaning, id));
            }
            None => self.clauses.push(Clause {
                terms: SmallSpan::new(at..at + 1),
                span: SmallSpan::new(span),
                meaning: id,
                ..*clause
            }),
        }
    }

    /// Each line stands under the one before it, which tells it from its likes elsewhere.
    fn push_lines(&mut self, text: &str, block: &Term, clause: &Clause) {
        let (mut start, mut context) = (block.span().start, 0);
        if let Some(unit) = self.clauses.last_mut().filter(|unit| unit.span().end > start) {
            unit.span.end_at(self.terms.last().map_or(start, |term| term.span().end).max(unit.span().start));
        }
        // A value of the front matter may be wrapped.
        let is_wrapped =
            |&end: &usize| block.role == Role::Literal(Protection::FrontMatter) && text[end..].starts_with([' ', '\t']);
        let ends = text.match_indices('\n').map(|(at, _)| at + 1).filter(|end| !is_wrapped(end)).chain([text.len()]);
        for line in ends.scan(0, |from, end| Some(&text[std::mem::replace(from, end)..end])) {
            let span = start..start + line.trim_end().len();
            start += line.len();
            if !line.trim().is_empty() && !line.trim_start().starts_with("```") {
                let term = Term::new(
                    Role::Literal(Protection::Fence),
                    line.split_whitespace().collect::<Vec<_>>(),
                    span.clone(),
                );
                let unit = Clause { context: std::mem::replace(&mut context, term.id), ..*clause };
                self.push(term, &unit, span, false);
            }
        }
    }
}
