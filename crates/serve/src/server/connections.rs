//! Accepts connections, bounds their number and their life, and drains them at the end.

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;

use super::limits::Limits;
use super::signals::StopSignals;

const SHUTDOWN_GRACE: Duration = Duration::from_secs(30);
const LINGER: Duration = Duration::from_secs(2);
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
const MAX_HEADER_BYTES: usize = 64 << 10;

pub(super) async fn serve(listener: TcpListener, router: Router, limits: Limits, mut signals: StopSignals) {
    let slots = Arc::new(Semaphore::new(limits.max_connections.get().into()));
    // Each connection holds a receiver, so the channel closes with the last of them.
    let stopping = watch::Sender::new(());
    loop {
        let accepted = tokio::select! {
            accepted = accept(&listener, &slots) => accepted,
            () = signals.next() => break,
        };
        match accepted {
            Ok((stream, slot)) => {
                let connection = converse(stream, router.clone(), limits.client_timeout(), stopping.subscribe());
                tokio::spawn(async move {
                    connection.await;
                    drop(slot);
                });
            }
            Err(error) => {
                // Most likely out of file descriptors, which trying again at once would not cure.
                tracing::warn!(%error, "cannot accept a connection");
                sleep(ACCEPT_PAUSE).await;
            }
        }
    }

    drop(listener);
    stopping.send_replace(());
    tracing::info!("stopping after the requests in flight");
    tokio::select! {
        () = stopping.closed() => {}
        () = signals.next() => tracing::warn!("stopping at once"),
        () = sleep(SHUTDOWN_GRACE) => tracing::warn!(connections = stopping.receiver_count(), "gave up waiting"),
    }
}

async fn accept(listener: &TcpListener, slots: &Arc<Semaphore>) -> io::Result<(TcpStream, OwnedSemaphorePermit)> {
    let slot = Arc::clone(slots).acquire_owned().await.map_err(io::Error::other)?;
    let (stream, _) = listener.accept().await?;
    Ok((stream, slot))
}

async fn converse(mut stream: TcpStream, router: Router, patience: Duration, mut stopping: watch::Receiver<()>) {
    // Without it, replies are only later.
    let _ = stream.set_nodelay(true);
    let ended = {
        let mut timed = TimeoutWriter::new(&mut stream);
        timed.set_timeout(Some(patience));
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(patience)
                .max_header_size(MAX_HEADER_BYTES)
                .max_buf_size(MAX_HEADER_BYTES)
                .serve_connection(TokioIo::new(Box::pin(timed)), TowerToHyperService::new(router))
        );
        tokio::select! {
            ended = connection.as_mut() => ended,
            _ = stopping.changed() => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        }
    };
    if let Err(error) = ended {
        tracing::debug!(%error, "connection ended");
        if !error.is_parse() {
            return;
        }
    }
    // Closing on a refused request that is still arriving resets the connection, and the client never sees why.
    drop(timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await);
}
