//! `hone diff`

mod entries;
mod markdown;
mod report;
mod words;

use std::path::PathBuf;

use anyhow::{Context, Result};
use prompthone_core::{DiffChange, DiffKind};
use prompthone_project::config::{ConfigFiles, Layer};
use prompthone_project::results::diff::Diff;
use prompthone_project::settings::Resolver;
use prompthone_project::source::Source;
use prompthone_project::text::{counted, visible};
use serde::Serialize;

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
    let results = results.flatten();
    let mut deleted = Vec::new();
    for (path, file) in &history.deleted {
        let (source, settings) = (Source::File(path.clone()), resolver.settings_for(Some(path))?);
        let text = history.text_of(file, charset.unwrap_or(settings.charset)).with_context(|| source.name())?;
        let texts = [text.unwrap_or_default(), String::new()];
        let diff = Diff::new(&texts[0], "", &settings)?;
        deleted.push((source, FileDiff { new: false, deleted: true, renamed_from: None, diff, texts }));
    }

    let present = results.successes().map(|(prompt, file)| (prompt.file.source.name(), file));
    let files: Vec<_> = present.chain(deleted.iter().map(|(source, file)| (source.name(), file))).collect();
    output::tolerate_closed_pipe(match if args.json { Format::Json } else { args.format } {
        Format::Json => results.print_json_with(&deleted),
        Format::Full => output::print_styled(&report::render(&files, &args.revision)),
        Format::Markdown => output::print_styled(&markdown::render(&files, &args.revision)),
    })?;
    let fails = files.iter().flat_map(|(_, file)| &file.diff.changes).any(|change| args.fail_on.contains(&change.kind));
    Ok(results.status().max(if fails { Status::Failed } else { Status::Fine }))
}

/// "1 reversed, 3 added (1 ban, 2 rules)", the gravest first.
fn tally<'c>(changes: impl Iterator<Item = &'c DiffChange> + Clone) -> String {
    let describe = |&kind: &DiffKind| {
        let own = changes.clone().filter(move |change| change.kind == kind);
        let count = |nature: &'static str| (own.clone().filter(|change| change.message == nature).count(), nature);
        let natures = ["ban", "rule"].map(count).into_iter().filter(|&(count, _)| count > 0);
        let natures: Vec<String> = natures.map(|(count, nature)| counted(count, nature)).collect();
        let natures = if natures.is_empty() { String::new() } else { format!(" ({})", natures.join(", ")) };
        Some(own.count()).filter(|&count| count > 0).map(|count| format!("{count} {kind}{natures}"))
    };
    let named: Vec<String> = DiffKind::ALL.iter().filter_map(describe).collect();
    if named.is_empty() { "no instruction changed".to_owned() } else { named.join(", ") }
}
