//! `hone hook`

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use anyhow::{Result, anyhow};
use clap::Parser;
use prompthone_hook::event::{self, Faults};
use prompthone_hook::install::{self, Agent, Scope};
use prompthone_project::config::ConfigFiles;
use prompthone_project::text::visible;

use crate::flags::{ConfigArgs, StrictArgs};
use crate::output;
use crate::status::Status;

/// Words after `hook` that show that a person is typing.
const FOR_PEOPLE: [&str; 5] = ["install", "uninstall", "help", "--help", "-h"];

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    strict: StrictArgs,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add the hook to an agent's settings
    Install {
        #[command(flatten)]
        place: Place,
        #[command(flatten)]
        strict: StrictArgs,
    },
    /// Take the hook out of an agent's settings
    Uninstall(Place),
}

#[derive(clap::Args)]
struct Place {
    /// Whose settings to change
    #[arg(long, value_enum, default_value = "claude")]
    agent: Agent,
    /// Your own settings, or those of the project in the current folder
    #[arg(long, value_enum, default_value = "user")]
    scope: Scope,
}

/// The flags of a call from an agent.
#[derive(Default, Parser)]
#[command(name = "hone hook", no_binary_name = true)]
struct Call {
    #[command(flatten)]
    strict: StrictArgs,
    #[command(flatten)]
    config: ConfigArgs,
}

/// Runs the hook if the command line asks for it. This comes before the usual parser, which takes time to build and
/// exits with 2 on a bad flag: to an agent, that means "block the prompt".
pub(crate) fn answered_an_agent() -> bool {
    let mut arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let is_command = |&index: &usize| {
        !arguments[index].as_encoded_bytes().starts_with(b"-") && (index == 0 || arguments[index - 1] != "--config")
    };
    let Some(command) = (0..arguments.len()).find(is_command) else { return false };
    if arguments.remove(command) != "hook" || arguments.iter().any(|word| FOR_PEOPLE.iter().any(|known| word == known))
    {
        return false;
    }
    let call = if arguments.is_empty() { Ok(Call::default()) } else { Call::try_parse_from(arguments) };
    match call {
        Ok(call) => answer(call.strict, &call.config.into(), None),
        Err(error) => {
            let message = error.to_string();
            let summary = message.lines().next().unwrap_or_default().trim_start_matches("error: ");
            answer(StrictArgs::default(), &ConfigArgs::default().into(), Some(anyhow!("hone hook: {summary}")));
        }
    }
    true
}

pub(super) fn run(args: Args, config: &ConfigFiles) -> Result<Status> {
    match args.action {
        Some(Action::Install { place, strict }) => add(&place, strict)?,
        Some(Action::Uninstall(place)) => remove(&place)?,
        None => answer(args.strict, config, None),
    }
    Ok(Status::Fine)
}

fn answer(strict: StrictArgs, config: &ConfigFiles, bad_flag: Option<anyhow::Error>) {
    if io::stdin().is_terminal() {
        bad_flag.inspect(output::report_error);
        return output::tell(
            "A coding agent runs `hone hook` on each message.\n  Set it up:  hone hook install\n  \
             Try it:     echo 'fix it' | hone hook\n",
        );
    }
    // Past a limit on the size of files, a write then fails in place of killing the hook.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    Faults::contain(|faults| {
        bad_flag.inspect(|fault| faults.note(fault));
        event::answer(strict.strict, config, faults)?.map_or(Ok(()), |reply| output::print_json(&reply))
    });
}

fn add(&Place { agent, scope }: &Place, strict: StrictArgs) -> Result<()> {
    let path = agent.settings_file(scope)?;
    let changed = install::install(agent, scope, &path, strict.strict, output::warn)?;
    let (title, shown) = (agent.title(), visible(&path.display().to_string()));
    if !changed {
        output::tell(format_args!("The hook is already in {shown}.\n"));
        return Ok(());
    }
    let trust = if agent == Agent::Codex { ", once you have trusted it there" } else { "" };
    output::tell(format_args!("Installed the hook in {shown}.\n{title} runs it from its next start{trust}.\n"));
    if install::inspect(agent, &path)?.enables_plugin {
        output::warn("the plugin is enabled too, so the hook will run twice; keep only one of them");
    }
    Ok(())
}

fn remove(&Place { agent, scope }: &Place) -> Result<()> {
    let path = agent.settings_file(scope)?;
    let news =
        if install::uninstall(agent, &path, output::warn)? { "Removed the hook from" } else { "The hook is not in" };
    output::tell(format_args!("{news} {}.\n", visible(&path.display().to_string())));
    Ok(())
}
