//! The HTTP API. A request passes `connections`, `routes` and `access`, and is answered by `pipeline`.

mod access;
mod app;
mod body;
mod cache;
mod connections;
mod limits;
mod metrics;
mod model_calls;
mod openapi;
mod page;
mod pipeline;
mod rate_limit;
mod reply;
mod routes;
mod signals;
mod status;
mod workers;

use std::net::SocketAddr;

use anyhow::{Context, Result};
use tokio::net::TcpListener;

pub use self::access::{Access, token_from_environment};
pub use self::app::App;
pub use self::limits::Limits;
use self::signals::StopSignals;

/// Serves until a signal asks for the end. `announce` is given the address once it takes connections.
pub fn run(address: SocketAddr, app: App, announce: impl FnOnce(SocketAddr) -> Result<()>) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build().context("cannot start threads")?;
    let served = runtime.block_on(async {
        // Before the address is announced, as whoever reads it may signal at once.
        let signals = StopSignals::listen().context("cannot listen for signals")?;
        let listener = TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
        let limits = app.limits;
        let router = routes::router(app)?;
        announce(listener.local_addr()?)?;
        connections::serve(listener, router, limits, signals).await;
        Ok(())
    });
    // Whatever still runs has no client left.
    runtime.shutdown_background();
    served
}
