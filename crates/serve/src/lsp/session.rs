//! The time between `initialize` and `shutdown`. Messages come first, and checks fill the pauses, so a version that
//! has been typed over is neither checked nor reported on.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use anyhow::Result;
use lsp_types::{
    CodeActionParams, CodeLensParams, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, HoverParams, MessageType, PublishDiagnosticsParams, ShowMessageParams, Url,
};
use prompthone_project::config::ConfigFiles;
use prompthone_project::memory::forget_projects;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::client::Client;
use super::document::Document;
use super::inbox::Inbox;
use super::lookout::Lookout;
use super::text::Text;
use super::wire::{Message, Outbox, Refusal};
use super::workspace::{Outcome, Workspace};
use super::{actions, diagnostics, hover};

const PUBLISH: &str = "textDocument/publishDiagnostics";

pub(super) struct Session<'a, 'o> {
    inbox: &'a mut Inbox,
    outbox: &'a mut Outbox<'o>,
    workspace: Workspace,
    documents: BTreeMap<Url, Document>,
    lookout: Lookout,
    client: Client,
}

impl<'a, 'o> Session<'a, 'o> {
    pub(super) fn new(
        config: &ConfigFiles,
        initialize: &Value,
        client: Client,
        inbox: &'a mut Inbox,
        outbox: &'a mut Outbox<'o>,
    ) -> Result<Self> {
        let (workspace, lookout) = (Workspace::new(config, initialize)?, Lookout::new(client.watches_files));
        Ok(Self { inbox, outbox, workspace, documents: BTreeMap::new(), lookout, client })
    }

    /// Gives the id of the `shutdown` request, or `None` if the client leaves without one.
    pub(super) fn serve(mut self) -> Result<Option<Value>> {
        loop {
            let patience = if self.documents.values().any(|document| document.is_pending) {
                Some(Duration::ZERO)
            } else {
                self.lookout.end_look();
                (!self.documents.is_empty()).then(|| self.lookout.time_to_next_look())
            };
            let Some(message) = self.inbox.next(patience) else {
                self.work()?;
                continue;
            };
            self.lookout.hear_client();
            match message {
                Message::Exit => return Ok(None),
                Message::Request { id, method, .. } if method == "shutdown" => return Ok(Some(id)),
                Message::Request { id, method, params } => {
                    let answer = catch_unwind(AssertUnwindSafe(|| self.answer(&method, params)));
                    self.outbox.reply(&id, answer.unwrap_or_else(|_| Err(Refusal::internal())))?;
                }
                Message::Refused { id, refusal } => self.outbox.reply(&id, Err(refusal))?,
                Message::Notification { method, params } => self.take_note(&method, params)?,
            }
        }
    }

    fn take_note(&mut self, method: &str, params: Value) -> Result<()> {
        match method {
            "initialized" => {
                if let Some(watch) = self.client.watch_request() {
                    self.outbox.request("client/registerCapability", Some(watch))?;
                }
            }
            "textDocument/didOpen" => {
                let Some(DidOpenTextDocumentParams { text_document: opened }) = noted(params) else { return Ok(()) };
                let text = Text::new(opened.text, self.client.unit);
                self.documents.insert(opened.uri.clone(), Document::new(opened.uri, opened.version, text));
                // Its project may not have been looked at for a long time.
                self.lookout.hear_of_change();
            }
            "textDocument/didChange" => {
                if let Some(DidChangeTextDocumentParams { text_document: changed, content_changes }) = noted(params)
                    && let Some(document) = self.documents.get_mut(&changed.uri)
                {
                    document.change(changed.version, &content_changes);
                }
            }
            "textDocument/didClose" => {
                if let Some(DidCloseTextDocumentParams { text_document: closed }) = noted(params)
                    && self.documents.remove(&closed.uri).is_some()
                {
                    self.outbox.notify(PUBLISH, PublishDiagnosticsParams::new(closed.uri, Vec::new(), None))?;
                }
            }
            "workspace/didChangeWorkspaceFolders" => {
                self.workspace.change_folders(&params["event"]);
                self.lookout.hear_of_change();
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => self.lookout.hear_of_change(),
            _ => {}
        }
        Ok(())
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        match method {
            "initialize" => Err(Refusal::invalid("`initialize` comes only once")),
            "textDocument/codeAction" => {
                let params: CodeActionParams = parsed(params)?;
                self.about(&params.text_document.uri, |document, client| {
                    json!(actions::offered(document, &params, client))
                })
            }
            "textDocument/codeLens" => {
                let CodeLensParams { text_document, .. } = parsed(params)?;
                self.about(&text_document.uri, |document, _| json!(diagnostics::lenses(document)))
            }
            "textDocument/hover" => {
                let HoverParams { text_document_position_params: at, .. } = parsed(params)?;
                self.about(&at.text_document.uri, |document, client| {
                    json!(hover::at(document, at.position, client.shows_markdown))
                })
            }
            _ => Err(Refusal::unknown_method()),
        }
    }

    fn about(&mut self, uri: &Url, answer: impl FnOnce(&Document, &Client) -> Value) -> Result<Value, Refusal> {
        let Some(document) = self.documents.get_mut(uri) else { return Ok(Value::Null) };
        check(document, &self.workspace);
        if self.inbox.is_cancelled() {
            return Err(Refusal::cancelled());
        }
        // An answer may take more checks, and another document may have been checked in between.
        let _ = self.workspace.enter(uri);
        Ok(answer(document, &self.client))
    }

    /// Takes one step, so that the next message is seen soon.
    fn work(&mut self) -> Result<()> {
        if self.lookout.begin_look() {
            forget_projects();
            self.documents.values_mut().for_each(Document::outdate);
        }
        let pending = self.documents.values_mut().filter(|document| document.is_pending);
        // One that was edited goes first.
        let Some(document) = pending.min_by_key(|document| document.told.is_some()) else { return Ok(()) };
        if document.outcome.is_none() {
            check(document, &self.workspace);
            return Ok(());
        }
        let uri = document.uri.clone();
        self.report_fault(&uri)?;
        self.publish(&uri)
    }

    /// A broken configuration is told once, however many documents it stops.
    fn report_fault(&mut self, uri: &Url) -> Result<()> {
        let fault = match self.documents.get(uri).and_then(|document| document.outcome.as_ref()) {
            Some(Outcome::Misconfigured { cause, .. }) => Some(cause.clone()),
            _ => None,
        };
        if let Some(cause) = fault.as_ref().filter(|_| self.documents.values().all(|other| other.fault != fault)) {
            let message = format!("hone: prompts are {}", diagnostics::not_checked(cause));
            self.outbox.notify("window/showMessage", ShowMessageParams { typ: MessageType::ERROR, message })?;
        }
        self.documents.entry(uri.clone()).and_modify(|document| document.fault = fault);
        Ok(())
    }

    /// Of a version that the client knows, it hears only what has changed.
    fn publish(&mut self, uri: &Url) -> Result<()> {
        let Some(document) = self.documents.get_mut(uri) else { return Ok(()) };
        let (found, lenses) = (diagnostics::all(document), diagnostics::lenses(document));
        if document.told.as_ref().is_none_or(|(told, _)| *told != found) {
            let params = PublishDiagnosticsParams::new(uri.clone(), found.clone(), Some(document.version));
            self.outbox.notify(PUBLISH, params)?;
        }
        if self.client.refreshes_lenses && document.told.as_ref().is_some_and(|(_, told)| *told != lenses) {
            self.outbox.request("workspace/codeLens/refresh", None)?;
        }
        (document.told, document.is_pending) = (Some((found, lenses)), false);
        Ok(())
    }
}

fn check(document: &mut Document, workspace: &Workspace) {
    document.outcome.get_or_insert_with(|| {
        let checked = catch_unwind(AssertUnwindSafe(|| workspace.check(&document.uri, document.text.as_str())));
        checked.unwrap_or_else(|_| Outcome::Unreadable(Refusal::internal().message().to_owned()))
    });
}

/// The error names a field at most, since a value may be a prompt.
fn parsed<T: DeserializeOwned>(params: Value) -> Result<T, Refusal> {
    serde_json::from_value(params).map_err(|error| {
        let cause = Some(error.to_string()).filter(|cause| cause.starts_with("missing field"));
        Refusal::bad_params(cause.unwrap_or_else(|| "a parameter has the wrong type or value".to_owned()))
    })
}

/// A notification gets no reply, so its fault goes to the log.
fn noted<T: DeserializeOwned>(params: Value) -> Option<T> {
    parsed(params).inspect_err(|refusal| tracing::warn!("a notification was dropped: {}", refusal.message())).ok()
}
