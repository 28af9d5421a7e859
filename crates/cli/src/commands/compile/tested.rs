//! `hone compile --cases`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use prompthone_core::CompileOptions;
use prompthone_core::internal::outline;
use prompthone_lab::testing::{Caller, Suite, Testing, Version};
use prompthone_project::encoding::Charset;
use prompthone_project::files::read::plain_cause;
use prompthone_project::prompt::Prompt;
use prompthone_project::results::compile::Compiled;
use prompthone_project::settings::Resolver;
use prompthone_project::text::visible;
use prompthone_serve::compiler::Compiler;
use serde::Serialize;

use super::{html, pruning, report};
use crate::cases::{self, CallArgs, NO_PROVIDER, percent};
use crate::output;
use crate::prompt_output::print_version;
use crate::status::Status;

#[derive(clap::Args)]
#[command(next_help_heading = "Testing")]
pub(super) struct TestArgs {
    /// Test the candidates against the original on these cases, as `hone test` does
    #[arg(long, value_name = "FILE", conflicts_with_all = ["jsonl", "stage", "use_candidate"])]
    pub(super) cases: Option<PathBuf>,
    /// Also search for sentences that the cases do not need
    #[arg(long, requires = "cases")]
    prune: bool,
    /// How far the pass rate may fall and still be `no-worse`
    #[arg(long, value_name = "POINTS", default_value_t = 5.0, value_parser = percent, requires = "cases")]
    margin: f64,
    /// Also have the model judge the unchecked instructions and each case's `rubric`
    #[arg(long, requires = "cases")]
    judge: bool,
    /// Also write a report to this .html file
    #[arg(long, value_name = "FILE", requires = "cases")]
    report: Option<PathBuf>,
    #[command(flatten)]
    calls: CallArgs,
}

#[derive(Serialize)]
pub(super) struct Tested {
    #[serde(flatten)]
    pub(super) compiled: Compiled,
    #[serde(flatten)]
    pub(super) testing: Testing,
    #[serde(skip)]
    provider_failed: bool,
}

pub(super) struct Run<'r> {
    pub(super) args: &'r TestArgs,
    pub(super) compiler: &'r Compiler,
    pub(super) resolver: &'r Resolver<'r>,
    pub(super) charset: Option<Charset>,
    pub(super) json: bool,
    pub(super) quiet: bool,
}

impl Run<'_> {
    pub(super) fn start(&self, prompt: &Prompt, supplied: &[String], cases: &Path) -> Result<Status> {
        let name = |path: &Path| visible(&path.display().to_string());
        if let Some(path) = &self.args.report {
            let is_page = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("html"));
            ensure!(is_page, "{}: the name of a report must end in .html", name(path));
            cases::admit_report(path, prompt.file.source.path().into_iter().chain([cases]))
                .with_context(|| name(path))?;
        }
        let tested = self.test(prompt, self.compiler.options(supplied, &prompt.settings), cases)?;
        if let Some(path) = &self.args.report {
            std::fs::write(path, html::render(&tested, &prompt.text))
                .map_err(plain_cause)
                .with_context(|| name(path))?;
        }
        if self.json {
            output::print_json(&tested)?;
        } else {
            let tell = |text: String| (!self.quiet).then(|| output::tell(text));
            tell(report::before_prompt(&tested.compiled, &pruning::render(&tested, &prompt.text)));
            print_version(prompt, &tested.compiled.compilation.prompt)?;
            tell(report::after_prompt(&tested.compiled.compilation));
        }
        match tested.testing.stopped.map(|cause| anyhow!("the tests stopped early: {cause}")) {
            Some(error) if tested.provider_failed => return Err(error),
            Some(warning) => output::warn(visible(&warning.to_string())),
            None => {}
        }
        Ok(Status::Fine)
    }

    fn test(&self, prompt: &Prompt, options: CompileOptions, cases: &Path) -> Result<Tested> {
        let Self { args, compiler, .. } = self;
        let engine = |options: &CompileOptions| compiler.run_engine(&prompt.text, options, &prompt.settings);
        let original = engine(&options)?.candidates.swap_remove(0);
        ensure!(!original.text.trim().is_empty(), "the prompt is empty");
        let versions = [Version { name: prompt.label(), text: original.text, tokens: original.tokens }];
        let file = cases::read(cases, self.charset, self.resolver)?;
        let suite = Suite::new(&versions, &file, &prompt.settings.grade_options(), args.judge)?;
        cases::warn_of_unused_columns(&suite, &file);
        if args.prune {
            suite.require_expectations().with_context(|| file.name.clone())?;
        }
        let outline = args.prune.then(|| outline(&prompt.text, &options)).transpose()?;
        let bar = progress(self.quiet);
        compiler.models.as_ref().context(NO_PROVIDER)?.run(async |models| {
            let caller = Caller::new(models, args.calls.options(false)).await?;
            let run = suite.compile(&caller, (options, &engine), outline, args.margin, &|| bar.inc(1)).await;
            bar.finish_and_clear();
            cases::warn_of_cache(&caller);
            let (compilation, testing, notes) = run?;
            let compiled = compiler.finish(compilation, notes, &prompt.settings)?;
            Ok(Tested { compiled, testing, provider_failed: caller.has_failed() })
        })
    }
}

/// A search does not know how many answers it will take.
fn progress(quiet: bool) -> ProgressBar {
    if quiet || !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{spinner} {pos} answers graded in {elapsed}")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    let bar = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
    bar.tick();
    bar
}
