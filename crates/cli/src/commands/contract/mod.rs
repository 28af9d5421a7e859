//! `hone contract`

mod report;

use anyhow::Result;
use prompthone_core::contract;
use prompthone_project::config::ConfigFiles;
use prompthone_project::settings::Resolver;

use crate::batch::Batch;
use crate::flags::LanguageArgs;
use crate::input::InputArgs;
use crate::jsonl::{FormatArgs, Stream};
use crate::output;
use crate::render::style::STRONG;
use crate::status::Status;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    format: FormatArgs,
}

pub(super) fn run(args: Args, config: &ConfigFiles) -> Result<Status> {
    let resolver = Resolver::new(config, args.format.over(args.language.into_layer()))?;
    let inputs = args.input.resolve(&resolver)?;
    if args.format.jsonl {
        return Stream { inputs: &inputs, resolver: &resolver, format: args.format, quiet: false }
            .answer(|text, settings| Ok((contract(text, &settings.verify_options()), Status::Fine)));
    }

    let results = Batch::new(inputs, &resolver)?
        .run_in_parallel(|prompt| Ok(contract(&prompt.text, &prompt.settings.verify_options())));
    if args.format.json {
        results.print_json()?;
    } else {
        let reports = results.successes().map(|(prompt, contract)| {
            let name = results.several.then(|| format!("{STRONG}{}{STRONG:#}\n", prompt.label()));
            name.unwrap_or_default() + &report::render(&prompt.text, contract)
        });
        output::print_styled(&reports.collect::<Vec<_>>().join("\n"))?;
    }
    Ok(results.status())
}
