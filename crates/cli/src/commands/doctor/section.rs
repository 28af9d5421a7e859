//! One part of the report.

use std::fmt::Display;

use anyhow::Result;
use prompthone_project::text::visible_lines;
use serde::Serialize;

use crate::render::style::{BAD, CAUTION, FAINT, GOOD, STRONG};
use crate::render::text::widest;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Health {
    Ok,
    /// Not in use, which is no fault.
    Absent,
    Warning,
    /// Something does not work now.
    Problem,
}

#[derive(Serialize)]
struct Check {
    subject: String,
    health: Health,
    detail: String,
}

#[derive(Serialize)]
pub(super) struct Section {
    title: &'static str,
    checks: Vec<Check>,
}

impl Section {
    pub(super) fn new(title: &'static str) -> Self {
        Self { title, checks: Vec::new() }
    }

    pub(super) fn add(&mut self, subject: impl Display, health: Health, detail: impl Display) {
        self.checks.push(Check { subject: subject.to_string(), health, detail: detail.to_string() });
    }

    /// An error is a problem.
    pub(super) fn add_result(&mut self, subject: impl Display, result: Result<(Health, String)>) {
        let (health, detail) = result.unwrap_or_else(|error| (Health::Problem, format!("{error:#}")));
        self.add(subject, health, detail.trim_end());
    }

    pub(super) fn has_problem(&self) -> bool {
        self.checks.iter().any(|check| check.health == Health::Problem)
    }

    pub(super) fn render(&self) -> String {
        let width = widest(self.checks.iter().map(|check| &check.subject));
        let line = |Check { subject, health, detail }: &Check| {
            let (style, mark) = match health {
                Health::Ok => (GOOD, "ok"),
                Health::Absent => (FAINT, "-"),
                Health::Warning => (CAUTION, "warning"),
                Health::Problem => (BAD, "problem"),
            };
            let detail = visible_lines(detail).replace('\n', &format!("\n{:1$}", "", width + 13));
            format!("  {style}{mark:7}{style:#}  {subject:width$}  {detail}\n")
        };
        format!("{STRONG}{}{STRONG:#}\n{}", self.title, self.checks.iter().map(line).collect::<String>())
    }
}
