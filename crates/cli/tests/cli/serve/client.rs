//! An HTTP client that sends exactly what it is told to, including half a request.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use serde_json::Value;

/// Only turns a hang into a failure; no passing test comes near it.
pub(super) const GIVE_UP: Duration = Duration::from_secs(120);

pub(super) struct Connection(BufReader<TcpStream>);

impl Connection {
    pub(super) fn open(address: SocketAddr) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(GIVE_UP)).unwrap();
        Self(BufReader::new(stream))
    }

    pub(super) fn send(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.0.get_mut().write_all(bytes.as_ref()).unwrap();
        self
    }

    /// `None` if the server closes the connection instead.
    pub(super) fn try_reply(&mut self) -> Option<Reply> {
        let (status_line, headers, body) = read_message(&mut self.0)?;
        Some(Reply { status: status_line.split(' ').nth(1).unwrap().parse().unwrap(), headers, body })
    }

    #[track_caller]
    pub(super) fn reply(&mut self) -> Reply {
        self.try_reply().expect("the connection was closed")
    }
}

/// The first line, the headers and the body of a reply.
fn read_message(stream: &mut BufReader<TcpStream>) -> Option<(String, BTreeMap<String, String>, String)> {
    let line_or_reset = |line: io::Result<String>| match line {
        Err(error) if error.kind() == ErrorKind::ConnectionReset => None,
        line => Some(line.unwrap()),
    };
    let mut lines = stream.by_ref().lines().map_while(line_or_reset).take_while(|line| !line.is_empty());
    let first = lines.next()?;
    let header = |line: String| line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.to_owned()));
    let headers: BTreeMap<_, _> = lines.filter_map(header).collect();
    let mut body = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
    stream.read_exact(&mut body).unwrap();
    Some((first, headers, String::from_utf8(body).unwrap()))
}

#[derive(Debug)]
pub(super) struct Reply {
    pub(super) status: u16,
    headers: BTreeMap<String, String>,
    pub(super) body: String,
}

impl Reply {
    pub(super) fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }

    #[track_caller]
    pub(super) fn json(&self, status: u16) -> Value {
        assert_eq!((self.status, self.header("content-type")), (status, Some("application/json")), "{self:?}");
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub(super) fn error(&self, status: u16) -> String {
        self.json(status)["error"].as_str().unwrap().to_owned()
    }
}
