//! What the commands that run cases share: the file, the flags for calls, and the warnings.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use prompthone_lab::testing::{CallOptions, Caller, CaseFile, CaseFormat, Suite};
use prompthone_project::encoding::Charset;
use prompthone_project::files::folders;
use prompthone_project::settings::Resolver;
use prompthone_project::source::Source;

use crate::output;

pub(crate) const NO_PROVIDER: &str = "this needs a model, and no provider is switched on; add `--provider ollama` or another \
    that `hone test --help` lists, or put a `[providers.NAME]` table in your config.toml, which `hone doctor` locates";

#[derive(clap::Args)]
pub(crate) struct CallArgs {
    /// Stop after this many calls, retries included
    #[arg(long, value_name = "N", default_value_t = 1000, requires = "cases")]
    pub(crate) max_calls: usize,
    /// Cut an answer off at this many tokens [default: 2048, and room for reasoning]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), requires = "cases")]
    max_output_tokens: Option<u32>,
    /// Sample at this temperature, if the model takes one [default: 0; with --repeat, the model's own]
    #[arg(long, value_name = "T", value_parser = temperature, requires = "cases")]
    temperature: Option<f64>,
    /// Have at most this many calls under way
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u8).range(1..=64), requires = "cases")]
    concurrency: u8,
    /// Neither read nor write cached answers
    #[arg(long, requires = "cases")]
    no_cache: bool,
}

impl CallArgs {
    /// Chance blurs a comparison, unless it is what repeats are to measure.
    pub(crate) fn options(&self, repeats: bool) -> CallOptions {
        CallOptions {
            max_calls: self.max_calls,
            concurrency: self.concurrency.into(),
            max_output_tokens: self.max_output_tokens,
            temperature: self.temperature.or((!repeats).then_some(0.0)),
            cache: folders::cache().filter(|_| !self.no_cache).map(|folder| folder.join("answers")),
        }
    }
}

pub(crate) fn format_of(path: &Path) -> Option<CaseFormat> {
    CaseFormat::of_extension(path.extension()?.to_str()?)
}

pub(crate) fn read(path: &Path, charset: Option<Charset>, resolver: &Resolver) -> Result<CaseFile> {
    let source = if path.as_os_str() == "-" { Source::Stdin } else { Source::File(path.to_owned()) };
    let text = source.read(charset, resolver)?;
    let format = source.path().map_or(Some(CaseFormat::JsonLines), format_of);
    let format = format
        .with_context(|| format!("{}: the name of a file of cases must end in .jsonl, .csv or .yaml", source.name()))?;
    Ok(CaseFile { name: source.name(), text, format })
}

pub(crate) fn warn_of_unused_columns(suite: &Suite<'_>, file: &CaseFile) {
    for column in &suite.unused_columns {
        let cause =
            if column == "rubric" { "is read only with --judge" } else { "is no variable of the prompt and no check" };
        output::warn(format_args!("{}: `{column}` {cause}", file.name));
    }
}

pub(crate) fn warn_of_cache(caller: &Caller<'_>) {
    caller.cache_fault().inspect(|fault| output::warn(format_args!("answers were not cached: {fault}")));
}

/// Refuses the file of a report before any call is spent.
pub(crate) fn admit_report<'i>(path: &Path, mut inputs: impl Iterator<Item = &'i Path>) -> Result<()> {
    let is_input = inputs.any(|input| same_file::is_same_file(input, path).unwrap_or(false));
    ensure!(!is_input, "a report would overwrite this input");
    ensure!(path.parent().is_none_or(|folder| folder.as_os_str().is_empty() || folder.is_dir()), "no such folder");
    Ok(())
}

pub(crate) fn percent(text: &str) -> Result<f64, String> {
    let number = text.trim_end_matches('%').parse().ok().filter(|number| (0.0..=100.0).contains(number));
    number.ok_or_else(|| "give a number from 0 to 100".to_owned())
}

fn temperature(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| (0.0..=2.0).contains(number));
    number.ok_or_else(|| "give a number from 0 to 2".to_owned())
}
