//! Puts the hook in an agent's settings, and takes it out.

mod agent;
mod command;
mod program;
mod settings;
mod shell;

use std::path::Path;

use anyhow::{Context, Result};

pub(crate) use self::agent::{Agent, Scope};
pub(crate) use self::command::HookCommand;
pub(crate) use self::program::runs;
use self::settings::SettingsText;
use crate::encoding::Decoded;
use crate::files::{read, write};
use crate::output;

/// What a settings file says about the hook.
pub(crate) struct Presence {
    /// What runs on each message.
    pub(crate) command: Option<HookCommand>,
    pub(crate) enables_plugin: bool,
}

/// Says whether the file had to change.
pub(crate) fn install(agent: Agent, scope: Scope, path: &Path, strict: bool) -> Result<bool> {
    let program = program::for_settings(scope, agent.shell())?;
    edit(agent, path, |settings| agent.events().iter().try_for_each(|event| settings.put(event, &program, strict)))
}

/// Says whether the file had to change.
pub(crate) fn uninstall(agent: Agent, path: &Path) -> Result<bool> {
    edit(agent, path, |settings| agent.events().iter().try_for_each(|event| settings.remove(event)))
}

pub(crate) fn inspect(agent: Agent, path: &Path) -> Result<Presence> {
    let settings = SettingsText::parse(agent, current_text(path)?.as_ref().map(|current| &*current.text))?;
    Ok(Presence { command: settings.command(agent.prompt_event()), enables_plugin: settings.enables_plugin() })
}

fn edit(agent: Agent, path: &Path, change: impl FnOnce(&SettingsText) -> Result<()>) -> Result<bool> {
    let attempt = || -> Result<bool> {
        let old = current_text(path)?;
        let settings = SettingsText::parse(agent, old.as_ref().map(|old| &*old.text))?;
        if let Some(old) = old.as_ref().filter(|old| !old.form.is_utf8()) {
            let (name, charset, title) = (path.display(), old.form.charset.name(), agent.title());
            output::warn(format_args!("{name}: read and kept as {charset}, but {title} may need UTF-8"));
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
