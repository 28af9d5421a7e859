use super::Definition;
use crate::analysis::{Document, ReferenceKind};
use crate::message::say;
use crate::{Finding, Options, Rule, Severity};

pub(crate) const DEFINITION: Definition = Definition {
    name: "ambiguous-pronoun",
    alias: None,
    severity: Severity::Warning,
    summary: "A pronoun whose referent is not in the prompt",
    explanation: "\
In \"fix it\" or \"bunu düzelt\" the model must guess what is meant. The rule flags it, them, they and its; this, that, \
these and those when they stand alone; and the Turkish bunu, şunu, onu and their other cases.

It is silent when the prompt names a thing earlier (\"open parser.rs and format it\") or hands one over (\"fix this:\" \
and code), and on a dummy \"it\". With `--strict` it flags every one.",
    example: ("Fix it.", "Fix the crash in `parse()`."),
    find,
};

fn find(document: &Document<'_>, options: &Options<'_>) -> Vec<Finding> {
    super::reference::findings(
        document,
        options,
        Rule::AmbiguousPronoun,
        ReferenceKind::Pronoun,
        say::ambiguous_pronoun,
    )
}
