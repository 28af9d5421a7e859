//! `hone count`

use anyhow::Result;
use prompthone_project::config::ConfigFiles;
use prompthone_project::results::cost::Cost;
use prompthone_project::results::count::Count;
use prompthone_project::settings::Resolver;
use prompthone_project::text::counted;

use crate::batch::{Batch, Results};
use crate::flags::CountingArgs;
use crate::input::InputArgs;
use crate::jsonl::{FormatArgs, Stream};
use crate::output;
use crate::prompts::Reading;
use crate::render::text::widest;
use crate::render::{money, tokens};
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
    let resolver = Resolver::new(config, args.format.over(args.counting.into_layer()?))?;
    let inputs = args.input.resolve(&resolver)?;
    if args.format.jsonl {
        return Stream { inputs: &inputs, resolver: &resolver, format: args.format, quiet: false }
            .answer(|text, settings| Ok((Count::of(text, settings)?, Status::Fine)));
    }

    let results = Batch::reading(inputs, Reading::StringsOrWhole, &resolver)?
        .run_in_parallel(|prompt| Count::of(&prompt.as_sent(), &prompt.settings));
    if args.format.json {
        results.print_json()?;
    } else if results.several {
        output::print_styled(&table(&results))?;
    } else if let Some((prompt, count)) = results.successes().next() {
        let model = prompt.settings.model.as_ref();
        let cost = model.map(|model| money::describe(&model.name, count.cost.as_ref(), count.basis.qualifier()));
        output::print_styled(&format!("{}\n{}", describe(count), cost.unwrap_or_default()))?;
    }
    Ok(results.status())
}

fn describe(Count { characters, tokens, basis, .. }: &Count) -> String {
    let (tokens, characters) = (counted(*tokens, "token"), counted(*characters, "character"));
    format!("{}{tokens}, {characters} {}", basis.qualifier(), tokens::label(basis))
}

fn table(results: &Results<Count>) -> String {
    let mut rows: Vec<_> = results.successes().map(|(prompt, count)| (prompt.label(), count.clone())).collect();
    rows.extend(total(&rows).map(|total| ("total".to_owned(), total)));
    let width = widest(rows.iter().map(|(name, _)| name));
    let row = |(name, count): &(String, Count)| format!("{name:width$}  {}{}\n", describe(count), cost_in_row(count));
    rows.iter().map(row).chain(footnotes(results)).collect()
}

fn cost_in_row(Count { cost, basis, .. }: &Count) -> String {
    let Some(cost) = cost else { return String::new() };
    let warning = money::context_warning(cost).map(|warning| format!("  {warning}")).unwrap_or_default();
    format!("  {}{warning}", money::sums(cost.without_caching, cost.with_caching, basis.qualifier()))
}

/// What the rows' sums rest on, each said once.
fn footnotes(results: &Results<Count>) -> Vec<String> {
    let mut lines = Vec::new();
    for (prompt, count) in results.successes() {
        let notes = match &count.cost {
            Some(cost) => [Some(format!("Each sum is {}.", money::terms(cost))), money::cache_remark(cost)],
            None => [prompt.settings.model.as_ref().map(|model| money::no_price(&model.name)), None],
        };
        for line in notes.into_iter().flatten().map(|note| note + "\n") {
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    lines
}

/// `None` if the files' configurations count in different ways, as such figures do not add up.
fn total(rows: &[(String, Count)]) -> Option<Count> {
    let ((_, first), rest) = rows.split_first()?;
    rest.iter().try_fold(first.clone(), |sum, (_, count)| {
        (count.basis == sum.basis).then(|| Count {
            characters: sum.characters + count.characters,
            tokens: sum.tokens + count.tokens,
            cost: sum.cost.zip(count.cost.as_ref()).and_then(|(sum, cost)| total_cost(sum, cost)),
            ..sum
        })
    })
}

/// Each file is a prompt of its own, so the total need not fit the context.
fn total_cost(sum: Cost, cost: &Cost) -> Option<Cost> {
    (sum.model == cost.model).then_some(Cost {
        without_caching: sum.without_caching + cost.without_caching,
        with_caching: sum.with_caching + cost.with_caching,
        exceeds_context: false,
        ..sum
    })
}
