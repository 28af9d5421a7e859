//! `hone check`

use anyhow::Result;
use prompthone_core::{Report, Safety, Severity};

use crate::batch::{Batch, Results};
use crate::config::{ConfigArgs, Layer};
use crate::input::InputArgs;
use crate::jsonl::{FormatArgs, Stream};
use crate::output;
use crate::render::style::{GOOD, STRONG};
use crate::render::text::{counted, widest};
use crate::render::{diagnostic, score};
use crate::settings::{Resolver, RuleArgs, Settings, StrictArgs};
use crate::status::Status;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Exit with 1 on a finding of this severity or above: `advice`, `warning` or `error` [default: error]
    #[arg(long, value_name = "SEVERITY")]
    fail_on: Option<Severity>,
    #[command(flatten)]
    strict: StrictArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn run(args: Args, config: &ConfigArgs) -> Result<Status> {
    let inputs = args.input.resolve()?;
    let resolver = Resolver::new(config, args.strict.over(Layer { fail_on: args.fail_on, ..args.rules.into_layer() }))?;
    if args.format.jsonl {
        return Stream { inputs: &inputs, resolver: &resolver, format: args.format, quiet: false }.answer(
            |text, settings| {
                let report = settings.run(text, prompthone_core::check);
                let status = gate(&report, settings);
                Ok((report, status))
            },
        );
    }

    let results = Batch::new(inputs, &resolver)?
        .run_in_parallel(|prompt| Ok(prompt.settings.run(&prompt.text, prompthone_core::check)));
    output::tolerate_closed_pipe(if args.format.json { results.print_json() } else { print_reports(&results) })?;
    Ok(results.successes().map(|(prompt, report)| gate(report, &prompt.settings)).fold(results.status(), Status::max))
}

fn gate(report: &Report, settings: &Settings) -> Status {
    let failed = report.findings.iter().any(|finding| finding.severity >= settings.fail_on);
    if failed { Status::Failed } else { Status::Fine }
}

fn print_reports(results: &Results<Report>) -> Result<()> {
    for (prompt, report) in results.successes() {
        let name = prompt.source.name();
        for finding in &report.findings {
            output::print_styled(&format!("{}\n\n", diagnostic::with_fixes(&name, &prompt.text, finding)))?;
        }
    }
    if results.successes().next().is_some() {
        output::tell(format_args!("{}\n{}", tally(results), scores(results)));
    }
    Ok(())
}

fn tally(results: &Results<Report>) -> String {
    let findings = || results.successes().flat_map(|(_, report)| &report.findings);
    let total = findings().count();
    if total == 0 {
        return format!("{GOOD}No findings.{GOOD:#}");
    }
    let fixable = findings().filter(|finding| finding.fixes.iter().any(|fix| fix.safety == Safety::Safe)).count();
    let remedy = if fixable == 0 { String::new() } else { format!("; `hone refine` fixes {fixable}") };
    format!("{STRONG}{}{STRONG:#}{remedy}.", counted(total, "finding"))
}

fn scores(results: &Results<Report>) -> String {
    let width = widest(results.successes().map(|(prompt, _)| prompt.source.name()));
    results
        .successes()
        .map(|(prompt, report)| format!("{:width$}  score {}\n", prompt.source.name(), score::total(&report.score)))
        .collect()
}
