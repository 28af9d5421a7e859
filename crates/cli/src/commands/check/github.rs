//! `--format github`: workflow commands, which GitHub Actions shows as annotations.

use std::path::{MAIN_SEPARATOR, Path};

use prompthone_core::Severity;
use prompthone_project::results::check::Checked;
use prompthone_project::source::Source;
use prompthone_project::text::visible;

use super::problem::{self, Region};
use crate::batch::Results;
use crate::workflow_commands::{BRACKETED, BRACKETED_SHOWN};

pub(super) fn annotations(results: &Results<Checked>, here: &Path) -> String {
    let file_property = |source: &Source| {
        let path = problem::repository_path(source, here)?.to_string_lossy().replace(MAIN_SEPARATOR, "/");
        Some(format!(",file={}", escape(&path).replace(':', "%3A").replace(',', "%2C")))
    };
    let mut commands = String::new();
    for (prompt, checked) in results.successes() {
        let (name, file) = (prompt.file.source.name(), file_property(&prompt.file.source));
        for problem in problem::list(prompt, checked) {
            let level = match problem.severity {
                Severity::Error => "error",
                Severity::Warning => "warning",
                _ => "notice",
            };
            let place = file.as_ref().map(|file| format!("{file}{}", position(&problem.region))).unwrap_or_default();
            // The log shows only the message, so that names the place too.
            let message =
                format!("{name}:{}:{}: {}", problem.region.line, problem.region.column, problem.in_one_line());
            commands += &format!("::{level} title=hone ({}){place}::{}\n", problem.name, escape(&message));
        }
    }
    for (source, error) in results.failures() {
        let file = file_property(source).unwrap_or_default();
        commands += &format!("::error title=hone{file}::{}\n", escape(&format!("{error:#}")));
    }
    commands
}

/// GitHub takes columns only within one line, and its last column is inclusive.
fn position(Region { line, column, end_line, end_column, .. }: &Region) -> String {
    let last_column = (end_column - 1).max(*column);
    let columns = if line == end_line { format!(",col={column},endColumn={last_column}") } else { String::new() };
    format!(",line={line},endLine={end_line}{columns}")
}

fn escape(text: &str) -> String {
    visible(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).replace(BRACKETED, BRACKETED_SHOWN)
}
