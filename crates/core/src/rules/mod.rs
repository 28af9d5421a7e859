//! The rules, a file each. They never import each other.

mod reference;
mod repair;

pub(crate) use contradiction::{Standing, Subject, standing_claims};
pub use missing_path::{QuotedCode, quoted_code};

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
    HiddenText in hidden_text,
    FrontMatter in front_matter,
    BrokenImport in broken_import,
    NeverLoaded in never_loaded,
    Truncated in truncated,
    MissingCommand in missing_command,
    AccidentalArgument in accidental_argument,
}

/// For a rule that needs the files around a prompt. It runs in `prompthone-project`, which hands its findings to `check`.
fn in_repository(_: &Document<'_>, _: &Options<'_>) -> Vec<Finding> {
    Vec::new()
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
