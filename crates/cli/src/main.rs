//! `hone`, the command line of Prompthone.

mod batch;
mod cases;
mod commands;
mod flags;
mod history;
mod input;
mod jsonl;
mod log;
mod ordered;
mod output;
mod prompt_output;
mod prompts;
mod providers;
mod render;
mod status;
mod terminal_input;
mod workflow_commands;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use prompthone_project::text;

use crate::commands::Command;
use crate::flags::ConfigArgs;
use crate::status::Status;

/// A linter and compiler for prompts
#[derive(Parser)]
#[command(name = "hone", version, max_term_width = 120)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    config: ConfigArgs,
}

fn main() -> ExitCode {
    if commands::hook::answered_an_agent() {
        return Status::Fine.into();
    }
    let cli = Cli::try_parse().unwrap_or_else(|error| defused(error).exit());
    let status = match cli.command.run(&cli.config.into(), Cli::command) {
        Ok(status) => status,
        Err(error) if output::is_closed_pipe(&error) => Status::Fine,
        Err(error) if error.is::<input::NothingToRead>() => {
            show_help();
            Status::CouldNotRun
        }
        Err(error) => {
            output::report_error(&error);
            Status::CouldNotRun
        }
    };
    status.into()
}

/// A usage error quotes the argument, which may be a file's name, so it is made again from arguments fit to show.
fn defused(error: clap::Error) -> clap::Error {
    let visible = std::env::args_os().map(|argument| text::visible(&argument.to_string_lossy()));
    let shown = visible.map(|argument| workflow_commands::defused(&argument).into_owned());
    Cli::try_parse_from(shown).err().unwrap_or(error)
}

/// Shows the help of the command that was typed.
fn show_help() {
    let mut cli = Cli::command();
    let typed = cli.get_matches_mut();
    cli.build();
    if let Some(command) = typed.subcommand_name().and_then(|name| cli.find_subcommand_mut(name)) {
        output::tell(command.render_help().ansi());
    }
}
