//! `hone ledger`

mod import;
mod manual;
mod stats;

use anyhow::Result;
use prompthone_hook::store::{Store, ledger};

use crate::output;
use crate::status::Status;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Show how often the hook spoke, how often the agent was right, and what was learned
    Stats(stats::Args),
    /// Record a resolution in the agent's own terms
    Log(manual::LogArgs),
    /// Mark the latest resolution as wrong
    Correct,
    /// Delete the ledger, the analytics and all else that the hook has stored
    Reset,
    /// Take over the ledger and analytics of the pronoun-resolver hook
    Import(import::Args),
}

pub(super) fn run(args: Args) -> Result<Status> {
    let store = Store::locate()?;
    match args.action {
        Action::Stats(args) => stats::run(&args, &store),
        Action::Log(args) => manual::log(&args, &store.lock()?),
        Action::Correct => manual::correct(&store.lock()?),
        Action::Reset => reset(&store),
        Action::Import(args) => import::run(args, &store),
    }?;
    Ok(Status::Fine)
}

fn reset(store: &Store) -> Result<()> {
    let store = store.lock()?;
    ledger::ensure_ours(&store)?;
    store.clear()?;
    output::tell("Deleted all that the hook had stored.\n");
    Ok(())
}
