//! Just enough HTTP/1.1 for one exchange on a connection.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

/// A request as it arrived.
#[derive(Clone, Debug)]
pub struct Received {
    /// The method and the path, such as `GET /v1/models`.
    pub target: String,
    /// By lower-case name.
    pub headers: BTreeMap<String, String>,
    /// `null` if there was none.
    pub body: Value,
}

impl Received {
    pub(crate) fn read(stream: &TcpStream) -> Option<Self> {
        let mut reader = BufReader::new(stream);
        let mut lines = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let target = lines.next()?.rsplit_once(' ')?.0.to_owned();
        let header = |line: String| line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.to_owned()));
        let headers: BTreeMap<_, _> = lines.filter_map(header).collect();
        let mut body = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
        reader.read_exact(&mut body).ok()?;
        Some(Self { target, headers, body: serde_json::from_slice(&body).unwrap_or_default() })
    }

    /// The text of each message of an OpenAI-compatible request.
    pub fn messages(&self) -> Vec<&str> {
        self.body["messages"].as_array().unwrap().iter().map(|message| message["content"].as_str().unwrap()).collect()
    }
}

/// What to do about a request.
#[derive(Clone, Debug)]
pub struct Response {
    /// `None` for silence.
    status: Option<u16>,
    headers: String,
    body: String,
}

impl Response {
    /// Any status and body.
    pub fn new(status: u16, body: impl ToString) -> Self {
        Self { status: Some(status), headers: String::new(), body: body.to_string() }
    }

    /// A whole OpenAI-compatible reply that bills 100 tokens.
    pub fn chat(content: impl ToString) -> Self {
        let choice = json!({"message": {"role": "assistant", "content": content.to_string()}, "finish_reason": "stop"});
        Self::new(200, json!({"choices": [choice], "usage": {"prompt_tokens": 70, "completion_tokens": 30}}))
    }

    /// An OpenAI-compatible list of models.
    pub fn list(ids: &[&str]) -> Self {
        Self::new(200, json!({"data": ids.iter().map(|id| json!({"id": id})).collect::<Vec<_>>()}))
    }

    /// Keeps the connection open and says nothing.
    pub fn silence() -> Self {
        Self { status: None, ..Self::new(0, "") }
    }

    /// Adds a header.
    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers += &format!("{name}: {value}\r\n");
        self
    }

    /// `false` for silence.
    pub(crate) fn write(&self, stream: &mut TcpStream) -> bool {
        let Self { status: Some(status), headers, body } = self else { return false };
        let head =
            format!("HTTP/1.1 {status} Mock\r\nconnection: close\r\ncontent-length: {}\r\n{headers}", body.len());
        // The client may rightly stop reading.
        let _ = stream.write_all(format!("{head}\r\n{body}").as_bytes());
        true
    }
}
