//! Where `hone` is, for an agent's shell.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::agent::Scope;
use super::shell::Shell;

const NAME: &str = "hone";

/// The start of a command that runs this program.
pub(super) fn for_settings(scope: Scope, shell: Shell) -> Result<String> {
    let running = std::env::current_exe().context("cannot tell where hone is")?;
    // The link on the PATH outlives an upgrade that moves the program behind it.
    let linked = on_path(NAME).filter(|found| found.canonicalize().ok() == running.canonicalize().ok());
    if scope == Scope::Project {
        // A project's settings are shared with people who keep the program elsewhere.
        if linked.is_some() {
            return Ok(NAME.to_owned());
        }
        // To their shell, a call in PowerShell's syntax is an error whose status blocks the prompt.
        ensure!(shell == Shell::Posix, "a project's settings need this hone on the PATH; add it, or use --scope user");
    }
    shell.call(linked.unwrap_or(running).to_str().context("the path of hone is not UTF-8")?)
}

/// Settings may have been written on another system, so either slash ends a folder.
pub(super) fn is_hone(program: &str) -> bool {
    let file = program.rsplit(['/', '\\']).next().unwrap_or_default();
    Path::new(file).file_stem().is_some_and(|stem| stem == NAME)
        || std::env::current_exe().is_ok_and(|running| running == Path::new(program))
}

/// Whether a shell would find `program`. One that a shell must first expand gets the benefit of the doubt.
pub fn runs(program: &Path) -> bool {
    program.is_file() || on_path(program).is_some() || program.to_string_lossy().contains(['~', '$'])
}

fn on_path(program: impl AsRef<Path>) -> Option<PathBuf> {
    let program = program.as_ref().with_extension(std::env::consts::EXE_EXTENSION);
    let folders: Vec<PathBuf> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    folders.iter().map(|folder| folder.join(&program)).find(|path| path.is_absolute() && path.is_file())
}
