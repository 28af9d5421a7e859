//! `hone context`

mod report;

use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use clap::builder::PossibleValuesParser;
use prompthone_project::agents::loading::{Extent, Loading};
use prompthone_project::agents::profile::PROFILES;
use prompthone_project::agents::repository::Repository;
use prompthone_project::config::ConfigFiles;
use prompthone_project::files::read::plain_cause;
use prompthone_project::results::context::Context;
use prompthone_project::settings::Resolver;
use prompthone_project::text::visible;
use serde::Serialize;

use crate::flags::CountingArgs;
use crate::output;
use crate::status::Status;

/// Spelled out, so that the agents' rules are not parsed at every start. A test holds them to the data.
const AGENTS: [&str; 6] = ["claude", "codex", "gemini", "copilot", "cursor", "windsurf"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder in which the agent starts
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Show this agent (repeatable) [default: each that the repository has files for]
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(AGENTS), value_delimiter = ',')]
    agent: Vec<String>,
    /// Also read outside the repository: your own instruction file, and imports and symlinks that lead there
    #[arg(long)]
    outside: bool,
    /// List every file and section, and not only the largest
    #[arg(long, help_heading = "Output")]
    all: bool,
    /// Print the result as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    counting: CountingArgs,
}

#[derive(Serialize)]
struct Agents {
    agents: Vec<Context>,
}

pub(super) fn run(args: Args, config: &ConfigFiles) -> Result<Status> {
    let name = visible(&args.folder.display().to_string());
    let folder = args.folder.canonicalize().map_err(plain_cause).with_context(|| name.clone())?;
    ensure!(folder.is_dir(), "{name}: not a folder; name the one in which the agent starts");
    let settings = Resolver::new(config, args.counting.into_layer()?)?.settings_in(&folder)?;
    let (repository, path) = Repository::around(&folder, args.outside);
    let shown = PROFILES.agents.iter().filter(|agent| match args.agent.is_empty() {
        true => agent.is_set_up(&repository, &path) || agent.has_guides(&repository),
        false => args.agent.contains(&agent.name),
    });
    let agents =
        shown.map(|agent| Context::of(&Loading::new(agent, &repository, &path, Extent::Everything), &settings));
    let agents: Vec<Context> = agents.collect::<Result<_>>()?;
    if args.json {
        output::print_json(&Agents { agents })?;
    } else if agents.is_empty() {
        output::warn("no agent has files here, such as AGENTS.md or CLAUDE.md");
    } else {
        let model = settings.model.as_ref().map(|model| &*model.name);
        let reports: Vec<String> = agents.iter().map(|agent| report::render(agent, model, args.all)).collect();
        output::print_styled(&reports.join("\n"))?;
    }
    Ok(Status::Fine)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_flag_knows_every_agent() {
        assert!(super::PROFILES.agents.iter().map(|agent| &agent.name).eq(super::AGENTS));
    }
}
