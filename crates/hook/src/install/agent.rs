//! What differs between the coding agents.

use std::path::PathBuf;

use anyhow::{Context, Result};
use prompthone_project::files::folders;

use super::shell::Shell;

const TIMEOUT_SECONDS: u32 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Agent {
    Claude,
    Codex,
    Gemini,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Scope {
    User,
    Project,
}

impl Agent {
    pub const ALL: [Self; 3] = [Self::Claude, Self::Codex, Self::Gemini];
    pub const START_EVENT: &str = "SessionStart";

    pub fn title(self) -> &'static str {
        match self {
            Self::Claude => "Claude Code",
            Self::Codex => "Codex CLI",
            Self::Gemini => "Gemini CLI",
        }
    }

    pub fn prompt_event(self) -> &'static str {
        match self {
            Self::Claude | Self::Codex => "UserPromptSubmit",
            Self::Gemini => "BeforeAgent",
        }
    }

    pub(super) fn events(self) -> [&'static str; 2] {
        [self.prompt_event(), Self::START_EVENT]
    }

    /// In the agent's own unit.
    pub(super) fn timeout(self) -> u32 {
        if self == Self::Gemini { TIMEOUT_SECONDS * 1000 } else { TIMEOUT_SECONDS }
    }

    /// Claude Code uses Git Bash on Windows.
    pub(super) fn shell(self) -> Shell {
        if cfg!(windows) && self != Self::Claude { Shell::Power } else { Shell::Posix }
    }

    /// Whether the status of a shell that cannot find the program blocks the prompt.
    pub(super) fn blocks_on_missing_program(self) -> bool {
        self == Self::Gemini
    }

    pub(super) fn allows_comments(self) -> bool {
        self == Self::Gemini
    }

    pub fn settings_file(self, scope: Scope) -> Result<PathBuf> {
        let (folder, file) = match self {
            Self::Claude => (".claude", "settings.json"),
            Self::Codex => (".codex", "hooks.json"),
            Self::Gemini => (".gemini", "settings.json"),
        };
        let folder = match scope {
            Scope::Project => std::env::current_dir().context("the current folder")?.join(folder),
            Scope::User => {
                let moved = match self {
                    Self::Claude => folders::named_by("CLAUDE_CONFIG_DIR"),
                    Self::Codex => folders::named_by("CODEX_HOME"),
                    Self::Gemini => folders::named_by("GEMINI_CLI_HOME").map(|home| home.join(folder)),
                };
                moved.or_else(|| Some(folders::home()?.join(folder))).context("no home folder was found")?
            }
        };
        Ok(folder.join(file))
    }
}
