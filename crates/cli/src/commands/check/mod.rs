//! `hone check`

mod baseline;
mod fingerprint;
mod github;
mod problem;
mod sarif;
mod summary;
mod terminal;

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use prompthone_core::{Rule, Severity};
use prompthone_project::checking;
use prompthone_project::config::{self, ConfigFiles, Layer};
use prompthone_project::discovery::without_repeats;
use prompthone_project::files::kind;
use prompthone_project::prompt::Prompt;
use prompthone_project::results::check::Checked;
use prompthone_project::settings::{Resolver, Settings};
use prompthone_project::source::Source;

use self::baseline::Baseline;
use crate::batch::{Batch, Results};
use crate::flags::{CountingArgs, RuleArgs, StrictArgs, UnsafeFixArgs};
use crate::input::InputArgs;
use crate::jsonl::{FormatArgs, Stream};
use crate::output;
use crate::prompts::Reading;
use crate::status::Status;

const NOT_READ: &str =
    "not checked: of code and data, only Python, TypeScript, JavaScript, YAML, TOML, JSON and CSV are read";
const NOTHING_NAMED: &str = "empty; `hone check .` checks the prompt files in this folder";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Apply the safe fixes to the files, and report what is left
    #[arg(long, conflicts_with = "jsonl")]
    fix: bool,
    /// Print what --fix would change as a unified diff, and write nothing
    #[arg(long, conflicts_with_all = ["format", "json", "jsonl"])]
    diff: bool,
    #[command(flatten)]
    unsafe_fixes: UnsafeFixArgs,
    #[command(flatten)]
    strict: StrictArgs,
    #[command(flatten)]
    gates: GateArgs,
    #[command(flatten)]
    input: InputArgs,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t, conflicts_with_all = ["json", "jsonl"], help_heading = "Output")]
    format: Format,
    /// Print no summary or progress
    #[arg(short, long, help_heading = "Output")]
    quiet: bool,
    #[command(flatten)]
    json: FormatArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    counting: CountingArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Exit status")]
struct GateArgs {
    /// Exit with 1 on a finding of this severity or above: `advice`, `warning` or `error` [default: error]
    #[arg(long, value_name = "SEVERITY")]
    fail_on: Option<Severity>,
    /// Exit with 1 if a prompt has more tokens than this
    #[arg(long, value_name = "TOKENS")]
    max_tokens: Option<usize>,
    /// Exit with 1 if a prompt scores less than this, from 0 to 100
    #[arg(long, value_name = "SCORE", value_parser = clap::value_parser!(u8).range(..=i64::from(config::BEST_SCORE)))]
    min_score: Option<u8>,
    /// Exit with 1 if an agent always loads more tokens than this, with imports; see `hone context`
    #[arg(long, value_name = "TOKENS")]
    max_context_tokens: Option<usize>,
    /// Report only the findings that this file does not hold
    #[arg(long, value_name = "FILE", conflicts_with = "jsonl")]
    baseline: Option<PathBuf>,
    /// First write the present findings to that file
    #[arg(long, requires = "baseline", conflicts_with_all = ["fix", "diff"])]
    update_baseline: bool,
    /// Exit with 0 whatever is found; 2 still means that something could not run
    #[arg(long)]
    exit_zero: bool,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// Each finding with its source
    #[default]
    Full,
    /// A line for each finding
    Concise,
    /// The same as --json
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

pub(super) fn run(args: Args, config: &ConfigFiles) -> Result<Status> {
    let GateArgs { fail_on, max_tokens, min_score, max_context_tokens, baseline, update_baseline, exit_zero } =
        args.gates;
    let Layer { encoding, model, .. } = args.counting.into_layer()?;
    let flags =
        Layer { fail_on, max_tokens, min_score, max_context_tokens, encoding, model, ..args.rules.into_layer() };
    if args.json.jsonl && flags.select.as_ref().is_some_and(|rules| rules.contains(&Rule::MissingPath)) {
        output::warn("`missing-path` does not run with --jsonl, since a record belongs to no project");
    }
    let resolver = Resolver::new(config, args.json.over(args.unsafe_fixes.over(args.strict.over(flags))))?;
    let names_nothing = args.input.names_nothing();
    let mut baseline = baseline.map(|path| Baseline::open(path, update_baseline)).transpose()?;
    let (mut inputs, imported) = args.input.resolve_with_imports(&resolver, !args.json.jsonl)?;
    let excuse = |status| if exit_zero && status == Status::Failed { Status::Fine } else { status };
    if args.json.jsonl {
        let stream = Stream { inputs: &inputs, resolver: &resolver, format: args.json, quiet: args.quiet };
        let status = stream.answer(|text, settings| {
            let checked = Checked::new(text, settings)?;
            let status = status_of(&checked, settings);
            Ok((checked, status))
        });
        return status.map(excuse);
    }

    let writes = args.fix && !args.diff;
    ensure!(!writes || inputs.are_files(), "--fix needs a file; `hone refine` prints the fixed text");
    ensure!(baseline.is_none() || inputs.are_files(), "--baseline needs files");
    let unread = std::mem::take(&mut inputs.unread);
    // Two names for one file would double its findings, and race to fix it.
    if !inputs.is_one_search {
        inputs.sources = without_repeats(inputs.sources, |source| source.path().filter(|_| source.part().is_none()));
    }
    let searched = std::mem::take(&mut inputs.folders);
    let is_unread = |source: &mut Source| {
        // One that is missing gets its error.
        !writes && source.path().is_some_and(|path| !kind::is_checkable(path) && (path.is_file() || source.is_stdin()))
    };
    let skipped = inputs
        .sources
        .extract_if(.., is_unread)
        .map(|source| output::warn(format_args!("{}: {NOT_READ}", source.name())));
    let has_skipped = skipped.count() > 0;
    inputs.several |= has_skipped;
    let format = if args.json.json { Format::Json } else { args.format };
    let for_checking = |source: &Source, settings: Settings| {
        let is_imported = source.path().is_some_and(|path| imported.iter().any(|file| file == path));
        if is_imported { settings.for_import() } else { settings }
    };
    let batch = Batch::reading(inputs, Reading::Strings, &resolver)?.adjusting(for_checking);
    let batch = if writes { batch.admitting(kind::ensure_writable) } else { batch };
    let mut is_big = false;
    let mut results = batch.run_together(|mut prompts| {
        is_big = prompts.len() > summary::MAX_LISTED_PROMPTS;
        prompts.iter_mut().for_each(|prompt| prompt.settings.is_measured = format == Format::Json || !is_big);
        let results = if writes {
            checking::fix(prompts, &searched)
        } else {
            let results = checking::check(&prompts, &searched);
            prompts.into_iter().zip(results).collect()
        };
        let unless_forgotten = |(prompt, result): (Prompt, Result<Checked>)| {
            // A CI step that forgot its `.` would otherwise pass for ever.
            let is_forgotten = names_nothing && prompt.text.trim().is_empty();
            (prompt, if is_forgotten { Err(anyhow!(NOTHING_NAMED)) } else { result })
        };
        results.into_iter().map(unless_forgotten).collect()
    });
    results.has_gaps |= has_skipped;

    if let Some(baseline) = &mut baseline {
        if update_baseline {
            results.by_file().iter().for_each(|file| baseline.record(file));
            baseline.save()?;
        }
        results.successes_mut().for_each(|(prompt, checked)| baseline.drop_known(prompt, checked));
    }

    output::tolerate_closed_pipe(print(&results, format, args.diff, &resolver).map(|()| {
        if !args.quiet && !matches!(format, Format::Json | Format::Sarif) {
            output::tell(summary::render(&results, &unread, baseline.map_or(0, |baseline| baseline.known), is_big));
        }
    }))?;
    let statuses = results.successes().map(|(prompt, checked)| status_of(checked, &prompt.settings));
    let status = statuses.fold(results.status(), Status::max);
    // The process ends here, and freeing each prompt would only delay that.
    std::mem::forget(results);
    Ok(excuse(status))
}

fn status_of(checked: &Checked, settings: &Settings) -> Status {
    if checked.fails(settings) { Status::Failed } else { Status::Fine }
}

fn print(results: &Results<Checked>, format: Format, diff: bool, resolver: &Resolver) -> Result<()> {
    match format {
        _ if diff => terminal::print_diffs(results),
        Format::Full => terminal::print_full(results),
        Format::Concise => terminal::print_concise(results),
        Format::Json => results.print_json(),
        Format::Github => output::print_exact(github::annotations(results, resolver.here()).as_bytes()),
        Format::Sarif => output::print_json(&sarif::log(results, resolver.here())),
    }
}
