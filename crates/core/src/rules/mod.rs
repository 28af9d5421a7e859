//! The rules, a file each. They never import each other.

pub(crate) mod ambiguous_pronoun;
pub(crate) mod bare_imperative;
pub(crate) mod contradiction;
pub(crate) mod duplicate_block;
pub(crate) mod filler;
pub(crate) mod invalid_directive;
pub(crate) mod large_code_block;
pub(crate) mod missing_format;
pub(crate) mod missing_path;
mod reference;
mod repair;
pub(crate) mod scattered_negatives;
pub(crate) mod secret;
pub(crate) mod unstructured;
pub(crate) mod vague_referent;
pub(crate) mod vague_verb;

use crate::lang::Document;
use crate::{Finding, Options, Severity};

/// A rule's documentation and its check. [`Rule`](crate::Rule) describes the fields.
pub(crate) struct Definition {
    pub(crate) name: &'static str,
    pub(crate) alias: Option<&'static str>,
    pub(crate) severity: Severity,
    pub(crate) summary: &'static str,
    pub(crate) explanation: &'static str,
    pub(crate) example: (&'static str, &'static str),
    pub(crate) find: fn(&Document<'_>, &Options<'_>) -> Vec<Finding>,
}
