//! Puts the hook in an agent's settings, and takes it out.

mod agent;
mod command;
mod program;
mod settings;
mod shell;

use std::path::Path;

use anyhow::{Context, Result};
use prompthone_project::encoding::Decoded;
use prompthone_project::files::{read, write};

pub use self::agent::{Agent, Scope};
pub use self::command::HookCommand;
pub use self::program::runs;
use self::settings::SettingsText;

/// What a settings file says about the hook.
pub struct Presence {
    /// What runs on each message.
    pub command: Option<HookCommand>,
    pub enables_plugin: bool,
}

/// Says whether the file had to change.
pub fn install(agent: Agent, scope: Scope, path: &Path, strict: bool, warn: fn(String)) -> Result<bool> {
    let program = program::for_settings(scope, agent.shell())?;
    edit(agent, path, warn, |settings| {
        agent.events().iter().try_for_each(|event| settings.put(event, &program, strict))
    })
}

/// Says whether the file had to change.
pub fn uninstall(agent: Agent, path: &Path, warn: fn(String)) -> Result<bool> {
    edit(agent, path, warn, |settings| agent.events().iter().try_for_each(|event| settings.remove(event)))
}

pub fn inspect(agent: Agent, path: &Path) -> Result<Presence> {
    let settings = SettingsText::parse(agent, current_text(path)?.as_ref().map(|current| &*current.text))?;
    Ok(Presence { command: settings.command(agent.prompt_event()), enables_plugin: settings.enables_plugin() })
}

fn edit(agent: Agent, path: &Path, warn: fn(String), change: impl FnOnce(&SettingsText) -> Result<()>) -> Result<bool> {
    let attempt = || -> Result<bool> {
        let old = current_text(path)?;
        let settings = SettingsText::parse(agent, old.as_ref().map(|old| &*old.text))?;
        if let Some(old) = old.as_ref().filter(|old| !old.form.is_utf8()) {
            let (name, charset, title) = (path.display(), old.form.charset.name(), agent.title());
            warn(format!("{name}: read and kept as {charset}, but {title} may need UTF-8"));
        }
        let before = settings.text();
        change(&settings)?;
        let new = settings.text();
        match old {
            _ if new == before => return Ok(false),
            Some(old) => write::replace(path, &old.form, &old.text, &new)?,
            None => write::create(path, &new)?,
        }
        Ok(true)
    };
    attempt().with_context(|| format!("{} was left as it is", path.display()))
}

fn current_text(path: &Path) -> Result<Option<Decoded>> {
    read::regular_file_if_present(path)?.map(|(file, _)| read::text(file, None)).transpose()
}
