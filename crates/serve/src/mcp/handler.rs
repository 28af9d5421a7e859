//! Answers a client's requests.

use std::sync::Arc;

use prompthone_lab::Models;
use prompthone_project::record::Record;
use prompthone_project::settings::Settings;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, JsonObject, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;

use super::tools::{self, Tool};
use crate::operations::{Failure, Json, Operation, Progress};

const INSTRUCTIONS: &str = "Tools for prompts that will be reused, such as system prompts, skills and AGENTS.md, in \
    English and Turkish. They take a prompt's text, never a path, and read and write no files.";

/// Each call has a thread. Further calls wait their turn.
const MAX_CALLS_AT_ONCE: usize = 16;

pub(super) struct Handler {
    tools: Vec<Tool>,
    settings: Settings,
    models: Option<Arc<Models>>,
    turns: Arc<Semaphore>,
}

impl Handler {
    pub(super) fn new(settings: Settings, models: Option<Models>) -> anyhow::Result<Self> {
        let tools = tools::all(models.is_some())?;
        Ok(Self { tools, settings, models: models.map(Arc::new), turns: Arc::new(Semaphore::new(MAX_CALLS_AT_ONCE)) })
    }

    fn operation(&self, name: &str) -> Result<&'static Operation, ErrorData> {
        let found = self.tools.iter().find(|tool| tool.listing.name == name);
        found.map(|tool| tool.operation).ok_or_else(|| {
            let names: Vec<&str> = self.tools.iter().map(|tool| &*tool.listing.name).collect();
            ErrorData::invalid_params(format!("unknown tool `{name}`; expected one of {}", names.join(", ")), None)
        })
    }

    /// Works on a thread of its own, so that a cancellation can be read meanwhile. `None` if one came.
    async fn run(
        &self,
        operation: &'static Operation,
        arguments: JsonObject,
        cancelled: impl Future<Output = ()> + Send + 'static,
    ) -> Option<Result<Json, Failure>> {
        let turn = Arc::clone(&self.turns).acquire_owned().await;
        let (settings, models) = (self.settings.clone(), self.models.clone());
        let finished = spawn_blocking(move || {
            let _turn = turn;
            Handle::current().block_on(async {
                tokio::select! {
                    biased;
                    () = cancelled => None,
                    json = compute(operation, &arguments, &settings, models) => Some(json),
                }
            })
        });
        finished.await.unwrap_or(Some(Err(Failure::Internal)))
    }
}

async fn compute(
    operation: &Operation,
    arguments: &JsonObject,
    settings: &Settings,
    models: Option<Arc<Models>>,
) -> Result<Json, Failure> {
    let arguments = serde_json::to_vec(arguments)?;
    let record = Record::parse(&arguments).map_err(Failure::BadRequest)?;
    match operation.start(&record, &[], settings, models)? {
        Progress::Ready(json) => Ok(json),
        Progress::NeedsModel(call) => Ok(call.begin().await?.reply),
    }
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("prompthone", env!("CARGO_PKG_VERSION")).with_title("Prompthone"))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.iter().map(|tool| tool.listing.clone()).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let operation = self.operation(&request.name)?;
        let internal = |message| ErrorData::internal_error(message, None);
        let ended = self.run(operation, request.arguments.unwrap_or_default(), context.ct.cancelled_owned()).await;
        // The reply to a cancelled call is never sent.
        let result = match ended.ok_or_else(|| internal("cancelled"))? {
            Ok(json) => {
                CallToolResult::structured(serde_json::from_slice(&json).map_err(|_| internal("internal error"))?)
            }
            // A model sees a tool's error and can mend its call, but need not be shown a protocol error.
            Err(Failure::BadRequest(error) | Failure::Unprocessable(error)) => {
                CallToolResult::error(vec![ContentBlock::text(format!("{error:#}"))])
            }
            Err(Failure::Internal) => return Err(internal("internal error")),
        };
        Ok(result.into())
    }
}
