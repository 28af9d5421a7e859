//! Standard input and output, as the SDK's transport.

use std::{io, thread};

use rmcp::RoleServer;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::transport::async_rw::AsyncRwTransport;
use tokio::io::{Empty, Stdout};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use super::incoming::{self, Incoming};

pub(super) struct Stdio {
    input: mpsc::Receiver<Incoming>,
    output: AsyncRwTransport<RoleServer, Empty, Stdout>,
    /// A task of its own, since the SDK drops a `receive` whenever it has something else to do.
    refusal_in_flight: Option<JoinHandle<io::Result<()>>>,
}

impl Stdio {
    pub(super) fn open() -> io::Result<Self> {
        let (sender, input) = mpsc::channel(1);
        thread::Builder::new().spawn(move || {
            let mut stdin = io::stdin().lock();
            while let Ok(Some(incoming)) = incoming::next(&mut stdin) {
                if sender.blocking_send(incoming).is_err() {
                    break;
                }
            }
        })?;
        let output = AsyncRwTransport::new(tokio::io::empty(), tokio::io::stdout());
        Ok(Self { input, output, refusal_in_flight: None })
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + Send + 'static {
        self.output.send(message)
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            if let Some(sending) = &mut self.refusal_in_flight {
                let sent = sending.await;
                self.refusal_in_flight = None;
                sent.ok()?.ok()?;
            }
            match self.input.recv().await? {
                Incoming::Message(message) => return Some(*message),
                Incoming::Refusal(reply) => self.refusal_in_flight = Some(tokio::spawn(self.output.send(*reply))),
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        self.output.close().await
    }
}
