use super::{Definition, in_repository};
use crate::Severity;

pub(crate) const DEFINITION: Definition = Definition {
    name: "front-matter",
    alias: None,
    severity: Severity::Error,
    summary: "Front matter that the file's agent cannot use",
    explanation: "\
An agent drops a skill or a subagent with faulty front matter, or never picks it, and says nothing. The rule finds \
YAML that does not parse, a missing or overlong field, a value that YAML cuts at a `#`, and a blank line or a byte \
order mark before the first `---`. It quotes a value, or removes what stands before the front matter.

Each file is held to the rules of the agents that read it, so Cursor's unquoted `globs: **/*` is fine. A skill that \
no agent's folder holds is held to the Agent Skills format, unless it is a sample; in a translation, only YAML that \
does not parse counts. A fault is an error only where a real agent was seen to \
fail on it.",
    example: (
        "---\ndescription: Release notes in two parts: features and fixes\n---",
        "---\ndescription: \"Release notes in two parts: features and fixes\"\n---",
    ),
    find: in_repository,
};
