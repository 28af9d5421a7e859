//! `hone refine`

mod interactive;
mod summary;

use anyhow::{Result, ensure};
use prompthone_project::config::{ConfigFiles, Layer};
use prompthone_project::files::kind;
use prompthone_project::results::refine::Refined;
use prompthone_project::settings::Resolver;

use self::interactive::Session;
use crate::batch::Batch;
use crate::flags::{CountingArgs, RuleArgs, UnsafeFixArgs};
use crate::input::InputArgs;
use crate::jsonl::{FormatArgs, Stream};
use crate::output;
use crate::prompt_output::{print_version, warn_if_unpatchable};
use crate::render::diff;
use crate::status::Status;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print a unified diff in place of the prompt
    #[arg(long, conflicts_with_all = ["write", "json", "jsonl"])]
    diff: bool,
    /// Rewrite the files in place
    #[arg(short, long, conflicts_with = "jsonl")]
    write: bool,
    /// Accept, skip or choose the fix for each finding
    #[arg(short, long, conflicts_with = "jsonl")]
    interactive: bool,
    #[command(flatten)]
    unsafe_fixes: UnsafeFixArgs,
    /// Print no summary or progress
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    counting: CountingArgs,
}

pub(super) fn run(args: Args, config: &ConfigFiles) -> Result<Status> {
    let Layer { encoding, model, .. } = args.counting.into_layer()?;
    let resolver = Resolver::new(config, args.unsafe_fixes.over(Layer { encoding, model, ..args.rules.into_layer() }))?;
    let inputs = args.input.resolve(&resolver)?;
    if args.format.jsonl {
        return Stream { inputs: &inputs, resolver: &resolver, format: args.format, quiet: args.quiet }.answer(
            |text, settings| {
                let refinement = settings.refine(text);
                Ok((Refined::new(text, refinement, &settings.counter)?, Status::Fine))
            },
        );
    }

    if args.write {
        ensure!(inputs.are_files(), "--write needs a file, not text or standard input");
    } else if !args.diff && !args.format.json {
        inputs.only("several prompts need --diff, --write or --json")?;
    }
    let mut session = args.interactive.then(|| Session::open(&inputs)).transpose()?;

    let batch = Batch::new(inputs, &resolver)?;
    let batch = if args.write { batch.admitting(kind::ensure_writable) } else { batch };
    // In order, because questions come one at a time and two names may lead to one file.
    let results = batch.run_in_order(|prompt| {
        let refinement = match &mut session {
            Some(session) => session.refine(prompt)?,
            None => prompt.settings.refine(&prompt.text),
        };
        let result = Refined::new(&prompt.text, refinement, &prompt.settings.counter)?;
        if args.write {
            prompt.save(&result.refinement.refined)?;
        }
        Ok(result)
    });

    if args.format.json {
        results.print_json()?;
        return Ok(results.status());
    }
    for (prompt, result) in results.successes() {
        if args.diff {
            if result.refinement.refined != *prompt.text {
                warn_if_unpatchable(prompt);
            }
            output::print_patch(&diff::unified(
                &prompt.file.source.exact_name(),
                &prompt.text,
                &result.refinement.refined,
                &result.refinement.edits,
            ))?;
        } else if !args.write {
            print_version(prompt, &result.refinement.refined)?;
        }
        if !args.quiet {
            let layout = summary::Layout { written: args.write, one_of_several: results.several };
            output::tell(summary::render(prompt, result, layout));
        }
    }
    Ok(results.status())
}
