//! Which agents run the hook.

use anyhow::{Context, Result, ensure};
use prompthone_hook::install::{self, Agent, HookCommand, Presence, Scope};

use super::section::{Health, Section};

pub(super) fn examine() -> Section {
    let mut section = Section::new("Hook");
    for agent in Agent::ALL {
        // In the home folder both scopes are one file.
        let is_one_file = agent.settings_file(Scope::User).ok() == agent.settings_file(Scope::Project).ok();
        for (scope, name) in [(Scope::User, "user"), (Scope::Project, "project")] {
            if scope == Scope::User || !is_one_file {
                section.add_result(format_args!("{}, {name}", agent.title()), state(agent, scope));
            }
        }
    }
    section
}

fn state(agent: Agent, scope: Scope) -> Result<(Health, String)> {
    let path = agent.settings_file(scope)?;
    let shown = path.display();
    let Presence { command, enables_plugin } = install::inspect(agent, &path).with_context(|| shown.to_string())?;
    if let Some(program) = command.as_ref().map(HookCommand::program) {
        let missing = program.display();
        ensure!(install::runs(program), "{shown} runs {missing}, which is not there; run `hone hook install` again");
    }
    Ok(match (command, enables_plugin) {
        (Some(_), true) => (Health::Warning, format!("{shown} has both the hook and the plugin, so it runs twice")),
        (Some(command), false) if command.lacks_guard(agent) => (
            Health::Warning,
            format!("{shown} blocks every prompt where hone is missing; run `hone hook install` again"),
        ),
        (Some(command), false) => (Health::Ok, format!("{shown} runs `{command}`")),
        (None, true) => (Health::Ok, format!("{shown} enables the plugin")),
        (None, false) => (Health::Absent, format!("not in {shown}")),
    })
}
