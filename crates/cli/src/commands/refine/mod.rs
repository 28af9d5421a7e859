//! `hone refine`

mod interactive;
mod summary;

use anyhow::{Result, ensure};
use prompthone_project::config::{ConfigFiles, Layer};
use prompthone_project::files::kind;
use prompthone_project::prompt::Prompt;
use prompthone_project::results::refine::Refined;
use prompthone_project::rewriting::{self, Rewritten};
use prompthone_project::settings::Resolver;

use self::interactive::Session;
use crate::batch::Batch;
use crate::flags::{CountingArgs, RuleArgs, UnsafeFixArgs};
use crate::input::InputArgs;
use crate::jsonl::{FormatArgs, Stream};
use crate::output;
use crate::prompt_output::{print_file, print_version, warn_if_unpatchable};
use crate::prompts::Reading;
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
    let resolver = Resolver::new(
        config,
        args.format.over(args.unsafe_fixes.over(Layer { encoding, model, ..args.rules.into_layer() })),
    )?;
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

    let is_part = inputs.sources.iter().all(|source| source.part().is_some());
    let batch = Batch::reading(inputs, if args.write { Reading::Strings } else { Reading::StringsOrWhole }, &resolver)?;
    let batch = if args.write { batch.admitting(kind::ensure_writable) } else { batch };
    let mut files = Vec::new();
    // In order, because questions come one at a time and two names may lead to one file.
    let results = batch.run_by_file(|prompts| {
        let (results, file) = refine_file(prompts, session.as_mut())?;
        if args.write {
            file.save()?;
        }
        files.push(file);
        Ok(results)
    });

    if args.format.json {
        results.print_json()?;
        return Ok(results.status());
    }
    for (prompts, Rewritten { new, edits, .. }) in results.by_file().into_iter().zip(files) {
        let (first, result) = prompts[0];
        if args.diff {
            if !edits.is_empty() {
                warn_if_unpatchable(first);
            }
            output::print_patch(&diff::unified(&new.source.exact_name(), &first.file.text, &new.text, &edits))?;
        } else if !args.write {
            if is_part { print_version(first, &result.refinement.refined)? } else { print_file(&new)? }
        }
        for (prompt, result) in prompts.into_iter().filter(|_| !args.quiet) {
            let layout = summary::Layout { written: args.write, one_of_several: results.several };
            output::tell(summary::render(prompt, result, layout));
        }
    }
    Ok(results.status())
}

/// The results have the offsets of the file.
fn refine_file(prompts: &[Prompt], mut session: Option<&mut Session>) -> Result<(Vec<Refined>, Rewritten)> {
    let (mut results, mut changes) = (Vec::new(), Vec::new());
    for prompt in prompts {
        let (mut refinement, change) = match &mut session {
            Some(session) => session.refine(prompt)?,
            None => rewriting::refine(prompt, &prompt.settings),
        };
        refinement.edits.clone_from(&change.edits);
        refinement.suggestions.iter_mut().for_each(|finding| prompt.place(finding));
        results.push(Refined::new(&prompt.text, refinement, &prompt.settings.counter)?);
        changes.push(change);
    }
    Ok((results, Rewritten::new(&prompts.iter().zip(&changes).collect::<Vec<_>>())?))
}
