//! The shell command that runs the hook.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Scope;

const PROGRAM: &str = "hone";

/// One string, not a program with `args`: an agent that ignored those would run a bare `hone`, whose exit status
/// of 2 blocks the prompt.
pub(crate) fn command_line(scope: Scope, strict: bool) -> Result<String> {
    let running = std::env::current_exe().context("cannot tell where hone is")?;
    // The link on the PATH outlives an upgrade that moves the program behind it.
    let linked = on_path(PROGRAM).filter(|found| found.canonicalize().ok() == running.canonicalize().ok());
    let program = match (linked, scope) {
        // A project's settings are shared with people who keep the program elsewhere.
        (Some(_), Scope::Project) => PathBuf::from(PROGRAM),
        (linked, _) => linked.unwrap_or(running),
    };
    let program = shlex::try_quote(program.to_str().context("the path of hone is not UTF-8")?)?;
    Ok(format!("{program} hook{}", if strict { " --strict" } else { "" }))
}

/// The program that `command` starts, if it is this hook.
pub(crate) fn program_of(command: &str) -> Option<PathBuf> {
    let words = shlex::split(command)?;
    let [program, subcommand, ..] = &words[..] else { return None };
    let program = PathBuf::from(program);
    let is_ours = program.file_stem()? == PROGRAM || std::env::current_exe().is_ok_and(|running| running == program);
    (is_ours && subcommand == "hook").then_some(program)
}

/// Whether a shell would find `program`. One that a shell must first expand gets the benefit of the doubt.
pub(crate) fn runs(program: &Path) -> bool {
    program.is_file() || on_path(program).is_some() || program.to_string_lossy().contains(['~', '$'])
}

fn on_path(program: impl AsRef<Path>) -> Option<PathBuf> {
    let program = program.as_ref().with_extension(std::env::consts::EXE_EXTENSION);
    let folders: Vec<PathBuf> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    folders.iter().map(|folder| folder.join(&program)).find(|path| path.is_absolute() && path.is_file())
}
