//! Splits a prompt into clauses and binds each to the heading or lead-in above it.

use std::ops::Range;

use super::terms::{self, Role, Sense, Term};
use super::{Clause, Contract, hash};
use crate::analysis::{self, Document, Sentence};
use crate::lang::{Aside, Class, Polarity, Sign};
use crate::text::{Block, BlockKind, SmallSpan, Span, TokenKind};

/// A sentence that ends in a colon, and governs what follows it.
#[derive(Debug, Clone)]
struct LeadIn {
    context: u64,
    /// The items of a `Do NOT:` list inherit this negation.
    negation: Option<Span>,
    /// The indentation of the list item that it stands in.
    item_indent: Option<usize>,
    /// It ends its block, and the next block has not come yet.
    is_waiting: bool,
}

#[derive(Default)]
struct Reader {
    contract: Contract,
    heading: u64,
    subject: u64,
    case: u32,
    lead_ins: Vec<LeadIn>,
    /// The number of a "Step 2:", which belongs to the next clause.
    step: Option<Term>,
}

impl Contract {
    pub(crate) fn read(document: &Document<'_>) -> Self {
        let mut reader = Reader::default();
        reader.contract.terms.reserve(document.text.len() / 6);
        for block in document.blocks() {
            reader.enter(block);
            document.sentences_in(block).for_each(|sentence| reader.read(sentence));
        }
        reader.contract
    }
}

/// "Step 2:" before more words on its line, which is a numbered item in all but form.
fn step_label(sentence: Sentence<'_>) -> Option<Term> {
    let is_label = sentence.len() == 3
        && sentence.signals(0, Sign::StepTitle)
        && sentence.kind(1) == Some(TokenKind::Number)
        && sentence.end_mark() == ":"
        && sentence.block().kind != BlockKind::Heading
        && sentence.next().is_some_and(|next| !next.starts_line());
    is_label.then(|| Term::new(Role::Step, (Role::Step, sentence.text(1)), sentence.span()))
}

/// A bare greeting before one's own instruction, in any part of the prompt.
fn is_idle_greeting(sentence: Sentence<'_>) -> bool {
    sentence.role::<Aside>(0).is_some_and(|found| found.value == Aside::Greeting && found.end == sentence.body_len())
        && sentence.index == sentence.block().sentences.start
        && sentence.block().kind == BlockKind::Paragraph
        && sentence
            .previous()
            .is_some_and(|title| title.block().kind == BlockKind::Heading && !title.has_sign(Sign::Example))
        && sentence.next().is_some_and(|next| next.is_own() && (next.instructs() || next.has_sign(Sign::Standing)))
}

impl Reader {
    /// Drops the lead-ins that do not reach this block.
    fn enter(&mut self, block: &Block) {
        if block.kind == BlockKind::Heading {
            self.lead_ins.clear();
            self.heading = 0;
        }
        self.case += u32::from(block.kind == BlockKind::Divider);
        while let Some(lead_in) = self.lead_ins.last_mut() {
            let reaches = match lead_in.item_indent {
                Some(indent) => block.indent > indent,
                None => lead_in.is_waiting || block.is_item() || block.indent > 0,
            };
            if reaches {
                lead_in.is_waiting = false;
                return;
            }
            self.lead_ins.pop();
        }
    }

    fn read(&mut self, sentence: Sentence<'_>) {
        let block = sentence.block();
        self.case += u32::from(sentence.opens_case());
        let is_title = block.kind == BlockKind::Heading || sentence.end_mark() == ":";
        if is_title && sentence.starts_line() && !block.is_item() {
            self.lead_ins.clear();
        }
        if is_title && sentence.sign_end(0, Sign::SectionLabel) == Some(sentence.body_len()) {
            return;
        }
        if let Some(step) = step_label(sentence) {
            self.step = Some(step);
            return;
        }
        if is_idle_greeting(sentence) {
            return;
        }
        let context = self.lead_ins.last().map_or(self.heading, |lead_in| lead_in.context);
        let first_clause = self.contract.clauses.len();
        for (tokens, clauses) in sentence.instructions() {
            self.read_clause(sentence, tokens, clauses, context);
        }
        if is_title && self.contract.clauses.len() > first_clause {
            self.open(sentence, context);
        }
    }

    fn read_clause(&mut self, sentence: Sentence<'_>, tokens: Range<usize>, read: &[analysis::Clause], context: u64) {
        let is_joined = tokens.start > sentence.clauses()[0].tokens().start;
        let block = sentence.block();
        let terms = &mut self.contract.terms;
        let start = terms.len();
        terms.extend(self.step.take());
        if sentence.index == block.sentences.start && tokens.start == 0 {
            if block.kind == (BlockKind::Item { numbered: true }) {
                let marker = block.span.start..block.content_start;
                let number = sentence.document.text[marker.clone()].trim_matches(|c: char| !c.is_ascii_digit());
                terms.push(Term::new(Role::Step, (Role::Step, number), marker));
            }
            terms.extend(
                self.lead_ins
                    .last()
                    .and_then(|lead_in| lead_in.negation.clone())
                    .filter(|_| block.is_item())
                    .map(Term::negation),
            );
        }
        terms::read(sentence, tokens.clone(), terms);
        let own = &terms[start..];
        if own.is_empty() {
            return;
        }
        let is_ban = own[0].role == Role::Negation
            || (read.iter().all(|clause| clause.polarity == Polarity::Negative)
                && sentence.endings(tokens.end - 1).is_ban);
        let follows_first =
            self.contract.clauses.last().is_some_and(|last| terms[last.terms()].iter().any(Term::leads_in_order));
        let is_anchored = follows_first
            || (is_joined && !is_ban)
            || sentence.block().is_protected()
            || own.iter().any(Term::follows_in_order)
            || tokens.clone().any(|at| sentence.is(at, Class::ANAPHOR) && !sentence.is_courtesy(at));
        let meaning = own.iter().fold(0, |meaning, term| hash((meaning, term.id)));
        let clause = Clause {
            terms: SmallSpan::new(start..terms.len()),
            span: SmallSpan::new(sentence.span_of(tokens)),
            meaning,
            context,
            subject: self.subject,
            case: self.case,
            is_ban,
            is_anchored,
        };
        self.contract.clauses.push(clause);
        if !is_ban && !sentence.keeps_subject() {
            self.subject = meaning;
        }
    }

    /// Makes the clause just read the context of what follows.
    fn open(&mut self, title: Sentence<'_>, outer: u64) {
        let Contract { clauses, terms } = &mut self.contract;
        let Some(clause) = clauses.last() else { return };
        let block = title.block();
        if block.kind == BlockKind::Heading {
            self.heading = clause.meaning;
            return;
        }
        let heads_list = title.ends_block() && title.next().is_some_and(|next| next.block().is_item());
        let (context, negation) = match &terms[clause.terms()] {
            [only] if only.sense == Sense::Not && heads_list => (outer, Some(only.span())),
            _ => (hash((self.heading, clause.meaning)), None),
        };
        if negation.is_some() {
            terms.pop();
            clauses.pop();
        }
        let item_indent = block.is_item().then_some(block.indent);
        self.lead_ins.pop_if(|sibling| sibling.item_indent == item_indent);
        self.lead_ins.push(LeadIn { context, negation, item_indent, is_waiting: title.ends_block() });
    }
}
