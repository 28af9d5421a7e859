//! The flags of `hone test`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::value_parser;
use prompthone_lab::testing::CallOptions;

use crate::cases::{CallArgs, percent};
use crate::flags::{CountingArgs, InputEncodingArgs, LanguageArgs};
use crate::providers::ProviderArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    pub(super) language: LanguageArgs,
    #[command(flatten)]
    pub(super) input: TestInputArgs,
    #[command(flatten)]
    pub(super) verdict: VerdictArgs,
    #[command(flatten)]
    pub(super) calls: RunArgs,
    #[command(flatten)]
    pub(super) providers: ProviderArgs,
    #[command(flatten)]
    pub(super) output: OutputArgs,
    #[command(flatten)]
    pub(super) counting: CountingArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub(super) struct TestInputArgs {
    /// The prompt, then any versions to compare with it: each a file, a text, or `-` for standard input
    #[arg(value_name = "PROMPT", required = true)]
    pub(super) prompts: Vec<OsString>,
    /// The cases: a .jsonl, .csv or .yaml file, or `-` for JSON lines on standard input
    #[arg(long, value_name = "FILE")]
    pub(super) cases: PathBuf,
    /// Compare the prompt with its content at this revision
    #[arg(long, value_name = "REV")]
    pub(super) git: Option<String>,
    /// Have the model draft this many cases into the new file that --cases names, and run none
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000), conflicts_with_all = ["git", "dry_run", "judge"])]
    pub(super) generate: Option<u16>,
    #[command(flatten)]
    pub(super) encoding: InputEncodingArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Verdict")]
pub(super) struct VerdictArgs {
    /// Also have the model judge the unchecked instructions and each case's `rubric`
    #[arg(long)]
    pub(super) judge: bool,
    /// How far the pass rate may fall and still be `no-worse`
    #[arg(long, value_name = "POINTS", default_value_t = 5.0, value_parser = percent)]
    pub(super) margin: f64,
    /// Fail if a version passes fewer of its cases, such as 90 or 0.9
    #[arg(long, value_name = "PERCENT", value_parser = pass_rate)]
    pub(super) min_pass_rate: Option<f64>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Calls")]
pub(super) struct RunArgs {
    /// Print the calls and tokens that a run would take, and make none
    #[arg(long)]
    pub(super) dry_run: bool,
    /// Ask for each answer this many times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=100))]
    pub(super) repeat: u8,
    #[command(flatten)]
    pub(super) limits: CallArgs,
}

impl RunArgs {
    pub(super) fn options(&self) -> CallOptions {
        self.limits.options(self.repeat > 1)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputArgs {
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// The same as `--format json`
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Also write a report to this .html, .xml, .md or .json file (repeatable)
    #[arg(long, value_name = "FILE")]
    pub(super) report: Vec<PathBuf>,
    /// Print only the pass rates and verdicts, and no progress
    #[arg(short, long)]
    pub(super) quiet: bool,
}

impl OutputArgs {
    pub(super) fn format(&self) -> Format {
        if self.json { Format::Json } else { self.format }
    }

    pub(super) fn is_json(&self) -> bool {
        self.format() == Format::Json
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
    Junit,
    Markdown,
    Html,
}

/// Taken as a percentage, 0.9 would be a gate that nothing fails.
fn pass_rate(text: &str) -> Result<f64, String> {
    let number = percent(text)?;
    Ok(if number <= 1.0 && !text.ends_with('%') { (number * 1e6).round() / 1e4 } else { number })
}
