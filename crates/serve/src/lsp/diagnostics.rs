//! What stands in a document unasked: its diagnostics, and a lens above each prompt.

use lsp_types::{
    CodeLens, Command, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString, Range,
};
use prompthone_core::{Finding, Related, Severity};
use prompthone_project::text::{counted, visible, visible_lines};

use super::document::Document;
use super::workspace::Outcome;

pub(super) fn all(document: &Document) -> Vec<Diagnostic> {
    let error = |start, code, message| diagnostic(document.text.rest_of_line(start), Severity::Error, code, message);
    let mut all = Vec::new();
    match &document.outcome {
        Some(Outcome::Checked(file)) => {
            for (start, checked) in file.prompts() {
                all.extend(checked.report.findings.iter().map(|finding| of_finding(document, finding)));
                all.extend(checked.failed_gates.iter().map(|it| error(start, Some(it.gate), visible(&it.message))));
            }
        }
        Some(Outcome::Unreadable(cause) | Outcome::Misconfigured { cause, holds_prompt: true }) => {
            all.push(error(0, None, not_checked(cause)));
        }
        _ => {}
    }
    all
}

pub(super) fn not_checked(cause: &str) -> String {
    format!("not checked: {}", visible_lines(cause.trim_end()))
}

pub(super) fn of_finding(document: &Document, finding: &Finding) -> Diagnostic {
    let related = |other: &Related| DiagnosticRelatedInformation {
        location: Location::new(document.uri.clone(), document.text.range(other.start..other.end)),
        message: visible(&other.message),
    };
    let range = document.text.range(finding.start..finding.end);
    Diagnostic {
        related_information: (!finding.related.is_empty()).then(|| finding.related.iter().map(related).collect()),
        ..diagnostic(range, finding.severity, Some(finding.rule.name()), visible(&finding.message))
    }
}

fn diagnostic(range: Range, severity: Severity, code: Option<&str>, message: String) -> Diagnostic {
    let severity = match severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        _ => DiagnosticSeverity::INFORMATION,
    };
    let code = code.map(|code| NumberOrString::String(code.to_owned()));
    Diagnostic::new(range, Some(severity), code, Some("hone".to_owned()), message, None, None)
}

pub(super) fn lenses(document: &Document) -> Vec<CodeLens> {
    let prompts = document.file().into_iter().flat_map(|file| file.prompts());
    let lenses = prompts.map(|(start, checked)| {
        let (about, tokens, score) =
            (checked.basis.qualifier(), counted(checked.tokens, "token"), &checked.report.score);
        let title = format!("{about}{tokens} · score {} of 100, {}", score.total, score.band);
        // Without a command's name it is a label.
        let command = Some(Command::new(title, String::new(), None));
        CodeLens { range: document.text.rest_of_line(start), command, data: None }
    });
    lenses.collect()
}
