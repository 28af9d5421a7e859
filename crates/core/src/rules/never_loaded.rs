use super::{Definition, in_repository};
use crate::Severity;

pub(crate) const DEFINITION: Definition = Definition {
    name: "never-loaded",
    alias: None,
    severity: Severity::Warning,
    summary: "A file that its agent ignores, or that another file displaces",
    explanation: "\
The rule finds a file with the wrong name, extension or place, such as a plain `.md` in `.cursor/rules`, and a \
Copilot instruction file without `applyTo`. It also finds an `AGENTS.md` that an `AGENTS.override.md` displaces for \
Codex, or a `CLAUDE.md` for Claude Code. It is silent if the `CLAUDE.md` imports that file, links to it as a \
symlink, or is a copy of it. It is also silent on a guide that only points to the loaded one, on a nested guide that the \
loaded one tells the agent to read, and on what lies in a folder such as `archive` or `disabled`.

`hone context` shows what does load.",
    example: ("Name tables in the plural.", "---\napplyTo: \"db/**\"\n---\nName tables in the plural."),
    find: in_repository,
};
