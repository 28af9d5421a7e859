//! The Model Context Protocol, over standard input and output.

mod handler;
mod incoming;
mod tools;
mod transport;

use std::error::Error;
use std::io;

use anyhow::{Context, Result};
use prompthone_lab::Models;
use prompthone_project::settings::Settings;
use rmcp::ServiceExt;
use rmcp::service::{QuitReason, ServerInitializeError};

use self::handler::Handler;
use self::transport::Stdio;

/// Serves until the client closes standard input.
pub fn run(settings: Settings, models: Option<Models>) -> Result<()> {
    let handler = Handler::new(settings, models)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().context("cannot start threads")?;
    let served = runtime.block_on(serve(handler));
    // Whatever still runs has no client left.
    runtime.shutdown_background();
    served
}

async fn serve(handler: Handler) -> Result<()> {
    let service = match handler.serve(Stdio::open().context("cannot start threads")?).await {
        Ok(service) => service,
        Err(ServerInitializeError::ConnectionClosed(_)) => return Ok(()),
        Err(ServerInitializeError::TransportError { error, .. }) if is_closed_pipe(&*error.error) => return Ok(()),
        Err(error) => return Err(error).context("cannot begin an MCP session"),
    };
    match service.waiting().await {
        Err(error) | Ok(QuitReason::JoinError(error)) => Err(error).context("the MCP session failed"),
        Ok(_) => Ok(()),
    }
}

fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
