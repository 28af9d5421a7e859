//! The Language Server Protocol: what `hone check` finds, for the files that an editor has open. No model is called.

mod actions;
mod client;
mod diagnostics;
mod document;
mod hover;
mod inbox;
mod lookout;
mod session;
mod text;
mod wire;
mod workspace;

use std::io::{Read, Write};

use anyhow::Result;
use prompthone_project::config::ConfigFiles;
use serde_json::Value;

use self::client::Client;
use self::inbox::Inbox;
use self::session::Session;
use self::wire::{Message, Outbox, Refusal};

#[derive(PartialEq)]
pub enum Ending {
    Orderly,
    /// The client left without a `shutdown` request.
    Abrupt,
}

/// Serves one client. It changes the current folder of the process as it goes.
pub fn run(config: &ConfigFiles, input: impl Read + Send + 'static, output: &mut dyn Write) -> Result<Ending> {
    let (mut inbox, mut outbox) = (Inbox::reading(input)?, Outbox::new(output));
    let Some((id, params)) = turn_away(&mut inbox, &mut outbox, Some("initialize"), &Refusal::too_early())? else {
        return Ok(Ending::Abrupt);
    };
    let client = Client::new(&params);
    outbox.reply(&id, Ok(client.greeting()))?;
    let Some(id) = Session::new(config, &params, client, &mut inbox, &mut outbox)?.serve()? else {
        return Ok(Ending::Abrupt);
    };
    outbox.reply(&id, Ok(Value::Null))?;
    turn_away(&mut inbox, &mut outbox, None, &Refusal::invalid("the server has shut down"))?;
    Ok(Ending::Orderly)
}

/// Refuses each request up to the `awaited` one, whose id and parameters it gives. `None` once the client leaves.
fn turn_away(
    inbox: &mut Inbox,
    outbox: &mut Outbox,
    awaited: Option<&str>,
    refusal: &Refusal,
) -> Result<Option<(Value, Value)>> {
    loop {
        match inbox.next(None) {
            Some(Message::Exit) => return Ok(None),
            Some(Message::Request { id, method, params }) if awaited == Some(&method) => return Ok(Some((id, params))),
            Some(Message::Request { id, .. }) => outbox.reply(&id, Err(refusal.clone()))?,
            Some(Message::Refused { id, refusal }) => outbox.reply(&id, Err(refusal))?,
            Some(Message::Notification { .. }) | None => {}
        }
    }
}
