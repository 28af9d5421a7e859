use super::{Definition, in_repository};
use crate::Severity;

pub(crate) const DEFINITION: Definition = Definition {
    name: "missing-command",
    alias: None,
    severity: Severity::Error,
    summary: "A script, target, recipe or skill that the repository does not have",
    explanation: "\
The rule reads the commands in backticks and shell blocks, and looks them up in `package.json` files, makefiles and \
justfiles. It runs nothing. A script may be in any package, unless the command names a workspace or a folder. The \
rule also finds an install with another package manager than the lock file's, and a skill that is named and absent.

A fault is an error only in the repository's own `AGENTS.md`, `CLAUDE.md` or the like. Other files may be borrowed, \
so there the file's other commands must exist. Examples, bans, placeholders and targets that a makefile \
computes are left alone.",
    example: ("Start with `npm run dev`.", "Start with `npm run serve`."),
    find: in_repository,
};
