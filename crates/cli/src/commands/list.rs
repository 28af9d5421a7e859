//! `hone list`

use std::path::PathBuf;

use anyhow::Result;
use prompthone_core::internal::hide_secrets;
use prompthone_project::config::{ConfigFiles, Layer};
use prompthone_project::prompt::Prompt;
use prompthone_project::results::count::Count;
use prompthone_project::settings::Resolver;
use prompthone_project::source::Source;
use prompthone_project::text::{counted, head, visible};

use crate::batch::{Batch, Results};
use crate::flags::{CountingArgs, InputEncodingArgs};
use crate::input::SearchArgs;
use crate::output;
use crate::prompts::Reading;
use crate::render::style::{FAINT, STRONG};
use crate::render::text::widest;
use crate::render::tokens;
use crate::status::Status;

/// One longer name does not push every row aside.
const MOST_PADDING: usize = 48;
const OPENING_CHARS: usize = 40;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files, and folders to search
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// The key or CSV column that holds the prompts of a data file
    #[arg(long, value_name = "KEY")]
    field: Option<String>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    encoding: InputEncodingArgs,
    #[command(flatten)]
    counting: CountingArgs,
}

pub(super) fn run(args: Args, config: &ConfigFiles) -> Result<Status> {
    let resolver = Resolver::new(config, Layer { field: args.field, ..args.counting.into_layer()? })?;
    let named = args.paths.into_iter().map(Source::from_path).collect();
    let inputs = args.search.resolve(named, args.encoding.input_encoding, &resolver)?;
    let batch = Batch::reading(inputs, Reading::Strings, &resolver)?;
    let results = batch.run_in_parallel(|prompt| Count::of(&prompt.as_sent(), &prompt.settings));
    if args.json {
        results.print_json_with(&[])?;
    } else {
        output::tolerate_closed_pipe(output::print_styled(&table(&results)))?;
        output::tell(total(&results));
    }
    Ok(results.status())
}

fn table(results: &Results<Count>) -> String {
    let cells = |(prompt, count): &(Prompt, Count)| {
        let place = format!("{}:{}", prompt.file.source.name(), prompt.position().0);
        let tokens = format!("{}{}", count.basis.qualifier(), count.tokens);
        [tokens, place, visible(prompt.name().unwrap_or_default()), opening(prompt)]
    };
    let rows: Vec<[String; 4]> = results.successes().map(cells).collect();
    let [tokens_width, place_width, name_width] =
        [0, 1, 2].map(|column| widest(rows.iter().map(|row| &row[column])).min(MOST_PADDING));
    let row = |[tokens, place, name, opening]: &[String; 4]| {
        format!(
            "{tokens:>tokens_width$}  {place:place_width$}  {STRONG}{name:name_width$}{STRONG:#}  {FAINT}{opening}{FAINT:#}\n"
        )
    };
    rows.iter().map(row).collect()
}

fn opening(prompt: &Prompt) -> String {
    let text = hide_secrets(&prompt.text);
    head(&Vec::from_iter(text.split_whitespace().take(OPENING_CHARS)).join(" "), OPENING_CHARS)
}

fn total(results: &Results<Count>) -> String {
    let Some((_, first)) = results.successes().next() else { return String::new() };
    let (prompts, files) = (counted(results.successes().count(), "prompt"), counted(results.by_file().len(), "file"));
    // Counts in different encodings do not add up.
    if results.successes().any(|(_, count)| count.basis != first.basis) {
        return format!("{prompts} in {files}.\n");
    }
    let tokens = counted(results.successes().map(|(_, count)| count.tokens).sum::<usize>(), "token");
    format!("{prompts} in {files}, with {}{tokens} {}.\n", first.basis.qualifier(), tokens::label(&first.basis))
}
