//! `hone count`

use anyhow::Result;
use prompthone_project::config::ConfigFiles;
use prompthone_project::results::count::Count;
use prompthone_project::settings::Resolver;
use prompthone_project::text::counted;

use crate::batch::{Batch, Results};
use crate::flags::CountingArgs;
use crate::input::InputArgs;
use crate::jsonl::{FormatArgs, Stream};
use crate::output;
use crate::render::text::widest;
use crate::render::tokens;
use crate::status::Status;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    counting: CountingArgs,
}

pub(super) fn run(args: Args, config: &ConfigFiles) -> Result<Status> {
    let resolver = Resolver::new(config, args.counting.into_layer()?)?;
    let inputs = args.input.resolve(&resolver)?;
    if args.format.jsonl {
        return Stream { inputs: &inputs, resolver: &resolver, format: args.format, quiet: false }
            .answer(|text, settings| Ok((Count::of(text, &settings.counter)?, Status::Fine)));
    }

    let results =
        Batch::new(inputs, &resolver)?.run_in_parallel(|prompt| Count::of(&prompt.text, &prompt.settings.counter));
    if args.format.json {
        results.print_json()?;
    } else if results.several {
        output::print_styled(&table(&results))?;
    } else if let Some((_, count)) = results.successes().next() {
        output::print_styled(&format!("{}\n", describe(count)))?;
    }
    Ok(results.status())
}

fn describe(Count { characters, tokens, basis }: &Count) -> String {
    let (tokens, characters) = (counted(*tokens, "token"), counted(*characters, "character"));
    format!("{}{tokens}, {characters} {}", basis.qualifier(), tokens::label(basis))
}

fn table(results: &Results<Count>) -> String {
    let mut rows: Vec<_> =
        results.successes().map(|(prompt, count)| (prompt.file.source.name(), count.clone())).collect();
    rows.extend(total(&rows).map(|total| ("total".to_owned(), total)));
    let width = widest(rows.iter().map(|(name, _)| name));
    rows.iter().map(|(name, count)| format!("{name:width$}  {}\n", describe(count))).collect()
}

/// `None` if the files' configurations count in different ways, as such figures do not add up.
fn total(rows: &[(String, Count)]) -> Option<Count> {
    let ((_, first), rest) = rows.split_first()?;
    rest.iter().try_fold(first.clone(), |sum, (_, count)| {
        (count.basis == sum.basis).then(|| Count {
            characters: sum.characters + count.characters,
            tokens: sum.tokens + count.tokens,
            ..sum
        })
    })
}
