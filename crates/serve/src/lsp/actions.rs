//! Quick fixes, "disable here" and fix-all.

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier,
    TextDocumentEdit, WorkspaceEdit,
};
use prompthone_core::{Edit, Fix, Safety};
use prompthone_project::text::visible;

use super::client::Client;
use super::diagnostics;
use super::document::Document;

pub(super) const QUICK_FIX: &str = "quickfix";
pub(super) const FIX_ALL: &str = "source.fixAll.hone";
/// An offer may take another check of the file to prove.
const MOST_FINDINGS: usize = 8;

pub(super) fn offered(document: &Document, params: &CodeActionParams, client: &Client) -> Vec<CodeAction> {
    let Some(file) = document.file() else { return Vec::new() };
    let action = |kind, title, edits: &[Edit]| CodeAction {
        title,
        kind: Some(CodeActionKind::new(kind)),
        edit: Some(workspace_edit(document, edits, client)),
        ..CodeAction::default()
    };
    let quick_fix = |finding, title, edits: &[Edit]| CodeAction {
        diagnostics: Some(vec![diagnostics::of_finding(document, finding)]),
        ..action(QUICK_FIX, title, edits)
    };
    let mut actions = Vec::new();
    if is_asked(QUICK_FIX, params) {
        let mut findings = file.findings_at(document.text.span(params.range));
        findings.truncate(MOST_FINDINGS);
        for &finding in &findings {
            actions.extend(file.fixes(finding).into_iter().map(|fix| {
                let is_preferred = Some(fix.safety == Safety::Safe);
                CodeAction { is_preferred, ..quick_fix(finding, title(fix), &fix.edits) }
            }));
        }
        let mut offered = Vec::new();
        for finding in findings {
            if let Some(silencing) = file.silencing(finding).filter(|silencing| !offered.contains(silencing)) {
                actions.push(quick_fix(finding, silencing.title.clone(), &silencing.edits));
                offered.push(silencing);
            }
        }
    }
    if is_asked(FIX_ALL, params) && !file.safe_edits().is_empty() {
        actions.push(action(FIX_ALL, "Apply all safe fixes".to_owned(), file.safe_edits()));
    }
    actions
}

/// A kind stands for those below it, as `source` does for `source.fixAll.hone`.
fn is_asked(kind: &str, params: &CodeActionParams) -> bool {
    let covers = |asked: &CodeActionKind| {
        asked.as_str().is_empty() || format!("{kind}.").starts_with(&format!("{}.", asked.as_str()))
    };
    params.context.only.as_ref().is_none_or(|only| only.is_empty() || only.iter().any(covers))
}

fn title(fix: &Fix) -> String {
    visible(&fix.title) + if fix.safety == Safety::Safe { "" } else { " (unsafe)" }
}

/// With the version where it can be given, so that the client refuses an edit for a text that has since changed.
fn workspace_edit(document: &Document, edits: &[Edit], client: &Client) -> WorkspaceEdit {
    let edits = edits.iter().map(|edit| document.text.edit(edit));
    if !client.takes_versioned_edits {
        return WorkspaceEdit::new([(document.uri.clone(), edits.collect())].into());
    }
    let text_document = OptionalVersionedTextDocumentIdentifier::new(document.uri.clone(), document.version);
    let change = TextDocumentEdit { text_document, edits: edits.map(OneOf::Left).collect() };
    WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(vec![change])), ..WorkspaceEdit::default() }
}
