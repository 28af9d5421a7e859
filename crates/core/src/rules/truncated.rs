use super::{Definition, in_repository};
use crate::Severity;

pub(crate) const DEFINITION: Definition = Definition {
    name: "truncated",
    alias: None,
    severity: Severity::Warning,
    summary: "The line at which an agent stops reading",
    explanation: "\
Codex has one budget of bytes for every `AGENTS.md` from the root down to its working folder, so a long file at the \
root can cut off a short one below it. The rule takes `project_doc_max_bytes` from the repository's \
`.codex/config.toml`, and gives an error if that folder exists. The guides below one that is cut get no finding of \
their own. Windsurf limits each rule, and Copilot the body of \
each agent.",
    example: (
        "- Service 1 listens on port 7001.\n- Service 2 listens on port 7002.\n- (and 600 more)",
        "The ports of the services are in `docs/ports.md`.",
    ),
    find: in_repository,
};
