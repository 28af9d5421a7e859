//! `hone completions`

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::status::Status;
use crate::{Cli, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    // The generator panics if a write fails, as one to a closed pipe would.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "hone", &mut script);
    output::print_exact(&script)?;
    Ok(Status::Fine)
}
