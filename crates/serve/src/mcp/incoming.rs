//! Reads a client's lines. The SDK's own reader drops a request that it cannot decode, and the client waits for ever.

use std::io::{self, BufRead, BufReader, Read};

use prompthone_project::files::read::{MAX_BYTES, TOO_LARGE};
use rmcp::ErrorData;
use rmcp::model::{ClientJsonRpcMessage, RequestId, ServerJsonRpcMessage};
use serde::Deserialize;
use serde::de::IgnoredAny;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const MISSHAPEN: &str = "not a JSON-RPC request";
const UNDECODABLE: &str = "the message holds invalid Unicode such as half an emoji, a number out of range, or \
    nesting over 128 levels";

pub(super) enum Incoming {
    Message(Box<ClientJsonRpcMessage>),
    /// The reply to a line that cannot be served.
    Refusal(Box<ServerJsonRpcMessage>),
}

/// What decides whether a line is owed a reply. Its other values are skipped undecoded, so they may hold anything.
#[derive(Deserialize)]
struct Envelope {
    id: Option<RequestId>,
    method: Option<IgnoredAny>,
}

/// `None` at the end of the input.
pub(super) fn next(input: &mut impl BufRead) -> io::Result<Option<Incoming>> {
    loop {
        let (mut line, mut head) = (Line { input, has_ended: false }, Vec::new());
        if line.by_ref().take(MAX_BYTES as u64 + 1).read_to_end(&mut head)? == 0 {
            return Ok(None);
        }
        let json = head.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&head);
        let incoming = if head.len() > MAX_BYTES {
            // The official client puts the id last.
            let envelope = serde_json::from_reader(BufReader::new(json.chain(&mut line)));
            io::copy(&mut line, &mut io::sink())?;
            refuse(envelope, TOO_LARGE)
        } else {
            decode(json)
        };
        if incoming.is_some() {
            return Ok(incoming);
        }
    }
}

fn decode(json: &[u8]) -> Option<Incoming> {
    let envelope = serde_json::from_slice(json);
    let is_notification = matches!(envelope, Ok(Envelope { id: None, .. }));
    match serde_json::from_slice(json) {
        Ok(ClientJsonRpcMessage::Notification(_)) if !is_notification => refuse(envelope, MISSHAPEN),
        Ok(message) => Some(Incoming::Message(Box::new(message))),
        Err(error) => refuse(envelope, if error.is_data() { MISSHAPEN } else { UNDECODABLE }),
    }
}

/// `None` for a notification, and for what is not JSON.
fn refuse(envelope: serde_json::Result<Envelope>, cause: &'static str) -> Option<Incoming> {
    let id = match envelope {
        Ok(Envelope { id, method: Some(_) }) => Some(id?),
        Ok(Envelope { id, method: None }) => id,
        Err(error) if error.is_data() => None,
        Err(_) => return None,
    };
    Some(Incoming::Refusal(Box::new(ServerJsonRpcMessage::error(ErrorData::invalid_request(cause, None), id))))
}

/// Reads up to and including the next line break.
struct Line<'a, R> {
    input: &'a mut R,
    has_ended: bool,
}

impl<R: BufRead> Read for Line<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_ended {
            return Ok(0);
        }
        let copied = self.input.fill_buf()?.read(buffer)?;
        let end = memchr::memchr(b'\n', &buffer[..copied]).map(|line_break| line_break + 1);
        self.has_ended = end.is_some();
        let length = end.unwrap_or(copied);
        self.input.consume(length);
        Ok(length)
    }
}
