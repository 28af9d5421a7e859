//! A file that the editor has open.

use lsp_types::{CodeLens, Diagnostic, TextDocumentContentChangeEvent, Url};
use prompthone_project::editing::OpenFile;

use super::text::Text;
use super::workspace::Outcome;

pub(super) struct Document {
    pub(super) uri: Url,
    pub(super) version: i32,
    pub(super) text: Text,
    /// `None` from a change, here or on disk, up to the next check.
    pub(super) outcome: Option<Outcome>,
    /// What the client was last told of this version.
    pub(super) told: Option<(Vec<Diagnostic>, Vec<CodeLens>)>,
    /// Whether the client is yet to hear of the outcome.
    pub(super) is_pending: bool,
    /// What was wrong with its settings at the last check.
    pub(super) fault: Option<String>,
}

impl Document {
    pub(super) fn new(uri: Url, version: i32, text: Text) -> Self {
        Self { uri, version, text, outcome: None, told: None, is_pending: true, fault: None }
    }

    pub(super) fn change(&mut self, version: i32, changes: &[TextDocumentContentChangeEvent]) {
        self.text.change(changes);
        (self.version, self.told) = (version, None);
        self.outdate();
    }

    pub(super) fn outdate(&mut self) {
        (self.outcome, self.is_pending) = (None, true);
    }

    pub(super) fn file(&self) -> Option<&OpenFile> {
        match &self.outcome {
            Some(Outcome::Checked(file)) => Some(file),
            _ => None,
        }
    }
}
