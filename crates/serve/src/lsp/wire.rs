//! JSON-RPC messages between `Content-Length` headers. After a malformed one, reading goes on at the next header.
//!
//! The reader of `lsp-server` stops for good at such a message or at half an emoji, and allocates any announced length.

use std::io::{self, BufRead, Read, Write};

use lsp_types::error_codes::{REQUEST_CANCELLED, SERVER_NOT_INITIALIZED};
use prompthone_project::files::read::MAX_BYTES;
use serde::Serialize;
use serde_json::{Value, json};

/// JSON can take six bytes for one of a prompt.
const MAX_MESSAGE_BYTES: usize = 8 * MAX_BYTES;
const MAX_HEADER_BYTES: usize = 4096;

pub(super) enum Message {
    Request {
        id: Value,
        method: String,
        params: Value,
    },
    Notification {
        method: String,
        params: Value,
    },
    /// It only needs its error: it was malformed, or has been cancelled.
    Refused {
        id: Value,
        refusal: Refusal,
    },
    /// The notification `exit`, or the end of the input.
    Exit,
}

#[derive(Clone, Serialize)]
pub(super) struct Refusal {
    code: i64,
    message: String,
}

impl Refusal {
    fn unreadable(message: String) -> Self {
        Self { code: -32700, message }
    }

    pub(super) fn invalid(message: &str) -> Self {
        Self { code: -32600, message: message.to_owned() }
    }

    pub(super) fn unknown_method() -> Self {
        Self { code: -32601, message: "no such method".to_owned() }
    }

    pub(super) fn bad_params(message: String) -> Self {
        Self { code: -32602, message }
    }

    pub(super) fn internal() -> Self {
        Self { code: -32603, message: "a bug in hone".to_owned() }
    }

    pub(super) fn too_early() -> Self {
        Self { code: SERVER_NOT_INITIALIZED, message: "`initialize` comes first".to_owned() }
    }

    pub(super) fn cancelled() -> Self {
        Self { code: REQUEST_CANCELLED, message: "cancelled".to_owned() }
    }

    pub(super) fn message(&self) -> &str {
        &self.message
    }
}

/// `None` for a client's reply, since nothing waits for one.
pub(super) fn read(input: &mut impl BufRead) -> io::Result<Option<Message>> {
    let refused = |refusal| Ok(Some(Message::Refused { id: Value::Null, refusal }));
    let Some(length) = announced_length(input)?.filter(|&length| length <= MAX_MESSAGE_BYTES) else {
        return refused(Refusal::unreadable(format!("a message needs a Content-Length of up to {MAX_MESSAGE_BYTES}")));
    };
    let mut body = vec![0; length];
    input.read_exact(&mut body)?;
    let mended = |_| serde_json::from_str(&without_lone_surrogates(String::from_utf8_lossy(&body).into_owned()));
    match serde_json::from_slice(&body).or_else(mended) {
        Ok(json) => Ok(classify(json)),
        Err(error) => refused(Refusal::unreadable(format!("not JSON: {error}"))),
    }
}

/// Reads up to the blank line. A header may come after the rest of a message that was not read.
fn announced_length(input: &mut impl BufRead) -> io::Result<Option<usize>> {
    let (mut length, mut has_header) = (None, false);
    loop {
        let line = end_of_line(input)?;
        if line.trim().is_empty() && has_header {
            return Ok(length);
        }
        has_header |= !line.trim().is_empty();
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        }
    }
}

/// The last few thousand bytes of the next line, in lower case.
fn end_of_line(input: &mut impl BufRead) -> io::Result<String> {
    let mut line = Vec::new();
    while !line.ends_with(b"\n") {
        line.drain(..line.len().saturating_sub(MAX_HEADER_BYTES));
        if input.take(MAX_HEADER_BYTES as u64).read_until(b'\n', &mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    Ok(String::from_utf8_lossy(&line).to_ascii_lowercase())
}

/// An editor's buffer can hold half an emoji. To refuse it would put the two copies of the text out of step.
fn without_lone_surrogates(mut json: String) -> String {
    let unit = |json: &str, at: usize| u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let mut at = 0;
    while let Some(found) = json.as_bytes().get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += found;
        match (unit(&json, at), unit(&json, at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at += 6,
            (Some(0xD800..=0xDFFF), _) => json.replace_range(at..at + 6, "\\ufffd"),
            _ => {}
        }
        at += 2;
    }
    json
}

fn classify(mut json: Value) -> Option<Message> {
    let mut field = |name| json.as_object_mut()?.remove(name);
    let (id, method, params) = (field("id"), field("method"), field("params").unwrap_or_default());
    let is_id = |id: &Value| id.is_number() || id.is_string();
    Some(match (id, method) {
        (None, Some(method)) if method == "exit" => Message::Exit,
        (None, Some(Value::String(method))) => Message::Notification { method, params },
        (Some(id), Some(Value::String(method))) if is_id(&id) => Message::Request { id, method, params },
        (Some(_), None) if field("result").or(field("error")).is_some() => return None,
        (id, _) => Message::Refused {
            id: id.filter(is_id).unwrap_or_default(),
            refusal: Refusal::invalid("not a request, a notification or a reply"),
        },
    })
}

pub(super) struct Outbox<'a> {
    output: &'a mut dyn Write,
    requests: u64,
}

impl<'a> Outbox<'a> {
    pub(super) fn new(output: &'a mut dyn Write) -> Self {
        Self { output, requests: 0 }
    }

    pub(super) fn reply(&mut self, id: &Value, result: Result<Value, Refusal>) -> io::Result<()> {
        self.send(&match result {
            Ok(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
            Err(refusal) => json!({"jsonrpc": "2.0", "id": id, "error": refusal}),
        })
    }

    pub(super) fn notify(&mut self, method: &'static str, params: impl Serialize) -> io::Result<()> {
        self.send(&Call { jsonrpc: "2.0", id: None, method, params: Some(params) })
    }

    pub(super) fn request(&mut self, method: &'static str, params: Option<Value>) -> io::Result<()> {
        self.requests += 1;
        self.send(&Call { jsonrpc: "2.0", id: Some(self.requests), method, params })
    }

    fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        let body = serde_json::to_string(message)?;
        self.output.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
        self.output.flush()
    }
}

#[derive(Serialize)]
struct Call<P> {
    jsonrpc: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u64>,
    method: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    params: Option<P>,
}
