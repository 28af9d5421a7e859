//! `hone enhance`

mod interactive;
mod report;

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use prompthone_core::{EnhanceOptions, Enhancement, enhance};
use prompthone_lab::BlockingModels;
use prompthone_project::config::ConfigFiles;
use prompthone_project::settings::Resolver;

use crate::batch::Batch;
use crate::flags::LanguageArgs;
use crate::input::InputArgs;
use crate::jsonl::{FormatArgs, Stream};
use crate::output;
use crate::prompt_output::print_version;
use crate::providers::ProviderArgs;
use crate::status::Status;
use crate::terminal_input::TerminalInput;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Answer a question, as in `language=Rust`; any other key becomes a line of its own (repeatable)
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_answer)]
    answer: Vec<(String, String)>,
    /// Ask the open questions in turn
    #[arg(short, long, conflicts_with = "jsonl")]
    interactive: bool,
    /// Print no report or progress
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    providers: ProviderArgs,
}

pub(super) fn run(args: Args, config: &ConfigFiles) -> Result<Status> {
    let resolver = Resolver::new(config, args.format.over(args.language.into_layer()))?;
    let inputs = args.input.resolve(&resolver)?;
    let models = args.providers.blocking_models(&resolver)?;
    let answers = merged(args.answer);
    if args.format.jsonl {
        return Stream { inputs: &inputs, resolver: &resolver, format: args.format, quiet: args.quiet }.answer_records(
            move |text, record, settings| {
                let mut options = settings.enhance_options(&answers);
                options.answers.extend(record.strings_by_key("answers")?);
                Ok((coach(text, &options, models.as_ref()), Status::Fine))
            },
        );
    }

    if !args.format.json {
        inputs.only("several prompts need --json")?;
    }
    let mut terminal = args.interactive.then(|| TerminalInput::open(&inputs)).transpose()?;
    let results = Batch::new(inputs, &resolver)?.run_in_order(|prompt| {
        let mut options = prompt.settings.enhance_options(&answers);
        if let Some(terminal) = &mut terminal {
            let questions = enhance(&prompt.text, &options).questions;
            options.answers.extend(interactive::ask(terminal, &questions));
            terminal.ensure_answers_were_read()?;
        }
        Ok(coach(&prompt.text, &options, models.as_ref()))
    });
    if args.format.json {
        results.print_json()?;
        return Ok(results.status());
    }
    for (prompt, enhancement) in results.successes() {
        print_version(prompt, &enhancement.rewrite)?;
        if !args.quiet {
            output::tell(report::render(enhancement));
        }
    }
    Ok(results.status())
}

fn coach(text: &str, options: &EnhanceOptions, models: Option<&BlockingModels>) -> Enhancement {
    let offline = enhance(text, options);
    match models {
        Some(models) => models.run(|models| models.enhance(text, options, offline)),
        None => offline,
    }
}

fn parse_answer(argument: &str) -> Result<(String, String)> {
    let parts = argument.split_once('=').map(|(key, value)| (key.trim().to_owned(), value.trim().to_owned()));
    parts
        .filter(|(key, value)| !key.is_empty() && !value.is_empty())
        .context("expected KEY=VALUE, such as language=Rust")
}

/// A key that is given twice keeps both answers.
fn merged(answers: Vec<(String, String)>) -> BTreeMap<String, String> {
    let mut merged = BTreeMap::new();
    for (key, value) in answers {
        merged.entry(key).and_modify(|known| *known = format!("{known}, {value}")).or_insert(value);
    }
    merged
}
