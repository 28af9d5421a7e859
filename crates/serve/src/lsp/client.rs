//! What the client can do, and what the server tells it that it can do itself.

use serde_json::{Value, json};

use super::actions::{FIX_ALL, QUICK_FIX};
use super::text::Unit;

pub(super) struct Client {
    pub(super) unit: Unit,
    pub(super) shows_markdown: bool,
    pub(super) takes_versioned_edits: bool,
    pub(super) refreshes_lenses: bool,
    pub(super) watches_files: bool,
}

impl Client {
    /// A capability that is missing or malformed counts as absent.
    pub(super) fn new(initialize: &Value) -> Self {
        let capability = |path: &str| initialize["capabilities"].pointer(path);
        let has = |path| capability(path) == Some(&Value::Bool(true));
        let list = |path| capability(path).and_then(Value::as_array).into_iter().flatten();
        let known_unit = |name: &Value| Unit::ALL.into_iter().find(|unit| name == unit.name());
        Self {
            unit: list("/general/positionEncodings").find_map(known_unit).unwrap_or(Unit::Utf16),
            shows_markdown: list("/textDocument/hover/contentFormat").any(|format| format == "markdown"),
            takes_versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            refreshes_lenses: has("/workspace/codeLens/refreshSupport"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
        }
    }

    /// The result of `initialize`.
    pub(super) fn greeting(&self) -> Value {
        json!({
            "serverInfo": {"name": "hone", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": self.unit.name(),
                "textDocumentSync": {"openClose": true, "change": lsp_types::TextDocumentSyncKind::INCREMENTAL, "save": true},
                "codeActionProvider": {"codeActionKinds": [QUICK_FIX, FIX_ALL]},
                "codeLensProvider": {},
                "hoverProvider": true,
                "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
            },
        })
    }

    /// The parameters of `client/registerCapability`. A prompt can name any file, so all are watched.
    pub(super) fn watch_request(&self) -> Option<Value> {
        let options = json!({"watchers": [{"globPattern": "**/*"}]});
        let watch = json!({"id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": options});
        self.watches_files.then(|| json!({"registrations": [watch]}))
    }
}
