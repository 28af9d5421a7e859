//! A running `hone serve` on a port of its own.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::Child;
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::client::{Connection, GIVE_UP, Reply};
use crate::sandbox::Sandbox;

/// So that a stalled test machine is not taken for a slow client.
const PATIENT: [&str; 2] = ["--client-timeout-ms", "600000"];

pub(super) struct Server {
    pub(super) process: Child,
    pub(super) address: SocketAddr,
    pub(super) sandbox: Sandbox,
}

impl Server {
    pub(super) fn start(args: &[&str]) -> Self {
        Self::start_in(Sandbox::new(), args, &[])
    }

    pub(super) fn start_in(sandbox: Sandbox, args: &[&str], variables: &[(&str, &str)]) -> Self {
        let mut command = sandbox.command(&["serve", "--port", "0"]);
        command.args(args).envs(variables.iter().copied()).stderr(File::create(sandbox.path("../log")).unwrap());
        if !args.contains(&PATIENT[0]) {
            command.args(PATIENT);
        }
        let mut process = command.spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.strip_prefix("Listening on http://").unwrap_or_else(|| panic!("{}", sandbox.read("../log")));
        Self { process, address: address.trim_end().parse().unwrap(), sandbox }
    }

    pub(super) fn connect(&self) -> Connection {
        Connection::open(self.address)
    }

    /// Sends the head of a request, with the server's own `Host` unless `headers` hold another.
    pub(super) fn begin(&self, method: &str, path: &str, headers: &[&str]) -> Connection {
        let host = format!("Host: {}", self.address);
        let host = headers.iter().all(|header| !header.starts_with("Host:")).then_some(host.as_str());
        let lines = headers.iter().copied().chain(host).collect::<Vec<_>>().join("\r\n");
        self.connect().send(format!("{method} {path} HTTP/1.1\r\n{lines}\r\n\r\n"))
    }

    /// Sends a whole request, and does not wait for the reply.
    pub(super) fn submit(&self, method: &str, path: &str, headers: &[&str], body: impl AsRef<[u8]>) -> Connection {
        let length = format!("Content-Length: {}", body.as_ref().len());
        self.begin(method, path, &[headers, &[&length]].concat()).send(body)
    }

    pub(super) fn get(&self, path: &str, headers: &[&str]) -> Reply {
        self.begin("GET", path, headers).reply()
    }

    pub(super) fn post(&self, path: &str, body: &Value) -> Reply {
        self.submit("POST", path, &[], body.to_string()).reply()
    }

    /// Starts a count whose body is still to come, and returns it with that body once the server waits for it.
    pub(super) fn stall_a_request(&self) -> (Connection, &'static str) {
        let body = r#"{"text": "one two"}"#;
        let length = format!("Content-Length: {}", body.len());
        let mut connection = self.begin("POST", "/v1/count", &[&length, "Expect: 100-continue"]);
        assert_eq!(connection.reply().status, 100);
        (connection, body)
    }

    pub(super) fn metric(&self, series: &str) -> Option<u64> {
        let text = self.get("/metrics", &[]).body;
        text.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok())
    }

    pub(super) fn log(&self) -> String {
        self.sandbox.read("../log")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // It has ended already if the test stopped it.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[track_caller]
pub(super) fn wait_until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < GIVE_UP, "it never came true");
        sleep(Duration::from_millis(5));
    }
}
