//! What a prompt asks for, as normalised terms bound to their clauses, and the comparison of two such readings.

mod align;
mod clauses;
mod compare;
mod cues;
mod difference;
mod exchange;
mod facts;
mod hidden;
mod omissions;
mod opening;
mod pairing;
mod pool;
mod review;
mod sequence;
mod steps;
mod summary;
mod terms;
mod translation;
mod wording;

use std::ops::Range;

pub(crate) use compare::{Aim, compare, is_plainly_kept, is_translation};
pub(crate) use difference::{Comparison, Difference, Repair, Risk};
pub(crate) use opening::compare_openly;
pub(crate) use review::{Reviewed, review};
pub use review::{binding, topic_key};
pub use summary::{Fact, Output, PromptContract};

use crate::text::{SmallSpan, Span};
use terms::Term;

#[derive(Debug, Default)]
pub(crate) struct Contract {
    clauses: Vec<Clause>,
    terms: Vec<Term>,
}

/// One instruction or statement. A protected block is a clause of one term.
#[derive(Debug)]
struct Clause {
    terms: SmallSpan,
    span: SmallSpan,
    /// A hash of the terms, in order.
    meaning: u64,
    /// The meaning of the heading or lead-in that it stands under.
    context: u64,
    /// The meaning of the last clause that did more than say how to work, or 0.
    subject: u64,
    /// How many titles, labels and branches came before it.
    case: u32,
    is_ban: bool,
    /// It leans on the clause before it, so it cannot move freely.
    is_anchored: bool,
}

impl Clause {
    fn terms(&self) -> Range<usize> {
        self.terms.get()
    }

    fn span(&self) -> Span {
        self.span.get()
    }
}

impl Contract {
    fn terms_of(&self, clause: &Clause) -> &[Term] {
        &self.terms[clause.terms()]
    }
}

fn hash(value: impl std::hash::Hash) -> u64 {
    std::hash::BuildHasher::hash_one(&foldhash::quality::FixedState::default(), value)
}
