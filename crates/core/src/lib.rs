//! The Prompthone engine. It does no I/O and reads no clock, so the same text always gives the same result.
//!
//! ```
//! use prompthone_core::{Options, refine};
//!
//! let result = refine("Could you please fix the login page?", &Options::default());
//! assert_eq!(result.refined, "Fix the login page.");
//! ```
//!
//! | Function | Job |
//! |---|---|
//! | [`refine()`], [`refine_interactively`] | Applies the fixes that keep the meaning |
//! | [`check()`] | Reports faults and scores the prompt |
//! | [`verify()`], [`contract()`] | Compares a rewrite with what the original asks for |
//! | [`grade`] | Checks whether an answer obeys a prompt |
//! | [`compile()`] | Chooses the cheapest faithful version |
//! | [`enhance`] | Scores a draft, asks about what is missing and works the answers in |
//!
//! Offsets are UTF-8 bytes of the text that was passed in. Every result implements `serde::Serialize`, in the form
//! that `hone --json` prints. Start options from `default()` and set fields, since later releases add more.
//!
//! Where a result quotes the prompt, its secrets are starred out. Only the versions of the prompt itself, and the edits
//! that make them, hold them.
//!
//! What this documentation shows keeps working in every later release. Hidden items may change.

mod analysis;
mod check;
mod checks;
mod coach;
mod compile;
mod contract;
mod diff;
mod directive;
mod finding;
mod guard;
mod lang;
mod mask;
mod message;
mod name;
mod options;
mod redaction;
mod refine;
mod reply;
mod revision;
mod rule;
mod rules;
mod score;
mod secret;
mod text;
mod together;
mod verify;
mod xml;

pub use check::{Report, check};
pub use checks::{Check, Grade, GradeOptions, Instruction, grade};
pub use coach::{EnhanceOptions, Enhancement, Intent, ModelQuestion, Question, Scores, Task, enhance};
pub use compile::{
    Candidate, Compilation, CompileError, CompileOptions, Destination, Evidence, Savings, StageCost, TokenCount,
    TokenCounter, Trial, Warning, compile,
};
pub use contract::{Fact, Output, PromptContract};
pub use diff::{DiffChange, DiffKind, diff};
pub use finding::{Edit, Finding, Fix, Related, Safety, Severity};
pub use lang::Language;
pub use message::{Arguments, CodedMessage};
pub use name::UnknownName;
pub use options::{CodeLocation, CodeLocator, Options, PathFinder, PathStatus};
pub use refine::{Refinement, ScoreChange, refine, refine_interactively};
pub use rule::RuleSet;
pub use rules::Rule;
pub use score::{Band, Dimension, Score};
pub use verify::{Change, Mark, Passage, Verdict, Verification, VerifyOptions, contract, verify};

/// For Prompthone's own crates. Nothing here is part of the API, and any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::analysis::{gives_orders, stable_prefix};
    pub use crate::check::check_with;
    pub use crate::checks::Checklist;
    pub use crate::coach::{Features, Rejection, WEIGHT_UNIT};
    pub use crate::compile::{Kept, ModelCandidate, Outline, Part, outline};
    pub use crate::contract::{binding, topic_key};
    pub use crate::mask::Masked;
    pub use crate::message::{Message, of_files, say};
    pub use crate::redaction::{Quoting, redacted};
    pub use crate::reply::clean_reply;
    pub use crate::rules::{QuotedCode, quoted_code};
    pub use crate::secret::{Secrets, hide_likely_secrets, hide_secrets};
    pub use crate::together::{Digest, Overlap, OverlapKind, overlaps};
}
