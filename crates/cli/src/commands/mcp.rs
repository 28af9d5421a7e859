//! `hone mcp`

use std::io::{self, IsTerminal};

use anyhow::Result;
use prompthone_project::config::{ConfigFiles, Layer};
use prompthone_project::settings::Resolver;
use prompthone_serve::mcp;
use tracing::level_filters::LevelFilter;

use crate::providers::ProviderArgs;
use crate::status::Status;
use crate::{log, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    providers: ProviderArgs,
}

pub(super) fn run(args: &Args, config: &ConfigFiles) -> Result<Status> {
    let resolver = Resolver::new(config, Layer::default())?;
    // Clients run read-only tools unasked, so these must not get round a client's rules on reading files.
    let settings = resolver.settings_for(None)?.without_files();
    let models = args.providers.models(&resolver)?;
    log::start(LevelFilter::WARN)?;
    if io::stdin().is_terminal() {
        output::tell("Waiting for JSON-RPC on standard input. This command is for an MCP client to start.\n");
    }
    mcp::run(settings, models)?;
    Ok(Status::Fine)
}
