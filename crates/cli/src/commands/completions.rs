//! `hone completions`

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;

use crate::output;
use crate::status::Status;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub(super) fn run(args: &Args, mut hone: Command) -> Result<Status> {
    // The generator panics if a write fails, as one to a closed pipe would.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut hone, "hone", &mut script);
    output::print_exact(&script)?;
    Ok(Status::Fine)
}
