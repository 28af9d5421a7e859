//! Findings and failed gates in one shape, for the formats that list both alike.

use std::ops::Range;
use std::path::{Path, PathBuf};

use prompthone_core::Severity;
use prompthone_project::files::walk::repository_root;
use prompthone_project::prompt::Prompt;
use prompthone_project::results::check::Checked;
use prompthone_project::source::Source;
use prompthone_project::text::visible;

pub(super) struct Problem<'a> {
    /// The name of a rule or a gate.
    pub(super) name: &'static str,
    pub(super) severity: Severity,
    pub(super) message: &'a str,
    pub(super) hint: Option<&'a str>,
    /// A gate is about the whole prompt, and is put at its start.
    pub(super) region: Region,
    pub(super) related: Vec<(Region, &'a str)>,
}

/// Lines and columns start at 1, and columns count characters.
pub(super) struct Region {
    pub(super) bytes: Range<usize>,
    pub(super) line: usize,
    pub(super) column: usize,
    pub(super) end_line: usize,
    /// Just after the last character.
    pub(super) end_column: usize,
}

impl Region {
    fn new(text: &str, bytes: Range<usize>, line: usize, column: usize) -> Self {
        let spanned = text.get(bytes.clone()).unwrap_or_default().trim_end_matches(['\r', '\n']);
        let breaks = spanned.matches('\n').count();
        let on_last_line = spanned.chars().rev().take_while(|&c| c != '\n').filter(|&c| c != '\u{feff}').count();
        let end_column = on_last_line + if breaks == 0 { column } else { 1 };
        Self { bytes, line, column, end_line: line + breaks, end_column }
    }
}

impl Problem<'_> {
    /// The message with the other places and the hint, on one line.
    pub(super) fn in_one_line(&self) -> String {
        let related = self.related.iter().map(|(region, message)| format!(" (line {}: {message})", region.line));
        let hint = self.hint.map(|hint| format!("; {hint}"));
        visible(&std::iter::once(self.message.to_owned()).chain(related).chain(hint).collect::<String>())
    }
}

pub(super) fn list<'a>(prompt: &'a Prompt, checked: &'a Checked) -> impl Iterator<Item = Problem<'a>> {
    let text = &*prompt.file.text;
    let findings = checked.report.findings.iter().map(move |finding| Problem {
        name: finding.rule.name(),
        severity: finding.severity,
        message: &finding.message,
        hint: finding.hint.as_deref(),
        region: Region::new(text, finding.start..finding.end, finding.line, finding.column),
        related: (finding.related.iter())
            .map(|other| (Region::new(text, other.start..other.end, other.line, other.column), &*other.message))
            .collect(),
    });
    let ((line, column), start) = (prompt.position(), prompt.span().start);
    findings.chain(checked.failed_gates.iter().map(move |failed| Problem {
        name: failed.gate,
        severity: Severity::Error,
        message: &failed.message,
        hint: None,
        region: Region::new("", start..start, line, column),
        related: Vec::new(),
    }))
}

/// The file as a code host names it: from the root of the repository, and behind any symlink. It is absolute if it
/// lies in no repository and outside the current folder.
pub(super) fn repository_path(source: &Source, here: &Path) -> Option<PathBuf> {
    let real = source.path()?.canonicalize().ok()?;
    // The repository around the current folder comes first, as it may hold the file in a submodule.
    let roots = [repository_root(here), repository_root(&real), Some(here)];
    Some(roots.into_iter().flatten().find_map(|root| real.strip_prefix(root).ok()).unwrap_or(&real).to_owned())
}
