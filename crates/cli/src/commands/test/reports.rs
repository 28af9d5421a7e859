//! Sends a run to standard output and to the files that were asked for.

use std::path::Path;

use anyhow::{Context, Result, bail};
use prompthone_lab::testing::{CaseResult, Report, Version};
use prompthone_project::files::read::plain_cause;
use prompthone_project::text::visible;

use super::args::{Format, OutputArgs, TestInputArgs};
use super::junit::Junit;
use super::{html, markdown, terminal};
use crate::{cases, output};

pub(super) struct Reports<'a> {
    args: &'a OutputArgs,
    files: Vec<(&'a Path, Format)>,
    versions: &'a [Version],
    /// The one report that lists every case, so it is kept only if it is wanted.
    junit: Option<Junit>,
}

impl<'a> Reports<'a> {
    /// Refuses a file before any call is spent.
    pub(super) fn new(args: &'a OutputArgs, input: &TestInputArgs, versions: &'a [Version]) -> Result<Self> {
        let file = |path: &'a Path| {
            cases::admit_report(path, input.prompts.iter().map(Path::new).chain([input.cases.as_path()]))?;
            anyhow::Ok((path, format_of(path)?))
        };
        let files = args.report.iter().map(|path| file(path).with_context(|| name(path)));
        let files: Vec<(&Path, Format)> = files.collect::<Result<_>>()?;
        let wants_junit = args.format() == Format::Junit || files.iter().any(|&(_, format)| format == Format::Junit);
        Ok(Self { args, files, versions, junit: wants_junit.then(|| Junit::new(versions)) })
    }

    pub(super) fn observe(&mut self, case: &CaseResult) {
        self.junit.iter_mut().for_each(|junit| junit.add(case));
    }

    pub(super) fn write(&self, report: &Report) -> Result<()> {
        output::tolerate_closed_pipe(match self.args.format() {
            Format::Json => output::print_json(report),
            format => output::print_styled(&self.render(report, format)?),
        })?;
        for &(path, format) in &self.files {
            std::fs::write(path, self.render(report, format)?).map_err(plain_cause).with_context(|| name(path))?;
        }
        Ok(())
    }

    fn render(&self, report: &Report, format: Format) -> Result<String> {
        Ok(match format {
            Format::Text if self.args.quiet => terminal::verdicts(report),
            Format::Text => terminal::render(report),
            Format::Json => serde_json::to_string(report)? + "\n",
            Format::Junit => self.junit.as_ref().map(|junit| junit.render(report)).transpose()?.unwrap_or_default(),
            Format::Markdown => markdown::render(report),
            Format::Html => html::render(report, self.versions),
        })
    }
}

fn format_of(path: &Path) -> Result<Format> {
    Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("html" | "htm") => Format::Html,
        Some("xml") => Format::Junit,
        Some("md") => Format::Markdown,
        Some("json") => Format::Json,
        _ => bail!("the name of a report must end in .html, .xml, .md or .json"),
    })
}

fn name(path: &Path) -> String {
    visible(&path.display().to_string())
}
