//! The rules, a file each. They never import each other.

mod reference;
mod repair;

use crate::analysis::Document;
use crate::{Finding, Options, Severity};

macro_rules! rules {
    ($($rule:ident in $module:ident,)*) => {
        $(mod $module;)*

        /// A kind of fault in a prompt. [`Rule::name`] gives its name in findings and flags.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "a rule carries its own documentation")]
        pub enum Rule {
            $($rule,)*
        }

        impl Rule {
            /// Every rule, in the order in which they run.
            pub const ALL: &[Self] = &[$(Self::$rule,)*];

            pub(crate) fn definition(self) -> &'static Definition {
                match self {
                    $(Self::$rule => &$module::DEFINITION,)*
                }
            }
        }
    };
}

// In the order of running. Those up to `ScatteredNegatives` are the passes of `refine`.
rules! {
    Filler in filler,
    VagueVerb in vague_verb,
    Unstructured in unstructured,
    DuplicateBlock in duplicate_block,
    LargeCodeBlock in large_code_block,
    MissingFormat in missing_format,
    ScatteredNegatives in scattered_negatives,
    AmbiguousPronoun in ambiguous_pronoun,
    VagueReferent in vague_referent,
    BareImperative in bare_imperative,
    Contradiction in contradiction,
    MissingPath in missing_path,
    Secret in secret,
    InvalidDirective in invalid_directive,
    CacheBreaker in cache_breaker,
}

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
