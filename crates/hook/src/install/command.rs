//! The shell command that runs the hook. What a user has added to it is theirs, and stays as it is.

use std::fmt;
use std::path::{Path, PathBuf};

use prompthone_core::internal::hide_secrets;

use super::agent::Agent;
use super::{program, shell};

const SUBCOMMAND: &str = "hook";
const STRICT: &str = "--strict";
/// The same in Bash and in PowerShell.
const GUARD: &str = " ; exit 0";

/// One string, not a program with `args`: an agent that ignored those would run a bare `hone`, whose exit status
/// of 2 blocks the prompt.
#[derive(Default)]
pub struct HookCommand {
    line: String,
    program: PathBuf,
    /// All after `hook` but `--strict`, each with the space before it.
    other_flags: String,
    /// From the first operator on, such as ` | tee -a log`.
    rest: String,
}

impl HookCommand {
    /// `None` unless `line` starts with this hook.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let words = shell::leading_words(line);
        let [call, subcommand, flags @ ..] = &words[..] else { return None };
        let program = shell::called_program(&line[..call.end]).filter(|program| program::is_hone(program))?;
        if line[subcommand.clone()] != *SUBCOMMAND {
            return None;
        }
        let (mut other_flags, mut end) = (String::new(), subcommand.end);
        for flag in flags {
            if line[flag.clone()] != *STRICT {
                other_flags += &line[end..flag.end];
            }
            end = flag.end;
        }
        let rest = if line[end..].trim().is_empty() { "" } else { &line[end..] };
        Some(Self { line: line.to_owned(), program: program.into(), other_flags, rest: rest.to_owned() })
    }

    pub(super) fn line(&self) -> &str {
        &self.line
    }

    pub fn program(&self) -> &Path {
        &self.program
    }

    /// The line with another program, given as the shell is to read it.
    pub(super) fn updated(&self, agent: Agent, program: &str, strict: bool) -> String {
        let strict = if strict { format!(" {STRICT}") } else { String::new() };
        let rest = if self.lacks_guard(agent) { GUARD } else { &self.rest };
        format!("{program} {SUBCOMMAND}{strict}{}{rest}", self.other_flags)
    }

    /// A user's own command may block on purpose, so it needs none.
    pub fn lacks_guard(&self, agent: Agent) -> bool {
        agent.blocks_on_missing_program() && self.rest.is_empty()
    }

    pub(super) fn runs_only_the_hook(&self) -> bool {
        self.rest.is_empty() || self.rest.trim() == GUARD.trim()
    }

    /// Whether it holds nothing of the user's own.
    pub(super) fn is_plain(&self) -> bool {
        self.runs_only_the_hook() && self.other_flags.is_empty()
    }
}

impl fmt::Display for HookCommand {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&hide_secrets(&self.line))
    }
}
