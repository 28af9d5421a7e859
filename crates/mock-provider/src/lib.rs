//! A scripted model provider on a free loopback port, for tests.
#![expect(clippy::unwrap_used, reason = "a test should fail when its server does")]

mod http;

use std::io::Read;
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::Duration;

pub use http::{Received, Response};

/// Only a test that is already failing waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A server that lives as long as the process.
pub struct MockProvider {
    url: String,
    log: Arc<(Mutex<Log>, Condvar)>,
}

#[derive(Default)]
struct Log {
    received: Vec<Received>,
    hang_ups: usize,
}

impl MockProvider {
    /// Gives these responses in turn, and then the last one again and again.
    pub fn script(responses: impl IntoIterator<Item = Response>) -> Self {
        let responses: Vec<Response> = responses.into_iter().collect();
        Self::start(move |number, _| responses[number.min(responses.len() - 1)].clone())
    }

    /// Calls `respond` with each request and its number from 0, on a thread for each.
    pub fn start(respond: impl Fn(usize, &Received) -> Response + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { url: format!("http://{}/v1", listener.local_addr().unwrap()), log: Arc::default() };
        let (log, respond) = (Arc::clone(&server.log), Arc::new(respond));
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (log, respond) = (Arc::clone(&log), Arc::clone(&respond));
                thread::spawn(move || serve(stream, &log, &*respond));
            }
        });
        server
    }

    /// The base URL.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Every request so far.
    pub fn received(&self) -> Vec<Received> {
        self.log.0.lock().unwrap().received.clone()
    }

    /// Blocks until this many requests have come.
    pub fn wait_for_requests(&self, count: usize) {
        self.wait(|log| log.received.len() >= count);
    }

    /// Blocks until this many clients have given up on a [`Response::silence`].
    pub fn wait_for_hang_ups(&self, count: usize) {
        self.wait(|log| log.hang_ups >= count);
    }

    fn wait(&self, done: impl Fn(&Log) -> bool) {
        let waited = self.log.1.wait_timeout_while(self.log.0.lock().unwrap(), PATIENCE, |log| !done(log)).unwrap().1;
        assert!(!waited.timed_out(), "the mock provider waited in vain");
    }
}

fn serve(
    mut stream: TcpStream,
    (log, changed): &(Mutex<Log>, Condvar),
    respond: &dyn Fn(usize, &Received) -> Response,
) {
    let Some(request) = Received::read(&stream) else { return };
    let number = {
        let received = &mut log.lock().unwrap().received;
        received.push(request.clone());
        received.len() - 1
    };
    changed.notify_all();
    if !respond(number, &request).write(&mut stream) {
        // Returns once the client has closed its end.
        let _ = stream.read(&mut [0]);
        log.lock().unwrap().hang_ups += 1;
        changed.notify_all();
    }
}
