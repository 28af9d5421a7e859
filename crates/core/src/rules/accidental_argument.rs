use super::{Definition, in_repository};
use crate::Severity;

pub(crate) const DEFINITION: Definition = Definition {
    name: "accidental-argument",
    alias: None,
    severity: Severity::Warning,
    summary: "A `$1` or a price in a skill, which Claude Code takes for an argument",
    explanation: "\
Claude Code replaces `$0`, `$1` and so on in a skill or a command with the words that it was called with. Version \
2.1.358 does so in prose and inline code, and others are reported to do so in code blocks and in sums such as `$0.20`. The rule \
reports a price, an `awk` field, and a parameter in a shell function of a skill that takes no arguments, once for each file. \
A sum such as `$8,400`, which only a call of three or more words would change, is left alone. The fix escapes them, and is unsafe since other agents would show the backslash.",
    example: ("Print the hashes with `awk '{print $1}'`.", "Print the hashes with `awk '{print \\$1}'`."),
    find: in_repository,
};
