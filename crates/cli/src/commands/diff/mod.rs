//! `hone diff`

mod account;
mod code;
mod commas;
mod companions;
mod copies;
mod elsewhere;
mod entries;
mod examples;
mod faults;
mod file;
mod guesses;
mod hunks;
mod layout;
mod literals;
mod markdown;
mod mentions;
mod names;
mod notes;
mod origins;
mod paths;
mod reach;
mod report;
mod repositories;
mod sections;
mod swaps;
mod text;
mod unchanged;
mod variables;
mod variants;
mod words;

use std::path::PathBuf;

use anyhow::Result;
use prompthone_core::DiffKind;
use prompthone_project::config::{ConfigFiles, Layer};
use prompthone_project::prompt::Prompt;
use prompthone_project::results::diff::Diff;
use prompthone_project::settings::{Resolver, Settings};
use prompthone_project::source::Source;
use prompthone_project::text::visible;
use serde::Serialize;

use self::account::Account;
use self::file::File;
use crate::batch::Batch;
use crate::flags::{CountingArgs, InputEncodingArgs, LanguageArgs};
use crate::history::{Former, History, Reach};
use crate::output;
use crate::prompts::Reading;
use crate::status::Status;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The git revision to compare the working tree with
    #[arg(value_name = "REV")]
    revision: String,
    /// Files, `FILE::NAME` for one prompt in code or data, and folders to search
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Exit with 1 for these kinds of change: added, removed, reversed, weakened, strengthened, changed or reworded
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    fail_on: Vec<DiffKind>,
    /// How to write the report
    #[arg(long, value_enum, default_value_t = Format::Full)]
    format: Format,
    /// Short for `--format json`
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    encoding: InputEncodingArgs,
    #[command(flatten)]
    counting: CountingArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Each change, with its lines
    Full,
    /// A table for each file, for a pull request
    Markdown,
    Json,
}

#[derive(Serialize)]
struct FileDiff {
    /// The revision has no such file.
    new: bool,
    /// Only the revision has it.
    deleted: bool,
    /// Its name at the revision, from the root of the repository.
    renamed_from: Option<String>,
    #[serde(flatten)]
    diff: Diff,
    /// What the passages' offsets count in.
    #[serde(skip)]
    versions: [Option<Prompt>; 2],
}

impl FileDiff {
    fn new(versions: [Option<Prompt>; 2], renamed_from: Option<String>, settings: &Settings) -> Result<Self> {
        let [old, new] = texts_of(&versions);
        let (diff, [new, deleted]) = (Diff::new(old, new, settings)?, versions.each_ref().map(Option::is_none));
        Ok(Self { new, deleted, renamed_from, diff, versions })
    }

    fn texts(&self) -> [&str; 2] {
        texts_of(&self.versions)
    }

    fn is_string(&self) -> bool {
        self.versions.iter().flatten().any(|prompt| prompt.name().is_some())
    }

    fn fate(&self) -> Option<String> {
        match &self.renamed_from {
            Some(former) => Some(format!("was {}", visible(former))),
            None if self.new => Some("new".to_owned()),
            None => self.deleted.then(|| "deleted".to_owned()),
        }
    }
}

fn texts_of(versions: &[Option<Prompt>; 2]) -> [&str; 2] {
    versions.each_ref().map(|version| version.as_ref().map_or("", |prompt| &prompt.text))
}

pub(super) fn run(args: Args, config: &ConfigFiles) -> Result<Status> {
    let layer = Layer { language: args.language.into_layer().language, ..args.counting.into_layer()? };
    let (resolver, charset) = (Resolver::new(config, layer)?, args.encoding.input_encoding);
    let named = args
        .paths
        .into_iter()
        .map(|path| if path.as_os_str() == "-" { Source::File(path) } else { Source::from_path(path) });
    let (history, inputs) = History::since(&args.revision, named.collect(), Reach::Strings, charset, &resolver)?;
    let results = Batch::reading(inputs, Reading::Strings, &resolver)?.run_in_parallel(|prompt| {
        let Former { prompt: former, renamed_from } = history.former(prompt)?;
        if renamed_from.is_none() && former.as_ref().is_some_and(|former| former.text.lines().eq(prompt.text.lines())) {
            return Ok(None);
        }
        FileDiff::new([former, Some(prompt.clone())], renamed_from, &prompt.settings).map(Some)
    });
    let former = history.deleted(charset, &resolver)?;
    let diffs = former.iter().map(|prompt| FileDiff::new([Some(prompt.clone()), None], None, &prompt.settings));
    let deleted: Vec<_> = history.deleted_names().into_iter().zip(diffs.collect::<Result<Vec<_>>>()?).collect();

    let present = results.successes().map(|(prompt, diff)| (prompt, diff.as_ref()));
    let gone = former.iter().zip(&deleted).map(|(prompt, (_, diff))| (prompt, Some(diff)));
    let prompts: Vec<(&Prompt, Option<&FileDiff>)> = present.chain(gone).collect();
    let mut changes = prompts.iter().flat_map(|(_, diff)| diff).flat_map(|file| &file.diff.changes);
    let fails = changes.any(|change| args.fail_on.contains(&change.kind));
    let status = results.status();
    let print = |render: fn(&[Account<'_>], &str) -> String| {
        let files: Vec<File<'_>> = prompts.iter().map(|&(prompt, diff)| File::new(prompt, diff)).collect();
        output::print_styled(&render(&account::of(&files, &history.revision), &args.revision))
    };
    output::tolerate_closed_pipe(match if args.json { Format::Json } else { args.format } {
        Format::Json => results.flatten().print_json_with(&deleted),
        Format::Full => print(report::render),
        Format::Markdown => print(markdown::render),
    })?;
    Ok(status.max(if fails { Status::Failed } else { Status::Fine }))
}
