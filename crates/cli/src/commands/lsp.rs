//! `hone lsp`

use std::io::{self, IsTerminal};

use anyhow::Result;
use prompthone_project::config::ConfigFiles;
use prompthone_serve::lsp::{self, Ending};
use tracing::level_filters::LevelFilter;

use crate::status::Status;
use crate::{log, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Use standard input and output, as it always does; some editors pass this
    #[arg(long)]
    stdio: bool,
}

pub(super) fn run(config: &ConfigFiles) -> Result<Status> {
    log::start(LevelFilter::WARN)?;
    if io::stdin().is_terminal() {
        output::tell("Waiting for JSON-RPC on standard input. This command is for an editor to start.\n");
    }
    let ending = lsp::run(config, io::stdin(), &mut io::stdout())?;
    Ok(if ending == Ending::Orderly { Status::Fine } else { Status::Failed })
}
