use super::Definition;
use crate::analysis::{Document, ReferenceKind};
use crate::message::say;
use crate::{Finding, Options, Rule, Severity};

pub(crate) const DEFINITION: Definition = Definition {
    name: "vague-referent",
    alias: None,
    severity: Severity::Warning,
    summary: "A word such as \"something\" or \"the other\" in place of the thing meant",
    explanation: "\
Other, something, someone, somewhere, anything, everything and stuff, like the Turkish diğeri, öbürü and bir şey, \
leave the object of a short request open.

The rule is silent when more words narrow it down (\"everything in src/\", \"the other file b.rs\"), in a condition or \
a ban, and in a prompt of over 25 words. With `--strict` it flags every one.",
    example: ("Use the other one.", "Use `config.dev.toml`."),
    find,
};

fn find(document: &Document<'_>, options: &Options<'_>) -> Vec<Finding> {
    super::reference::findings(document, options, Rule::VagueReferent, ReferenceKind::Vague, say::vague_referent)
}
