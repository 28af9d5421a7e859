//! `hone doctor`

mod configuration;
mod data;
mod installation;
mod providers;
mod section;
mod swallowed;

use anyhow::Result;
use prompthone_hook::store::Store;
use prompthone_project::config::ConfigFiles;
use serde::Serialize;

use self::section::Section;
use crate::output;
use crate::providers::ProviderArgs;
use crate::status::Status;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    providers: ProviderArgs,
}

#[derive(Serialize)]
struct Report {
    sections: Vec<Section>,
}

pub(super) fn run(args: &Args, config: &ConfigFiles) -> Result<Status> {
    let store = Store::locate()?;
    let sections = vec![
        configuration::examine(config),
        providers::examine(config, &args.providers),
        installation::examine(),
        data::examine(&store),
        swallowed::examine(&store),
    ];
    let status = if sections.iter().any(Section::has_problem) { Status::Failed } else { Status::Fine };
    output::tolerate_closed_pipe(if args.json {
        output::print_json(&Report { sections })
    } else {
        output::print_styled(&sections.iter().map(Section::render).collect::<Vec<_>>().join("\n"))
    })?;
    Ok(status)
}
