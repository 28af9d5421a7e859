//! `hone test`

mod args;
mod dry_run;
mod figures;
mod html;
mod inputs;
mod junit;
mod markdown;
mod reports;
mod terminal;

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use prompthone_lab::BlockingModels;
use prompthone_lab::testing::{CallOptions, Caller, CaseFormat, Report, RunOptions, Suite, Verdict, Version, generate};
use prompthone_project::config::ConfigFiles;
use prompthone_project::counting;
use prompthone_project::files::write;
use prompthone_project::settings::Resolver;
use prompthone_project::text::{counted, visible};

pub(crate) use self::args::Args;
use self::reports::Reports;
use crate::cases::{self, NO_PROVIDER};
use crate::output;
use crate::status::Status;

pub(super) fn run(args: Args, config: &ConfigFiles) -> Result<Status> {
    let Args { input, verdict, calls, providers, output: printing, language, counting } = args;
    let mut layer = counting.into_layer()?;
    layer.language = language.into_layer().language;
    let resolver = Resolver::new(config, layer)?;
    let (versions, settings) = inputs::versions(&input, &resolver)?;
    let models = providers.blocking_models(&resolver)?;
    if let Some(count) = input.generate {
        let options = CallOptions { cache: None, ..calls.options() };
        return draft_cases(&models.context(NO_PROVIDER)?, options, &versions[0], count.into(), &input.cases);
    }

    let file = cases::read(&input.cases, input.encoding.input_encoding, &resolver)?;
    let suite = Suite::new(&versions, &file, &settings.grade_options(), verdict.judge)?;
    cases::warn_of_unused_columns(&suite, &file);
    let options = RunOptions { repeat: calls.repeat.into(), margin: verdict.margin };
    if calls.dry_run {
        let count = |text: &str| counting::count(&settings.counter, text);
        let caller = models.as_ref().and_then(|models| models.run(|models| Caller::new(models, calls.options())).ok());
        let forecast = suite.forecast(caller.as_ref(), &calls.options(), options.repeat, count)?;
        return dry_run::print(&forecast, &settings, calls.limits.max_calls, printing.is_json()).map(|()| Status::Fine);
    }

    let mut reports = Reports::new(&printing, &input, &versions)?;
    let bar = progress(suite.cases, printing.quiet);
    let report = models.context(NO_PROVIDER)?.run(async |models| {
        let caller = Caller::new(models, calls.options()).await?;
        let observe = |case: &_| {
            reports.observe(case);
            bar.inc(1);
        };
        let report = suite.run(&caller, options, observe).await;
        bar.finish_and_clear();
        cases::warn_of_cache(&caller);
        report
    })?;
    reports.write(&report)?;
    Ok(gate(&report, verdict.min_pass_rate, input.git.is_some() && versions.len() > 1))
}

/// A failed call may hide anything, so a run that has one cannot pass.
fn gate(report: &Report, min_pass_rate: Option<f64>, first_is_past: bool) -> Status {
    let mut status = Status::Fine;
    for version in report.versions.iter().skip(first_is_past.into()).filter(|version| version.total > 0) {
        if let Some(least) =
            min_pass_rate.filter(|least| 100.0 * (version.passed as f64) < least * version.total as f64)
        {
            output::tell(format_args!("{} is under the pass rate of {least}%\n", visible(&version.name)));
            status = Status::Failed;
        }
    }
    if report.comparisons.iter().any(|comparison| comparison.verdict == Verdict::Worse) {
        status = Status::Failed;
    }
    match figures::gap(report) {
        Some(gap) => {
            output::report_error(&anyhow::anyhow!(gap));
            Status::CouldNotRun
        }
        None => status,
    }
}

fn draft_cases(
    models: &BlockingModels,
    options: CallOptions,
    prompt: &Version,
    count: usize,
    path: &Path,
) -> Result<Status> {
    let name = visible(&path.display().to_string());
    ensure!(
        cases::format_of(path) == Some(CaseFormat::JsonLines),
        "{name}: --generate writes JSON lines, so the name must end in .jsonl"
    );
    ensure!(path.symlink_metadata().is_err(), "{name}: already exists, and --generate writes a new file");
    let lines = models.run(async |models| generate(&Caller::new(models, options).await?, &prompt.text, count).await)?;
    write::create(&std::path::absolute(path)?, &(lines.join("\n") + "\n")).with_context(|| name.clone())?;
    let short = if lines.len() < count { format!(" of the {count} asked for") } else { String::new() };
    output::tell(format_args!(
        "{name}: a model drafted {}{short}. Read and correct them before you test.\n",
        counted(lines.len(), "case")
    ));
    Ok(Status::Fine)
}

fn progress(cases: usize, quiet: bool) -> ProgressBar {
    if quiet || !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{bar:30} {pos} of {len} cases, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(cases as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.tick();
    bar
}
