use super::{Definition, in_repository};
use crate::Severity;

pub(crate) const DEFINITION: Definition = Definition {
    name: "broken-import",
    alias: None,
    severity: Severity::Error,
    summary: "An `@path` import that will not load",
    explanation: "\
Claude Code skips such an import in silence, and Gemini CLI sends an error message in its place. Both read a path \
from the folder of the file that holds it. The rule follows imports as each agent does, through imported files too, \
and finds a missing file, a folder, a path that is cut short, and a chain that is too deep.

For Gemini CLI any `@word` outside backticks is an import, so `@param` is reported there. For Claude Code only what \
looks like a file is. Ignored files and paths outside the repository are left alone. So is a path from the root that only \
cites a file: one that loads anyway, code that an imported page names, or any in Cursor's rules. The fixes rewrite a path that \
was meant from the root, escape a space, or put a word in backticks.",
    example: ("@docs/style.md", "@../docs/style.md"),
    find: in_repository,
};
