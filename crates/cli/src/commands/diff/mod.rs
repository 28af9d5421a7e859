//! `hone diff`

mod account;
mod copies;
mod elsewhere;
mod entries;
mod markdown;
mod names;
mod report;
mod sections;
mod text;
mod unchanged;
mod words;

use std::path::PathBuf;

use anyhow::{Context, Result};
use prompthone_core::DiffKind;
use prompthone_project::config::{ConfigFiles, Layer};
use prompthone_project::results::diff::Diff;
use prompthone_project::settings::{Resolver, Settings};
use prompthone_project::source::Source;
use prompthone_project::text::visible;
use serde::Serialize;

use self::account::File;
use crate::batch::Batch;
use crate::flags::{CountingArgs, InputEncodingArgs, LanguageArgs};
use crate::history::{Former, History};
use crate::output;
use crate::status::Status;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The git revision to compare the working tree with
    #[arg(value_name = "REV")]
    revision: String,
    /// Files, and folders to search for prompt files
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
    texts: [String; 2],
}

impl FileDiff {
    fn in_file<'d>(&'d self, source: &Source, settings: &'d Settings) -> File<'d> {
        File { name: source.name(), texts: self.texts.each_ref().map(String::as_str), settings, diff: Some(self) }
    }

    fn fate(&self) -> Option<String> {
        match &self.renamed_from {
            Some(former) => Some(format!("was {}", visible(former))),
            None if self.new => Some("new".to_owned()),
            None => self.deleted.then(|| "deleted".to_owned()),
        }
    }
}

pub(super) fn run(args: Args, config: &ConfigFiles) -> Result<Status> {
    let layer = Layer { language: args.language.into_layer().language, ..args.counting.into_layer()? };
    let (resolver, charset) = (Resolver::new(config, layer)?, args.encoding.input_encoding);
    let (history, inputs) = History::since(&args.revision, args.paths, charset, &resolver)?;
    let results = Batch::new(inputs, &resolver)?.run_in_parallel(|prompt| {
        let Former { text, renamed_from } = history.former(prompt)?;
        if renamed_from.is_none() && text.as_deref().is_some_and(|text| text.lines().eq(prompt.text.lines())) {
            return Ok(None);
        }
        let (new, texts) = (text.is_none(), [text.unwrap_or_default(), prompt.text.to_string()]);
        let diff = Diff::new(&texts[0], &texts[1], &prompt.settings)?;
        Ok(Some(FileDiff { new, deleted: false, renamed_from, diff, texts }))
    });
    let (mut deleted, mut deleted_settings) = (Vec::new(), Vec::new());
    for (path, file) in &history.deleted {
        let (source, settings) = (Source::File(path.clone()), resolver.settings_for(Some(path))?);
        let text = history.text_of(file, charset.unwrap_or(settings.charset)).with_context(|| source.name())?;
        let texts = [text.unwrap_or_default(), String::new()];
        let diff = Diff::new(&texts[0], "", &settings)?;
        deleted.push((source, FileDiff { new: false, deleted: true, renamed_from: None, diff, texts }));
        deleted_settings.push(settings);
    }

    let present = results.successes().map(|(prompt, diff)| match diff {
        Some(diff) => diff.in_file(&prompt.file.source, &prompt.settings),
        None => {
            File { name: prompt.file.source.name(), texts: [&prompt.text; 2], settings: &prompt.settings, diff: None }
        }
    });
    let gone = deleted.iter().zip(&deleted_settings).map(|((source, diff), settings)| diff.in_file(source, settings));
    let files: Vec<File<'_>> = present.chain(gone).collect();
    let mut changes = files.iter().flat_map(|file| file.diff).flat_map(|file| &file.diff.changes);
    let fails = changes.any(|change| args.fail_on.contains(&change.kind));
    let status = results.status();
    output::tolerate_closed_pipe(match if args.json { Format::Json } else { args.format } {
        Format::Json => results.flatten().print_json_with(&deleted),
        Format::Full => output::print_styled(&report::render(&account::of(&files), &args.revision)),
        Format::Markdown => output::print_styled(&markdown::render(&account::of(&files), &args.revision)),
    })?;
    Ok(status.max(if fails { Status::Failed } else { Status::Fine }))
}
